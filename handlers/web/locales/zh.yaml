locked:
  title: 请用专属链接打开
  text: 在飞书或企业微信里对 Inkroom 发 /web，它会私聊给你一条链接。管理员请用 inkroom serve 启动时显示的链接，里面带着访问令牌。
conversation: 对话
message: 消息
placeholder: 说点什么，或输入 /帮助
keys: Enter 发送，Shift + Enter 换行
send: 发送
thinking: 正在想……
unsaved: 未保存
only_spaces: 请写点内容，不能只有空格。
latest: 有新消息 ↓
expand: 展开全文
collapse: 收起
download: 下载
offline: 暂时连不上 Inkroom，正在重试……
attach: 导入
attach_hint: 导入书稿，也可以把文件拖到页面上
upload:
  title: 上传书稿
  kinds: 支持 txt、md、docx、epub，或每章一个文件的 zip，最大 {megabytes} MB。文件大的话，点“上传”后请稍等。
  send: 上传
  done_title: 传好了
  done: 请回到聊天，分章预览马上就到。确认之后才会收进书里。
  gone_title: 这个链接已失效
  gone: 它已经用过，或者过期了。请回到聊天，再发一次 /导入。
stage:
  pending: 未开始
  running: 进行中
  completed: 已完成
  failed: 失败
  skipped: 已跳过
error:
  unreachable: 连不上 Inkroom。写下的内容都还在，请稍后再试。
  locked: 登录已失效，写下的内容都还在。请发 /web 取新链接（管理员用终端里的链接），在这个浏览器里打开。
  foreign: 无法确认请求来自本页面。如果用了反向代理，请让它保留 Host 请求头。
  too_long: 这条消息超过了五万字，请分几次发送。
  blank: 消息是空的，写点什么再发吧。
  malformed: 请求格式不对，请刷新页面再试。
  not_stored: 这条消息没能保存。请稍后再试；若仍不行，请查看服务日志。
  file_too_large: 文件超过了 50 MB。请分成几个文件，依次导入。
  no_file: 还没有选择文件。
  file_gone: 这个文件已经过期，请再导出一次。
  operator_only: 这件事只有管理员能做。
  role: 你在这本书里的角色看不到这部分。
  long_change: 这本书正在做一次大改动，还没改完，请稍后再看。
  not_there: 这里没有内容。它可能已被删除，或者你没有权限查看。
  not_done: 没有成功，可能是操作太快了。请过一分钟再试。
  slow: 已经发出，还没等到答复。结果会出现在对话里。
shut_out:
  title: 登录失败的次数太多
  text: 请过 {minutes} 分钟再试。已经登录的浏览器不受影响。
enter:
  title: 进入工作台
  text: 这条链接只能用一次。想换个浏览器用，请先在那里打开，再点下面的按钮。
  button: 进入
  gone_title: 这个链接已失效
  gone: 它已经用过，或者过期了。请回到聊天，再发一次 /web。
  back: 已经登录过？直接进入工作台
no_messages: 在这里指挥：让它写下一章、改一段，或者问问书里的事。
skip: 跳到正文
sections: 栏目
section:
  manuscript: 书稿
  memory: 记忆
  story: 全貌
  tasks: 任务
  settings: 设置
other_language: English
theme: 切换深浅色
close: 关闭
back: 返回
save: 保存
cancel: 取消
again: 重试
untitled: 未命名
archived: 已归档
reader_view: 你是读者，这里只显示正文已经写出的内容。
chapter: 第{number}章
chapters: '{count} 章'
chapter_span: 第{first}–{last}章
volume: 第{number}卷
version: 第{number}版
length:
  zh: '{count} 字'
  en: '{count} 词'
pages: '{first}–{last}，共 {count}'
previous_page: 上一页
next_page: 下一页
rehearsal:
  tag: 演练
  about: 现在是演练模式：所有功能都能试，不花钱，但正文由现成句子拼成。
