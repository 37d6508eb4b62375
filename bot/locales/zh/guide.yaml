welcome:
  title: 欢迎来到 Inkroom
  body: "我陪你写长篇，记住写过的每件事，记错了你随时能改。\n告诉我书名和一句话的想法，比如：\n新书《雾港》守塔人收到一封三十年前的信\n也可以先翻翻样书。"
  elsewhere: 已经在另一个平台（飞书或企业微信）上写书了？在那边私聊我发 /关联账号，这里就能用同样的书。
  in_group: 在群里请先 @我；大家平时聊天，我不听也不记。
help:
  title: 直接跟我说就行
  examples: |-
    新书《雾港》守塔人收到一封信
    写下一章，结尾停在开门
    看第1章
    接着写第1章
    第1章第3段扩写一下
    看大纲
    记住：他怕水
    撤销
    他现在在哪儿？
    每晚11点写两章
    花了多少钱
    导出
  topics: "每件事也都有指令，如 /写，按类查看："
topic: {writing: 写作, planning: 构思, revising: 审校与改稿, guidance: 文风与守则, memory: 记忆与撤销, team: 协作与权限, books: 书架与导入导出}
book:
  next_with_idea: 我先问你几个问题，把这本书定下来。不想答，随时说“开写”，余下的我来定。
  next_without_idea: 说说你的想法，一句话就行。没有想法，我也可以照书名问你，或者直接动笔。
sample:
  title: 样书{book}
  body: "这本书的构思和三章正文都是模型写的。大纲里有谜底，不妨先读正文。\n这一份归你，随便改、接着写都行。想写自己的，说“新书《书名》一句话的想法”。"
template:
  title: 从模板开一本书
  own_hint: 沿用自己写过的书：/模板 书名 文风、设定、人物、笔记（任选）
  chosen: 按“{name}”来写：{about}
  switch_title: 给这本书换个写法
  switch_hint: 也可以直接说，比如：换成悬疑的写法
  switched: 原先模板的规则和技法已换下。你自己定的规则、已有的大纲和正文都没有动。
  other_form: “{name}”是另一种体裁，这本书已有的构思和正文套不上。可以用它另开一本，这本原样留着。
  applied: 已套用“{name}”模板
  copied: 已从{book}带来{parts}，共 {count} 条
  left_behind: 有 {count} 条提到原书的人物或秘密，那些话没有带过来。
  which: 从哪本书沿用{parts}？得是你建的，或你当编辑的书。
  which_label: 书名
  which_hint: 请发：/模板 书名 {parts}
  next: 这是一份副本，以后两边互不影响。现在告诉我书名和想法，比如：新书《雾港》守塔人收到一封信
  next_titled: 这是一份副本，可以随意改。
  part: {style: 文风|风格|规则|守则, world: 设定|世界, cast: 人物|角色, notes: 笔记}
talk:
  confirm: 要这样做吗？回“好”或点按钮。
  unsure: 我不太确定，你是想这样做吗？
  name_guessed: 我拿不准 @ 后面哪几个字是我的名字，所以先问一句。名字里有空格的话，请管理员设置 INKROOM_WECOM_BOT__NAME，以后就不问了。
  declined: 好，不做。
  not_understood: 我没明白要做什么。换个说法，或者看看我能做哪些事。
  offer: 要的话，我可以这样做：
  do_it: 就这么做
  do_number: 做第{number}项
  quotation: "第{chapter}章第{paragraph}段：{text}"
  misquoted: 另有 {count} 处引文在书里没找到，已略去。
  # What the model is shown.
  chapter: 第{chapter}章 {title}（第{version}版，{length}字，共{count}段）
  only_planned: （只是计划，还没写到）
  nothing_found: 没有找到。
  refused: 没有执行：{why}
  length: "{length}字"
  takes: "{count}版"
  count: "{brief}，要{count}个"
  tool:
    read_chapter: 读一章的正文，每段带段号。version 只在要读旧版或备选稿时填。
    search: 按关键词搜全书的记忆和正文，返回最相关的几条。
    look: 执行一条只查看的指令，结果只给你看。如 /人物卡 林越、/查找 原话、/大纲、/伏笔、/笔记、/任务、/帮助 指令名。
    edit_passage: 只改一处：扩写、精简、润色、加描写、换视角、删掉，或者插入一段。用 first、last 指段号（先读过再填）；只改一句就把原句填进 sentence；插入用 insert_after 指前一段的段号；对方引用了那段文字，这些都不用填。takes 是另写几版供挑选，直接改就不填。再改某个备选稿：填它的 chapter、version，takes 填1。instruction 用对方的原话，不填就是整条消息。
    continue_chapter: 从一章现有文字的末尾往下写。length 是新写的字数，direction 是对方说的方向。对方带来了自己写的正文，就在 authors_text 里填 {{message:2-7}}、{{quoted}} 或 {{file}}，只圈正文那几行。
    brainstorm: 出几个备选供对方挑：names 名字，ways 卡文时的出路，titles 书名或章名，blurb 简介和标签，ideas 其他点子。brief 写清要什么，不填就是整条消息。对方说了要几个（“来一份”是 1），填 count。
    run: 执行至多三条指令，结果直接给对方看。reply 通常留空；拿不准对方的意思，sure 填 false。
    answer: 回答对方。quotations 是作依据的原文，每条照抄一句，程序会核对并附在回答后面；offers 是你建议的下一步，至多三条，写成完整的指令，对方点了才执行。
  line: {bot: "你：{text}", sender: "对方：{text}", other: "群里另一人：{text}"}
  state:
    at_hand: 最近在改的是第{chapter}章。
    half_written: 第{chapter}章只写了一半。对方说这章写完了，用 /keep {chapter}。
    quoted: 对方引用的文字出自第{chapter}章。
    no_book: 这里还没有书。对方说出想写的故事时，用 /new；没给书名就替他起一个。
    interviewing: 你正等对方回答：{questions} 对方在回答或补充想法时，用一条 /answer：选项全放在前面，其余照对方的原话接在后面，如 /answer 1A 2C 其余的话。
