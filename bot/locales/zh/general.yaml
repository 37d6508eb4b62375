verbatim: "{text}"
separator: "、"
about: "{about}：{text}"
said: "{sentence}\n模型服务的原话：{said}"
chapter: 第{chapter}章
chapter_titled: 第{chapter}章 {title}
page: 第 {number}/{pages} 页，共 {count} 条
length: {zh: "{count} 字", en: "{count} 词"}
counted:
  sentences: "{count} 句正文"
  chapters: "{count} 章正文"
  plans: "{count} 条大纲"
  entries: "{count} 条记忆"
  withdrawn: 撤回 {count} 条
  added: 新记 {count} 条
language_set: 好，以后用中文回复。
usage: "没看明白。这个指令这样用：\n{usage}"
unknown_command: 没有 /{typed} 这个指令。
did_you_mean: 没有 /{typed} 这个指令，是想发 /{name} 吗？
rehearsal: 演练模式：内容由现成句子拼成，不花钱。接入真实模型：请管理员运行 inkroom setup。
rehearsal_brief: 演练模式，运行 inkroom setup 可接入真实模型。
toast: {open: 已收到，正在处理, done: 好了, refused: 没有执行，请看下面的说明, failed: 出错了，请看下面的说明}
role: {owner: 所有者, editor: 编辑, writer: 作者, reader: 读者}
person:
  operator: 管理员
  unnamed: 成员{number}
  on_behalf: Inkroom（{name}发起）
book:
  titled: 《{title}》
  untitled: 未命名的书
  is_in_other: "{book}第{chapter}章还没写。你要看的是{other}吗？"
  none_here: 这里还没有书。想开一本，说“新书《书名》一句话的想法”。
  created: "{book}建好了"
  former_kept: "{book}还在，发“/书架”可以切回去。"
  shelf: 书架
  shelf_hint: 换一本：/切换 书名或序号
  current: 当前 · {chapters} 章
  other: "{chapters} 章"
  switched: 已切换到{book}
  written: 已写 {chapters} 章。
  opened_to_group: 从现在起，本群成员都能用这本书；各人的权限见 /成员。
  renamed: "{former}已改名为{book}。"
  not_current: 这是{book}的消息；直接发的指令作用于当前那本书。
button:
  help: 全部指令
  run: 发送 /{name}
  write: 写第{chapter}章
  write_count: 连写{count}章
  write_range: 写{first}到{last}章
  queue: 接着写第{chapter}章
  rewrite: 重写第{chapter}章
  read: 读第{chapter}章
  outline: 看大纲
  why: 写作依据
  used: 用到的
  left_out: 没用上的
  chapter_memory: 本章记忆
  memory: 看记忆
  cast: 人物
  world: 世界设定
  threads: 伏笔
  all: 全部{count}条
  previous: 上一页
  next: 下一页
  switch: 切换
  cancel: 取消
  retry: 重试
  resume: 接着做
  open: 查看
  open_entry: 查看/修改
  save: 保存更正
  pin: 锁定
  unpin: 解锁
  forget: 忘掉
  restore: 恢复
  accept: 采纳
  keep: 保留原设定
  take: 按正文改
  keep_forgotten: 还是不记
  take_anyway: 这条要记
  mend_text: 改正文这一句
  next_conflict: 下一处矛盾
  since: 改为第{chapter}章起
  go_ahead: 仍然这样改
  undo: 撤销
  undo_earlier: 撤销C{number}
  redo: 改回去
  merge: 合并
  nickname: 只是别称
  snooze: 暂缓
  drop: 弃坑
  conflicts: 处理矛盾
  details: 看明细
  roll_back: 撤销整理
  dream_on: 继续整理
