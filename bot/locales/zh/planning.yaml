interview:
  title: 先聊几句（第{round}轮）
  guess: 我的理解：{guess}
  answered: ✓ {answer}（{who}）
  hint: 点按钮，回“1A 2C”，或者用自己的话说都行。
  next: 收到，我接着想。
  left_to_me: 你来定
  thinking: 我想想该问什么，稍等。
  failed: 问题没拟出来。{why}
  round_over: 那一轮已经答完了，现在问的是：
  nothing_open: 眼下没有等着回答的问题。
  gone_ahead: 已经动手了，没问的由我来定。拟好之后都可以改。
plan:
  title: {brief: "{book}梗概", world: "{book}设定", cast: "{book}人物"}
  called: {volumes: 分卷, brief: 梗概, world: 设定, cast: 人物, outline: 大纲}
  none: 还没有拟。可以让我来，也可以用你自己的：/{part} 换成：全文
  form_label: 想怎么改
  form_hint: 想改，直接跟我说，或发 /{part} 修改意见；用自己写的：/{part} 换成：全文
  changed: 改了 {count} 条
  added: 添了 {count} 条
  removed: 去掉 {count} 条
  kept: 下面这些是锁定的、你们亲手写的、刚改过的或已经写成的，没有动：
  also_made: 书里原先没有，我顺带拟了：{parts}。不合意可以改。
  unasked: {brief: 梗概（/梗概）, world: 设定（/设定）, cast: 人物（/人物）, volumes: 分卷和结局（/大纲 all）}
  chapters_untouched: 已经写好的章节没有动。
  at_opening: 这是开篇时的样子。现状请发 /记忆 {kind}。
  ended: 按大纲，全书到第{chapter}章结束。还要往下写吗？
invented:
  title: "{book}我先这样定了"
  premise: 梗概：{text}
  lead: 主角：{text}
  ending: 结局已经想好，记在大纲里，读者看不到。
  hint: 我接着写。哪里不合意，直接跟我说。
outline:
  title: "{book}大纲"
  none: 这里还没有细纲。
  estimate: 共 {volumes} 卷、{chapters} 章，每章约 {length}，全书约 {myriads} 万字
  hint: 细纲每次往后拟五章。想改，直接说哪一章怎么改，或发 /大纲 章号 修改意见。
direction:
  thinking: 我想三个方向，稍等。
  title: 从第{chapter}章起，可以这样走
  threads: 用到的伏笔：{names}
  hint: 只有选中的那个会写进大纲。
  chosen: 就按“{title}”走
  replanning: 我这就照它拟第{chapter}章起的细纲；锁定的和你们亲手写的不动。
  put_away: 原先的 {count} 章细纲已归档。
steer:
  draft: 收到。第{chapter}章还没动笔，起草时就照这个写。
  repair: 收到。第{chapter}章已经在起草了，写完初稿，我在审校和修改时照这个改。
  missed: 第{chapter}章已经定稿，赶不上了。
  too_late: 第{chapter}章已经定稿，这句话没赶上。可以照它重写，或用在下一章。
  idle: 眼下没有在写的章节。这句话要用在哪里？
pause:
  after: 写完第{chapter}章就停，后面的 {count} 章等你说“继续”。
  now: 已暂停，{count} 章等你说“继续”。
  last: 第{chapter}章是最后一章，写完就停。要马上停下，请取消。
  resumed: 接着写第{first}章。
  resumed_range: 接着写第{first}到{last}章。
write:
  stops_at_end: 按大纲，全书到第{chapter}章结束，我写到那里就停。
subkind: {volume: "分卷“{title}”（第{chapter}章起）", direction: "走向“{title}”", answer: 访谈}
task:
  kind: {interview: 准备问题, brief: 拟梗概, world: 拟设定, cast: 拟人物, volumes: 续拟分卷, outline: 拟大纲, directions: 想三个方向, talk: 回复你的消息}