home:
  title: 你定方向，它来执笔
  about: Inkroom 陪你写长篇：在对话里构思、写章、改稿。它记下书里的每个人、每条伏笔，每条记忆都附原文，记错了随时能改。
  shelf: 书架
  current: 正在写
  sign_out: 退出登录
  sample:
    title: 先翻翻样书
    text: 三章正文，连同大纲、人物和伏笔。这一份是你的，随便改。
    open: 打开样书
  import:
    title: 带上已有的稿子
    text: 支持 txt、md、docx、epub。先预览分章，确认后才收进书里。
    choose: 选择文件
  new:
    title: 开一本新书
    text: 一个书名加一句话就够了。
    name: 书名
    idea: 一句话构想
    example: 一个摆渡人发现，每位乘客都已死去
    marks: 书名中间不能再有书名号或引号，请去掉。
    rehearse: 开始演练
    begin: 开始
  model:
    title: 接入真实模型
    text: 现在是演练模式，正文由现成句子拼成。接入 DeepSeek、通义千问或本机模型，就能正式开写。
    connect: 接入模型
    ask: 这一步要请管理员来做。
contents:
  empty: 还没有正文
  stray: 有一份没保存的稿子，原来的章节已不在书里：“{start}”，{length}。
  stray_open: 打开这份稿子
  title: 目录
  chapters: 章节
  write: 写第{number}章
  own: 自己写
  own_unsaved: 接着写我的草稿
  import: 导入
  export: 导出
  draft: 待定稿
  published: 已发布
  unfinished: 未写完
  unsaved: 未保存
  last_read: 上次读到
  resume: 接着读{name}
  latest: 最新：{name}
  format:
    txt: 纯文本（txt）
    docx: Word（docx）
    epub: 电子书（epub）
    md: Markdown
    zip: 全部资料（zip）
  none:
    title: 还没有章节
    text: 让它写第一章，自己动笔，或者导入已有的稿子。
reader:
  unread: 这一章改过，记忆还没跟上。
  remember: 更新记忆
  size: 字号
  versions: '{count} 个版本'
  edit: 编辑
  edit_unsaved: 继续编辑
  previous: 上一章
  next: 下一章
  draft: 这是草稿，还没收进书里。
  not_current: 这是第{number}版，不是现在的正文。
  current: 看正文
  unfinished: 这一章还没写完，暂不审校，也不记入记忆。
  go_on: 接着写
  finish: 这章写完了
  unapproved: 这一章还在等编辑通过。
  approve: 通过
  rehearsal: 演练稿：由现成句子拼成，不要拿去发表。
  review: 审校这一章
  memory: 截至本章的记忆
  plan: 本章细纲
comment:
  label: 批注（先选中一句，就批在那一句上）
  example: 这里节奏太快
  submit: 留批注
versions:
  title: 版本
  read: 阅读
  use: 采用这一版
  restore: 恢复这一版
  from: 从
  to: 到
  changed: '{count} 段不同'
  same: 两版的正文没有差别。
  only_one: 只有这一版。改过之后，这里可以逐字对比。
editor:
  title: 章节标题
  text: 正文
  begin: 从这里写起……
  save: 保存
  propose: 提交建议
  discard: 放弃修改
  discard_sure: 放弃还没保存的修改？放弃后找不回来。
  kept: 已暂存在本机
  not_kept: 浏览器无法暂存，请尽快保存
  about: 保存只存稿，不调用模型，旧版都留着。写完或改完离开时，模型才把这一章读进记忆。
  about_proposal: 你是读者，改动会作为建议交给编辑。
  saved: 已保存
  saving: 正在保存…
  merged: 已保存，并入了别处的修改
  finish: 这章写完了
  done: 改完了
  half: 存为未写完
  blank: 正文是空的，没有保存。要去掉这一章，请在对话里发 /删章。
  moved: 你编辑期间，这一章有了第{number}版（{origin}）。保存时会把两边的修改合在一起。
  their_changes: 看看改了什么
  overlaps: 有 {count} 处两边都改了，留哪一份？其余修改会自动合并，两份全文也都在版本里。
  mine: 我的
  theirs: 第{number}版
  removed: （删去了）
  keep_mine: 留我的
  keep_theirs: 留对方的
  keep_both: 都留下
  gone: 这一章已不在书里。你写的字都还在。
  as_new: 另存为新的一章
  renumbered: 这份稿子动笔时是{was}，之后目录变了，现在保存会成为{now}。
  as_version: 改存到{name}
  download_mine: 下载我的稿子
