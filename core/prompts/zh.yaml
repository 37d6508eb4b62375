entry: "- [{label}] {about}{text}{when}"
corrected: "{text}［作者更正，与旧正文不符时以此为准］"
about: "{about}："
relation: "{subject}→{other}"
when: "（第{chapter}章）"
when_to: "（截至第{chapter}章）"
aliases: "- {name}，又称：{others}"
separator: "、"
passage: "- 第{chapter}章：{text}"
planted: "{line}｜埋下时：{text}（第{chapter}章）"
secret: "- [{label}] {text}（第{chapter}章才揭晓；知情者：{known_to}）"
nobody: 未指明
until: "{line}［第{chapter}章起已改变］"
brief: "{premise}\n类型：{genre}\n文风：{style}"
beats: "{beats}\n章末：{hook}"
cast:
  identity: 身份
  want: 所求
  voice: 说话方式
  relation: 关系
leak:
  problem: 提前泄露了尚未揭晓的秘密。
  fix: 删去或改写这一句，不要留下任何指向它的说法。
