kind: {character: 人物, world: 世界, fact: 事实, plot: 情节, thread: 伏笔, summary: 摘要, outline: 大纲, preference: 写作要求, pinned: 已锁定, forgotten: 已忘掉, unverified: 未核实, archived: 已归档}
subkind:
  clock: 故事时间
  open: 未回收
  paid: 已回收
  dropped: 已弃坑
  chapter: 第{chapter}章摘要
  arc: 到第{chapter}章的阶段摘要
  book: 到第{chapter}章的全书梗概
  week: 一周日志
  idea: 最初的想法
  brief: 梗概
  ending: 结局
  beats: 第{chapter}章 {title}
status: {active: 生效中, held: 待裁定, forgotten: 已忘掉, withdrawn: 已随改稿撤回, unverified: 未核实, archived: 已归档, undone: 已撤销}
origin:
  person: "{who}记于 {when}"
  plan: 构思时拟定于 {when}
  extraction: 摘自正文，{when}
  import: 导入于 {when}
  tidy: 整理时归纳于 {when}
span:
  since: 第{chapter}章起
  between: 第{first}章起，第{last}章已更新
  replaced: 已被取代
  beginning: 从开篇起
mark: {public: 读者可见, turning_point: 转折, corrected: 已更正, secret: "保密到第{chapter}章"}
memory:
  all: 最新的记忆
  of: 记忆：{what}
  state_now: "{name}的现状"
  state_at: 第{chapter}章末的{name}
  aliases: 又称：{names}
  none: 这里还没有记忆。写完一章我会自动记，也可以发 /记住 内容。
  hint: 发“/记忆”加编号看出处，加人名看现状，加关键词搜索。
  found: 搜索：{query}
  not_found: 记忆和正文里都没找到“{query}”。换个说法试试。
  in_manuscript: 正文里
remembered:
  title: 第{chapter}章记下了 {count} 条
  hint: 记错了就改：/改记忆 {entry} 新内容
  unverified: 另有 {count} 条在正文里对不上原句，先没有记。确有其事的，请留下：
  more_unverified: 发“/记忆 未核实”看全部。
  withdrawn: 旧版的 {count} 条记忆在新版里没了出处，已撤回。
  cherished: 其中这些是你们锁定或更正过的，还要的话请恢复：
  namesakes: 这一章里，“{one}”和“{other}”像是同一个。
entry:
  title: 记忆 {entry}
  evidence: "{quotation}（第{chapter}章，第{version}版）"
  form_label: 更正为
  form_hint: 要更正，请发：/改记忆 {entry} 新内容
  in_the_story: 在故事里的变化
  edits: 修改记录
  was: 原为：{text}
  holds_from: 从第{chapter}章起生效。
  always_or_since: 已按“一直如此”记下，正文没有动。如果其实是后来才变的，告诉我从哪一章起，如：/改为从 {entry} {chapter}
  since_text: 从第{chapter}章起 {text}
  until_then: 从第{chapter}章起生效。此前仍是 {entry}：{text}
  replaces: 它取代了 {entry}：{text}
  back: 之前的 {entry} 重新生效：{text}
  pin_means: 以后每一章都会带上它；正文与它不符时，我会先问你。
  pin_ended: 这一条后来已被新的记录取代，锁定只对它生效的那几章起作用。
  unchanged: "{entry} 已经是这样了，没有改动。"
  not_applicable: "{entry} 现在的状态是“{status}”，不能这样操作。"
  stale_title: "{entry} 刚有过改动"
  stale_by: "{who}改过这一条，现在是："
  stale: 你看到它之后，这一条有过变动，现在是：
  yours_unsaved: 你的修改还没保存：{text}
  done:
    remember: 记住了 {entry}
    rule: 记下了写作要求 {entry}
    correct: 已更正 {entry}
    change: 记下了变化 {entry}
    pin: 已锁定 {entry}
    unpin: 已解锁 {entry}
    forget: 已忘掉 {entry}
    restore: 已恢复 {entry}
    decline: 保留了 {entry}
    accept: 已采纳 {entry}
    secret: 已保密 {entry}
    show_to_readers: 读者现在看得到 {entry}
    hide_from_readers: 读者看不到 {entry} 了
    disclose: 不再保密 {entry}
    snooze: 已暂缓 {entry}
    due: 已排定 {entry}
    drop: 已弃坑 {entry}
    paid: 已回收 {entry}
secret:
  title: 秘密
  until: 第{chapter}章之前，我起草时不会用到它，审校时会专门查有没有说漏。
  giveaways: 会泄密的词：{words}。细纲里带这些词的句子，起草时一律略去。
  no_giveaways: 还没有指定会泄密的词，换个说法的句子拦不住。
  known_to: 知情者：{names}
  allowed_hint: 允许的暗示：{hint}
  hint: 要调整，请发：/秘密 {entry} 关键词：某词、某词；知情：某人；暗示：一句话
conflict:
  title: 有矛盾，请你裁定
  none: 没有等着裁定的矛盾。
  pinned: 锁定的 {entry}：{text}
  vouched: 原先定下的 {entry}：{text}
  recorded: 记录 {entry}：{text}
  forgotten: 已经忘掉的 {entry}：{text}
  echo: 第{chapter}章像是又提到了它，先没有记 {entry}：{text}
  claim: 第{chapter}章却写成 {entry}：{text}
  quotation: 原文：{quotation}
  still_in_text: 第{chapter}章的正文没有动，仍是：{quotation}
  mend: “{quotation}”要改得合乎设定：{text}
  more: 这之后还有 {count} 处。