find:
  open: 查找和替换
  title: 查找
  instead: 替换为
  previous: 上一处
  next: 下一处
  none: 没找到
  replace: 替换
  replace_all: 全部替换
  replaced: 已替换 {count} 处
  undo: 撤销
places:
  title: 全书查找替换
  find: 查找
  preview: 预览
  instead_hint: 留空就是删掉
  total: 共 {count} 处，涉及 {chapters}
  count: '{count} 处'
  none: 书里没有“{phrase}”。
  paragraph: 第{number}段
  replaced: 已把“{old}”换成“{new}”。
  deleted: 已删掉“{old}”。
export:
  from: 从第几章
  to: 到第几章
tools:
  title: 写作工具
  expand: 扩写
  tighten: 精简
  polish: 润色
  go_on: 续写
  instruct: 提要求
  hint: 选中文字，可以扩写、精简、润色
  your_wish: 你的要求
  wish_example: 怎么改？比如：写出她的犹豫
  go_on_example: 从光标处写什么？比如：补一段雨景
  send: 开写
  writers_only: 续写和改写需要作者权限。
  wish:
    expand: 扩写
    tighten: 精简
    polish: 润色，意思和篇幅不变
    go_on: 顺着前文往下写一两段
takes:
  title: 备选稿
  nth: 第{number}稿
  sending: 正在准备……
  queued: 排队中，等前面的任务做完就写。你可以接着打字。
  writing: 正在写……
  accept: 采用
  again: 再来两稿
  stop: 停止
  stopped: 已停止，正文没有动。
  compare: 对照原文
  fold: 收起备选稿
  unfold: 展开备选稿
  dismiss: 都不要
  changed: 这处原文已经改过，备选稿放不回去了。可以撤销改动，或者重新选一段。
  unsaved: 正文还没保存上，所以没有继续。保存好再试一次。
at_hand:
  people: 人物
  findings: 意见
  nobody: 这一章还没写到记忆里的人物。
  as_of: 截至本章末
  blank: 到本章末，还没有这个人的状态记录。
  no_findings: 这一章没有待处理的审稿意见或批注。
  reworded: 原句已改
memory:
  tab:
    entries: 条目
    conflicts: 冲突
    dreams: 整理报告
    changes: 改动记录
  search: 搜人名、编号或任何词
  kinds: 类别
  all: 全部
  as_of: 截至哪一章
  at: 截至第{number}章
  now: 截至现在
  count: '{count} 条'
  only: 只看{name} ×
  in_the_text: 正文里也提到
  none:
    title: 还没有记忆
    text: 每写完一章，人物、事实和伏笔都会连同原文记在这里。
  no_match:
    title: 没有找到
    text: 换个词或类别，或者把章节往后拖一拖。
remember:
  label: 添一条记忆
  example: 老周是左撇子
  submit: 记住
entry:
  edit: 修改
  history: 来历
  pin: 锁定
  unpin: 解锁
  forget: 忘掉
  restore: 恢复
  text: 更正为
  since: 从第几章起（可不填）
  since_hint: 不填，表示一直如此；填了，表示故事到那一章才变。
  upcoming: 还没写到
  save: 保存更正
  undo: 撤销：{reason}
conflicts:
  about: 新写的内容和已有的记忆对不上，由你裁定。
  standing: 原有的记忆
  claim: 新的说法
  for_standing: 保留原有的
  for_claim: 改用新的
  none:
    title: 没有冲突
    text: 新的一章要是和你锁定或更正过的记忆对不上，会在这里等你裁定。
dreams:
  start: 现在整理
  about: 合并重复，标出矛盾，收起过时的。
  none:
    title: 还没整理过
    text: 整理会合并重复的记忆，标出矛盾，收起过时的。每次整理都能撤销。
changes:
  about: 每一次改动都能单独撤销，之后的改动不受影响。
  none:
    title: 还没有改动
    text: 谁在什么时候改了什么，都会记在这里。