chat_log:
  title: 聊天记录
  none: 这个会话里没找到这样的话。换个词试试；几个词之间用空格隔开。
file:
  title: 这本书的文件
  hint: 打开：/文件 SOUL.md；新建笔记：/文件 地图.md 内容
  edit_hint: 添一句：/文件 {name} 内容；整篇替换：/文件 {name} 换成：全文
  form_label: 全文
  empty: 还是空的。
  saved: 已保存 {name}
  only_latest: （只列最新的 {count} 条，其余请用“/记忆”查）
  called: {identity: 身份, soul: 人设, agents: 守则, thesis: 主旨, feedback-log: 反馈, user: 我, memory: 记忆, log: 日志}
  about:
    identity: 我是什么样的写作者
    soul: 我的脾气，和绝不做的事
    agents: 工作守则，可按“## 起草”这样分给各个环节
    thesis: 这本书要说什么
    feedback-log: 你们指出过的毛病，每个环节都会看到
    user: 你的自我介绍，只在私聊里用
    memory: 记忆总览，只读
    log: 每天做了什么，只读
    note: 笔记，可以搜到，不会自动交给模型
  over:
    mark: 超出篇幅
    whole: "{name} 超出了篇幅（{size}）。全文已保存，但超出的部分我不会读到，请精简。"
    agents: "{name} 超出了篇幅（{size}）。每条守则仍然有效，但会挤占记忆的位置，请精简。"
    feedback-log: "{name} 超出了篇幅（{size}）。最早的几条我不会再读到；还要紧的，请改成 /规则。"
    note: "{name} 超出了篇幅（{size}）。全文已保存；拆成几篇会更容易搜到。"
entry:
  done: {feedback: "记下了意见 {entry}"}
button:
  sample: 看样书
  templates: 用模板
  change_template: 换个写法
  new_from_template: 另开一本
  use: 用这个
  files: 全部文件
  save_file: 保存
  confirm: 就这样做
reason:
  file: 修改 {name}
  template: 套用“{name}”
problem:
  no_such_file: 没有“{name}”这个文件。发“/文件”看有哪些；要新建笔记，文件名请以 .md 结尾。
  private_file: "{name} 是你个人的，只在私聊里看和改。请私聊我发 /文件 {name}。"
  read_only_file: "{name} 是从记录里生成的，不能直接改。改记忆请发 /改记忆 编号 新内容。"
  file_too_long: 这个文件会有 {length} 字，最多 {limit} 字，没有保存。请精简，或拆成几篇笔记。
  too_many_notes: 一本书最多 {limit} 篇笔记。请先发 /文件 文件名 清空，去掉一篇。
command:
  feedback: /feedback 内容（/反馈）指出一个毛病，以后每个环节都会看到
  file: /file（/文件）查看或修改人设、守则、主旨和笔记。添一句：/file SOUL.md 内容；整篇替换：/file SOUL.md 换成：全文
  template: /template（/模板）从模板开书；给这本书换写法：/template switch 悬疑；沿用自己的书：/template 书名 文风、设定、人物；改编成另一种体裁，另开一本：/template drama 改编 1-10
  sample: /sample（/样书）打开一本模型写的样书
  chatlog: /chatlog 关键词（/聊天记录）搜这个会话里跟我说过的话