button:
  all_threads: 连小细节一起看
  correct_this: 改这一条
  hide_this: 这一条保密
which:
  edit: 要把哪一条改成“{text}”？
  secret: 哪一条要保密到第{chapter}章？
  edit_none: 记忆里没有相近的条目。是新设定的话，说“记住：……”。
  secret_none: 记忆里没有相近的条目。请把真相写成一句话：/秘密 {chapter} 某人其实是……
thread:
  title: 伏笔，最该填的在前
  none: 眼下没有待填的坑。
  due: 该填了
  resting: 不急
  appointed: 定在第{due}章回收
  weight_1: 小细节
  weight_2: 支线
  weight_3: 主线
  planted: 第{chapter}章埋下
  idle: 已有 {count} 章没提
  latest: 最近：{text}
  trifles: 小细节没有列出。
  hint: 想定在哪一章回收，发：/回收 编号 章号
  after_snooze: 第{chapter}章之前不再提醒。
  after_due: 快到第{chapter}章时，它会排在最前面。
  after_drop: 以后不再提醒，起草时也不再带上。
  after_paid: 记为已经回收，以后不再提醒。
entity:
  aliased: 记住了：“{other}”就是{name}。
  merged: “{other}”已并入{name}，{count} 条记忆随之归到{name}名下。
  merged_from: 写第{chapter}章及之前的章节时，仍当作两个人。如果只是别称，请撤销后发“/合并 {other}，{name} 全书”。
  split: “{other}”已从{name}名下分出，带走了只提到这个名字的 {count} 条记忆。
ask:
  correct_me: 记错了就直接告诉我。
  tell_me: 想定下来，就说“记住：……”。
  not_recorded: 没有记录。记忆和正文里都没找到可靠的依据，我不猜。
  passage: "{quotation}（第{chapter}章）"
dream:
  started: 开始整理记忆，整理完告诉你。
  queued: 等手头的章节写完，我就整理记忆。
  title: 记忆整理完了
  nothing: 没有需要整理的。
  merged: 合并了 {count} 条重复的记忆
  flagged: 发现 {count} 处矛盾，等你裁定
  archived: 归档了 {count} 条久远的琐事
  arcs: 补写了 {count} 段故事的摘要
  weeks: 把 {count} 周的旧日志归成了周记
  untouched: 锁定的和你们亲手写的都没动。这次整理随时可以撤销。
  remaining: 这次只比对了一批，还有没看到的。
history:
  title: 修改记录
  none: 这本书还没有任何改动。
  undone: "{note} · 已被 C{number} 撤销"
  hint: 看明细：/历史 C{number}；不要这次修改：/撤销 C{number}
undo:
  done: 已撤销 C{number}
  nothing: C{number} 没能撤销
  kept: 有 {count} 处后来又改过，保持现状：
  task_cancelled: 这一章的任务还没做完，已一并取消。
  followers_cancelled: 排在它后面的 {count} 章也取消了。
  text_kept: 正文没有丢，发“/读 {chapter}”还能读到。
  confirm: 你的上一步是写第{chapter}章。撤销会把这一稿和它的记忆从书里撤下，正文仍然保留。
  confirm_chapters: 要撤销“{change}”吗？它带来的章节和记忆会从书里撤下。正文仍然保留，撤销之后也能恢复。
  confirm_change: 要撤销“{change}”吗？
  alias: 别名“{name}”
log:
  title: 日志
  day: "{date}"
  week: "{date} 起的一周"
  chapters: 写了 {count} 章（{numbers}）
  plans: 构思 {count} 次
  edits: 修改 {count} 次
  dreams: 整理 {count} 次
reason:
  idea: 记下最初的想法
  plan_brief: 拟定梗概
  plan_world: 拟定世界设定
  plan_cast: 拟定人物
  plan_chapters: 拟定第{first}到{last}章的细纲
  write: 写成第{chapter}章并记入记忆
  read: 补记第{chapter}章
  remember: 记住 {entry}
  rule: 定下写作要求 {entry}
  correct: 更正 {entry}
  change: "{entry} 从第{chapter}章起改变"
  pin: 锁定 {entry}
  unpin: 解锁 {entry}
  forget: 忘掉 {entry}
  restore: 恢复 {entry}
  accept: 采纳 {entry}
  decline: 不采纳 {entry}
  secret: 把 {entry} 设为秘密
  show_to_readers: 让读者看到 {entry}
  hide_from_readers: 不再让读者看到 {entry}
  disclose: 公开 {entry}
  snooze: 暂缓伏笔 {entry}
  due: 排定伏笔 {entry}
  drop: 放弃伏笔 {entry}
  paid: 把伏笔 {entry} 记为已回收
  alias: 给{name}添别名“{other}”
  merge: 把“{other}”并入{name}
  split: 把“{other}”从{name}名下分出
  dream: 整理记忆
  undo: 撤销“{change}”
  redo: 恢复“{change}”