story:
  tab:
    outline: 大纲
    world: 设定
    cast: 人物
    threads: 伏笔
    sheets: 人物卡
    appearances: 出场
    relations: 关系
    figures: 统计
  chapters: 章节
outline:
  brief: 梗概
  ending: 结局
  written: 已写 {percent}%
  ahead: 未写
  retitle: 改标题
  title: 标题
  text: 改为
  earlier: 提前一章
  later: 推后一章
  plan: 开始构思
  none:
    title: 还没有大纲
    text: 让它拟出梗概、分卷和细纲，你再在对话里调整。
world:
  about: 故事开篇时的设定。后来的变化在“记忆”里。
  label: 让它来改设定
  example: 把渡口改到长江边
  submit: 交给它
  none:
    title: 还没有设定
    text: 自己添一条，或者让它来拟。
law:
  label: 自己添一条设定
  example: 渡船只在起雾的夜里开
  submit: 添加
cast:
  about: 故事开篇时的人物。后来的变化在“人物卡”和“记忆”里。
  label: 让它来加人、改人
  example: 加一个和主角作对的船行掌柜
  submit: 交给它
  none:
    title: 还没有人物
    text: 说说你想要什么样的人，让它来拟。
trait:
  add: 添一条
  label: 关于这个人
  example: 左撇子，怕水
  submit: 添加
  of: '{name}：{text}'
threads:
  about: 空心圆是埋下，小点是推进，大点是回收，虚线是还没填的坑。
  open: 第{first}章埋下，未回收
  paid: 第{first}章埋下，第{last}章回收
  dropped: 第{first}章埋下，已弃坑
  due: 定在第{number}章
  snoozed: 暂缓到第{number}章
  snooze_it: 暂缓
  snooze_label: 暂缓到第几章
  due_it: 定回收章
  due_label: 在第几章回收
  paid_it: 已经回收
  drop_it: 弃坑
  none:
    title: 还没有伏笔
    text: 正文里埋下的伏笔，会在这里从埋下一直画到回收。
appearances:
  about: 每个人在哪几章出场：正文提到了名字或别名，或者记忆里有记录。点名字看详情。
  seen: '{count} 章，最近在第{last}章'
  more: 共 {count} 人，这里是出场最多的。
  none:
    title: 还没有人出场
    text: 写出第一章后，这里会画出谁在哪几章出现。
sheets:
  person: 人物
  chapter: 截至第几章
  line: "{name}：{value}"
  about: 余额由程序逐笔累计。点一行可以更正。
  blank: 到这一章为止，还没记下这个人的状态。
  none:
    title: 还没有人物
    text: 写完一章，这里就有每个人的境界、钱物和欠债。
relations:
  about: 人物之间现在的关系。点名字看详情。
  some: 关系最多的几位，以及他们现在的关系。点名字看全部。
  none:
    title: 还没有记下关系
    text: 两个人物之间有了关系，就会在这里连上线。
figures:
  length: 每章字数
  cost: 每章花费
  tokens: '{count} token'
  sum: 共 {total}，平均每章 {average}（虚线）。
  grouped: 每根柱子是 {count} 章的平均。
  free: 这些章节没有调用过模型。
  unpriced: 有的模型没有设价格，所以花费按 token 显示。
  table: 看表格
  none:
    title: 还没有统计
    text: 写出第一章后，这里会画出每章的字数和花费。
tasks:
  about: 任务在后台进行，关掉页面也不会停。
  under_way: '{count} 个任务未完成'
  cancel: 取消任务
  retry: 重试
  resume: 继续
  read: 读这一章
  attempts: 试了 {count} 次
  seconds: '{seconds} 秒'
  call: '{model} · {outcome} · 输入 {input_tokens} token（缓存 {cached_tokens}）· 输出 {output_tokens} token · {seconds} 秒'
  prompt: 发给模型的
  answer: 模型的回答
  input: 输入
  output: 这一步的结果
  nothing: （空）
  pruned: （时间太久，已清理）
  none:
    title: 还没有任务
    text: 写章、审校、导入都是任务。每一步做了什么、花了多少，都能在这里看到。
