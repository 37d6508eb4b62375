entry: "- [{label}] {about}{text}{when}"
corrected: "{text}［作者更正，与旧正文不符时以此为准］"
note: "笔记《{title}》"
about: "{about}："
relation: "{subject}→{other}"
when: "（第{chapter}章）"
when_to: "（截至第{chapter}章）"
aliases: "- {name}，又称：{others}"
separator: "、"
passage: "- 第{chapter}章：{text}"
voice: "- {name}：“{text}”"
planted: "{line}｜埋下时：{text}（第{chapter}章）"
secret: "- [{label}] {text}（第{chapter}章才揭晓；知情者：{known_to}）"
nobody: 未指明
until: "{line}［第{chapter}章起已改变］"
comma: "，"
answer: "{question} → {answer}"
brief: {promise: "看点：{text}", genre: "类型：{text}", theme: "主题：{text}", style: "文风：{text}", chapters: "篇幅：约{text}章", chapter_length: "每章{text}字左右"}
# The lines of a plan. Code finds each again by the words that it begins with.
beats:
  scene: "场景{number}：{text}"
  key_scene: "场景{number}（重场）：{text}"
  pays: "兑现：{text}"
  builds: "蓄势：{text}"
  cast: "出场：{text}"
  threads: "伏笔：{text}"
  hook: "章末：{text}"
  hook_kind: "{text}［{kind}］"
  leave_ready: "为下章备好：{text}"
  goal: "本卷目标（不剧透）：{text}"
scene: {where: "{text}", want: "{text}", obstacle: "阻碍：{text}", turn: "转折：{text}", separator: "；"}
ending: "结局：{text}"
volume: "- 第{number}卷 {title}（第{first}-{last}章）：{text}"
outlined: 照作者自己的大纲写，大纲写完，全书就结束。
direction: "- 第{first}-{last}章：{text}"
planned: "- 第{chapter}章 {title}：{text}"
agent: {shared: 通用, world: 世界, cast: 人物, outline: 大纲, draft: 起草, review: 审校, memory: 记忆, talk: 对话}
document:
  person: "{name}（又称：{others}）"
  towards: "{label}（{other}）"
  # Words by which a person's own cast notes are read.
  titles: 人物|人物表|人物设定|主要人物|角色|角色设定|人设|配角|次要人物
  names: 姓名|名字
  introductions: 姓名|名字|主角|男主|女主|男主角|女主角|男二|女二|反派|配角
  aliases: 又称|别名|别称|绰号|外号|小名|昵称
  aspects: 身份|所求|说话方式|关系|性格|外貌|长相|年龄|年纪|性别|职业|背景|出身|经历|目标|动机|能力|特长|弱点|缺点|特点|特征|习惯|爱好|口头禅|境界|修为|武器|简介|备注|身高|家庭|秘密|结局|金手指
cast:
  identity: 身份
  profile: 简介
  want: 所求
  voice: 说话方式
  relation: 关系
leak:
  problem: 提前泄露了尚未揭晓的秘密。
  fix: 删去或改写这一句，不要留下任何指向它的说法。
not_story:
  problem: 这不是小说正文，是模型自己在说话。
  fix: 删去这些话；整段都是的，整段删去。
dead:
  problem: 按记录，{name}已经死了，这里却在说话。
  fix: 改成别人说的，或写明这是回忆。
waiver: "{problem}（{quotation}）作者说：{reason}"
contradicts: "{problem}（第{chapter}章原文：{text}）"
waived_once: "{text}（只限这一处，别处照常检查）"
deliberate: 这是有意的。
excerpt: "例文：{text}"
analysis:
  size: 共{count}章，每章一般{median}字，最短{least}字，最长{most}字。
  edges: "- 第{chapter}章开头：{opening}…… 结尾：……{ending}"
reviewed: （审校意见已另行记下。）
signal: "- {text}（出处：{source}）"
lookup:
  no_such_tool: 没有查成：没有这个工具。
  bad_arguments: 没有查成：参数太长。
  no_more: 没有查：不能再查了，请调用 write_notes 交笔记。
  write_notes: 交出笔记，结束这次调研。
  slow: 没有查成：等候超时。
  refused: 没有查成：工具报错。
sheet:
  line: "- [{label}] {about}：{value}"
  urgent: ［紧迫］
  space: ""
  about: 约{amount}
  untold: 数目不详
  aged: 约{age}岁（{count}年前：{text}）
  net: "{amount}（只算书里写到的）"
  outlay: 用去{amount}，还剩多少没交代
  whose: "{owner}的，{text}"
  aside: "{text}（{aside}）"
  due: "{text}，{when}到期"
  days_left: 还有{count}天
  today: 就在今天
  days_ago: "{count}天前"
  overdue: 已过{count}天
  lapsed: 期限已满
  date: "{month}月{day}日"
  owes: 欠{other}的{name}
  amount: {gain: "+{amount}", spend: "-{amount}", total: "共{amount}"}
  debt: {gain: "欠款+{amount}", spend: "欠款-{amount}", total: "共欠{amount}"}
  holding: {held: "在{holder}手里", lent: "借给了{holder}", pawned: "押给了{holder}", kept: "暂由{holder}保管", spent: 已用掉, destroyed: 已毁, lost: 已不在手里}
  deadline: {set: "{when}到期", counted: "限{count}天", done: 已了结}
  name_of: "{name}的真名"
  knows: 知道{topic}
  unaware: 不知道{topic}
  heading: {knows: 知道, unaware: 还不知道}
  tracked: 作者要求状态表记下：{name}
  untracked: 作者要求状态表不记：{name}
  posting: 第{chapter}章 {text}
  check:
    total: {problem: "{who}的{name}对不上：正文说{stated}，按账应是{balance}。{postings}", fix: "改成{balance}，或写明差额的来去。"}
    overdrawn: {problem: "{who}的{name}不够花：花完是{balance}。{postings}", fix: 改小数目，或写明钱从哪来。}
    thing: {problem: "{name}{state}，{who}这里却在用。", fix: 换一样东西，或写明是怎么拿回来的。}
    rank: {problem: "{who}的{name}已是{was}，这里却成了{now}。", fix: "改成{was}，或写明为什么跌落。"}
    date: {problem: "{name}的期限是{was}，这里写成了{now}。", fix: "改成{was}。"}
    missed: {problem: "{name}的期限（{was}）已经过了，正文没有交代。", fix: 交代这件事的结果，或把时间改到期限之前。}
    knowledge: {problem: "{who}还{state}，这里却说了出来。", fix: 改成不知情时的说法，或先写明是怎么得知的。}
kept_way: 作者选定的出路（与下文不符时以此为准）：
kept_idea: 作者选定的点子：
figures:
  note: 作者笔记《{title}》
  problem: "{figures}在作者的笔记、原话和查来的资料里都找不到。"
  fix: 删去这个数，或者紧跟着标上“（待核实）”。