step: {interview: 拟问题, volumes: 分卷, directions: 想方向, understand: 对话}
progress: {waiting: "等你处理：{task}"}
button:
  interview: 聊聊这本书
  you_decide: 你来定
  decide_all: 都由你定
  keep_it: 记下这句
  go_on: 继续
  tasks: 看进度
  plan_brief: 拟梗概
  plan_world: 好，拟设定
  plan_cast: 好，拟人物
  plan_outline: 好，拟大纲
  plan_on: 再拟五章
  see_premise: 看梗概
  see_lead: 看人物
  see_ending: 看结局
  write_now: 直接开写
  revise: 照这个改
  whole: 看全文
  impact_of_plan: 查哪些章受影响
  whole_outline: 全书大纲
  extend: 再加一卷
  directions: 给三个方向
  other_directions: 换一批
  choose: 用第{number}个
  as_rule: 以后都这样
reason:
  answer: 回答访谈
  revise_outline: 修改大纲
  plan_volumes: 拟定分卷和结局
  own_brief: 换上自己写的梗概
  own_world: 换上自己写的设定
  own_cast: 换上自己写的人物表
  own_outline: 换上自己写的大纲
  choose: 选定走向“{title}”
problem:
  paused: 已暂停，说“继续”就接着写。
  nothing_to_pause: 眼下没有在写的章节。
  step_not_in_form: "{form}不用拟{part}。发“/大纲”可以看现在的安排。"
  plan_pinned: "{entry} 是锁定的，我没有改。要改，请先发 /解锁 {entry}。"
  plan_changed: 我构思的时候，有人改了 {entry}，我没有覆盖它。重试会在新的基础上再拟。
  plan_ended: 第{chapter}章超出了大纲的结尾，我没有往下编。要接着写，请先发“/加卷”，再重试。
  plan_too_far: 一次最多往后拟 {limit} 章，请分批。
  plan_of_written: 第{chapter}章已经写好了，改细纲不会改动正文。要改正文，请发“/重写 {chapter}”加上要求。
  revision_too_wide: 一次最多改 {limit} 章的细纲，请分批。
  no_such_direction: 没有这个方向。发 /方向，我给你三个。
  directions_outdated: 这几个方向是写第{chapter}章之前想的，故事已经往前走了。请发“/方向”重新想。
  document_empty: 这段文字里没有读到内容，原来的没有动。请一行写一条再发。
  cast_unreadable: "没看出“{line}”说的是谁，原来的没有动。请让每个人物以姓名起头，比如：\n沈舟（阿舟）：摆渡人，三十岁\n性格：话少"
  outline_unreadable: "没看出“{line}”属于哪一章，原来的没有动。请这样起头：\n第3章 章名：内容\n第1卷 卷名（第1-60章）：内容\n结局：内容"
  outline_repeats: 第{chapter}章出现了两次，原来的没有动。请留一处再发。
  volume_without_chapters: “{line}”没写起止章，原来的没有动。请写成：第1卷 卷名（第1-60章）：内容
  volumes_not_joined: 前一卷到第{last}章，后一卷却从第{first}章起，原来的没有动。请让各卷首尾相接。
command:
  interview: /interview（/访谈）动笔前，我问你几个问题；可带上想法
  answer: /answer 1A 2C（/回答）回答访谈，也可以用自己的话；/answer ? 是“你来定”
  plan: /plan（/构思）做下一步构思：梗概、设定、人物、大纲；/plan 30 把细纲拟到第30章
  brief: /brief（/梗概）查看或修改梗概。/brief 修改意见；/brief 换成：全文
  world: /world（/设定）查看或修改世界设定。/world 修改意见；/world 换成：全文
  cast: /cast（/人物）查看或修改人物表。/cast 修改意见；/cast 换成：全文
  outline: /outline（/大纲）查看或修改大纲。/outline 全文 看全书。改几章：/outline 3-5 修改意见；改分卷和结局：/outline 修改意见；/outline 3 换成：全文
  directions: /directions（/方向）给后面十章三个方向，可带要求
  choose: /choose 2（/选方向）选定一个方向，照它重拟细纲。可带补充
  extend: /extend（/加卷）在原定的结尾之后加一卷；/extend 50 加五十章，可带要求
  steer: /steer 要求（/插话）给正在写的这一章补一条要求
  pause: /pause（/暂停）写完手头这一章就停
  resume: /resume（/继续）接着做暂停或中断的事；都没有，就做下一步
# How a planning step is spoken of when a form gives it a name of its own.
named_step:
  step.STEP: 拟{step}
  task.kind.STEP: 拟{step}
  button.plan_STEP: 好，拟{step}
  plan.called.STEP: "{step}"
  plan.title.STEP: "{book}{step}"