settings:
  tab:
    files: 文件
    rules: 规则
    style: 文风
    skills: 技能
    members: 成员
    budget: 预算
    schedules: 定时
    model: 模型
    platforms: 聊天平台
files:
  about: 这些文件告诉模型它是谁、该怎么写。写得越短，越管用。
  empty: 空
rule:
  label: 加一条每章都要遵守的规则
  example: 每章 3000 字，少用成语
  submit: 添加
rules:
  none:
    title: 还没有规则
    text: 篇幅、视角、忌用的词，定一次，以后每章都照办。
sample:
  label: 贴一段你想要的文风
  hint: 至少 300 字。学到的文风会用在以后的每一章。
  submit: 学这段文风
skill:
  label: 安装自己的技能
  hint: 贴入 SKILL.md 的全文，连同开头的 name 和 description。
  submit: 安装
skills:
  about: 技能是一份写法要领，启用后会在相应的步骤里交给模型。
  enabled: 已启用
  enable: 启用
  install: 启用
  disable: 停用
  remove: 删除
  read: 看内容
members:
  about: 读者能看、能批注；作者能写能改；编辑还能通过章节、处理建议；所有者管理成员。
  you: 这是你
  remove: 移出这本书
  newcomers: 新成员
  newcomers_about: 群里的人第一次发言时得到的角色。
  approval: 章节审批
  approval_on: 每章要编辑通过，才往下写。
  approval_off: 写完就往下写，不用等编辑。
  approval_start: 开启
  approval_stop: 关闭
  proposals: 待处理的建议
  invite: 邀请
budget:
  day: 每天最多（{currency}）
  book: 全书最多（{currency}）
  no_cap: 不限
schedule:
  label: 什么时候写，写多少
  example: 每天晚上11点写两章，最多20块
  submit: 定时
advice:
  # A regular expression for the words of the bot's advice that `open` replaces.
  setup: '(?:请管理员)?运行 inkroom setup ?'
  open: 打开“设置 › 模型”
  field: 模型设置里的{field}
platforms:
  about: 扫个码，就能在飞书或企业微信里建好机器人，不用重启，也不需要公网地址。已经有机器人的，请运行 inkroom setup 填写凭证。
  scan:
    feishu: 扫码接入飞书或 Lark
    wecom_bot: 扫码接入企业微信
  connected:
    feishu: 已接入飞书。
    wecom_bot: 已接入企业微信智能机器人。
  code: 二维码
  link: 也可以直接打开链接
model:
  connected: 已接入 {name}（{base_url}）。
  field:
    provider: 服务商
    base_url: 接口地址
    api_key: API 密钥
    name: 模型名称
    window: 上下文长度（可不填）
  named:
    provider: “服务商”
    base_url: “接口地址”
    api_key: “API 密钥”
    name: “模型名称”
    window: “上下文长度”
  key_hint: 只存在服务器上，不会再显示。本机模型可以不填。
  key_kept: 已保存，不改就留空
  window_hint: 以 token 计。一般留空，模型服务不告知窗口时才填。
  connect: 测试并接入
  disconnect: 断开模型
  disconnect_sure: 断开后回到演练模式，保存的密钥会删掉。书都还在，但之后写的章节（包括定时任务）都是演练稿。要断开吗？
  disconnected: 已断开，密钥已删除。现在是演练模式。
  busy: 还有任务在用这个模型。请等它做完，或者取消它，再断开。
  testing: 正在测试，会调用一次模型……
  saved: 已接入，不用重启。想知道它能胜任哪些活，可以在终端运行 inkroom eval。
  not_saved: 没有保存，一切照旧。
  mended: 已替你填好，请再试一次。
  wrong:
    provider: 请从列表里选一个服务商。
    base_url: 请填写完整的接口地址，例如 https://api.deepseek.com。
    name: 请填写模型名称，写法以服务商的文档为准。
    window: 上下文长度请填不小于 2048 的整数，例如 32768；也可以不填。
  form: 表单
  environment: 环境变量
  fixed: '{name} 已在{place}里设定，它优先于这里保存的设置。请在那里修改或删掉它，再重启。'
  other_workers: 共用这个数据目录的进程会自动跟上。其他机器上的进程要另行设置，否则仍用原来的模型。
