write:
  gap: 插入的第{chapter}章还空着，先写哪一章？
  no_idea: 还不知道要写什么。先发书名和一句话的想法，比如：/新书 雾港 守塔人收到一封三十年前的信
  exists: 第{chapter}章已经写好了。要重写吗？旧版会保留。
  changed_since: 第{chapter}章后来又有了新版本。先读一读，再决定要不要重写。
  earlier_missing: 第{chapter}章前面还有没写的，得从第{free}章写起。
  count_or_number: 是接着连写{number}章，还是写第{number}章？
  under_way: 第{chapter}章已经在写了，不会写两遍，写好就发到这里。
  skipped: 其中 {count} 章已经写好，不再重写；从第{chapter}章写起。
read:
  current: "{length} · 第{version}版"
  candidate: "{length} · 第{version}版，是还没收进书里的草稿"
  superseded: "{length} · 第{version}版，是已被换下的旧版"
  rejected: "{length} · 第{version}版，是没有采用的一稿"
why:
  title: 第{chapter}章的写作依据
  title_left_out: 第{chapter}章没用上的记忆
  sum: 用了 {used} 条记忆，另有 {left_out} 条没用上。一次最多带 {budget} token 的资料，这次带了 {tokens}。
  ending: 还带上了上一章的最后 {count} 段。
  argument: 没用上
  passage: 第{chapter}章第{paragraph}段原文
  changed: "{reason}，后来有改动"
  reason: {plan: 本章细纲, pinned: 必带, always: 每章都带, named: 本章提到, due: 该回收了, recent: 近期, found: 与本章相关, budget: 放不下, secret: 涉及秘密}
task:
  list: 任务
  none: 还没有任务。
  cancelled: 已取消：{task}。做完的步骤都留着。
  cancelled_several: 已取消：{task}，以及另外 {others} 个任务。做完的步骤都留着。
  cancelled_late: 第{chapter}章的正文已经收进书里，只差记入记忆。不想要这一稿，可以撤销。
  still_going: 正在进行：{task}。做完就告诉你。
  kind: {chapter: "写第{chapter}章", rewrite: "重写第{chapter}章", question: "回答“{question}”", dream: 整理记忆}
  status: {pending: 排队中, running: 进行中, waiting: 等你处理, completed: 已完成, failed: 没做成, cancelled: 已取消, interrupted: 因前一章未完成而暂停}
step:
  catch_up: 补记前文
  brief: 拟梗概
  world: 拟设定
  cast: 拟人物
  outline: 拟大纲
  plan: 拟细纲
  load_context: 调取记忆
  draft: 起草
  save: 保存草稿
  review: 审校
  repair: 修改
  extract_memory: 记入记忆
  report: 交稿
  answer: 查找答案
  compare: 比对记忆
  archive: 归档
  roll_up: 归纳摘要
stage: {prepare: 构思, draft: 起草, review: 审校, remember: 记忆}
progress:
  pending: 排队中：{task}
  running: 正在{task}
  completed: 已完成：{task}
  unapplied: 书还没有动：{task}
  failed: 没做成：{task}
  cancelled: 已取消：{task}
  interrupted: 已暂停：{task}
  then: 之后接着写，直到第{chapter}章。
  still: 还在做，已过 {minutes} 分钟。
stopped:
  title: "{task}：停在“{step}”"
  kept_chapter: 第{chapter}章的正文已收进书里，只是还没记入记忆。重试只补这一步。
  kept_draft: 草稿已经存下，重试不会重写。
  kept_steps: 做完的步骤都留着，重试不会再花这部分钱。
  kept_reading: 读过的章都已记下，重试只读剩下的。
  kept_nothing: 书里的内容没有任何改动。
  held_up: 后面的 {count} 章也停下了，重试后会接着写。
report:
  clean: "{length} · 审校没有发现硬伤"
  mended: "{length} · 审校后改了 {mended} 处"
  open: "{length} · 还有 {open} 处问题没改好，请过目"
  script: "约 {minutes} 分 {seconds} 秒 · {scenes} 场 · {length}"
  rehearsed: "{length} · 演练稿"
  planned: 动笔前，我先拟了梗概、设定、人物和大纲，都可以改。
  unreviewed: "{length} · 未经审校"
  step_failed: “{step}”没有做完。{why}
  short: 比要求的 {length}短了不少。
  pins_left_out: 锁定的设定和写作要求太多，有 {count} 条这次没带上。请解锁一些，或请管理员调大 INKROOM_CONTEXT_TOKENS。
  struck: 细纲或你的要求里有句子触及秘密 {entry}，起草时略去了。
  embeddings_outage: 语义搜索暂时用不了，这次只按关键词查找。
