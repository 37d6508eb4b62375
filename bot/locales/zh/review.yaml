finding:
  serious: F{number} 硬伤：{problem}
  rule: F{number} 违反规则：{problem}
  advice: F{number} 建议：{problem}
  mended: F{number} 已改：{problem}
  patched: F{number} 动过，还没复核：{problem}
  misquoted: 没能定位：审校引的是“{quotation}”，正文里没有这一句。
  unquoted: 没能定位：审校没有说是哪一句。
  unreviewed_breach: 第{chapter}章违反规则：{problem}
  against: 依据 {entry}：{text}
  against_secret: 涉及秘密 {entry}
  source: "{against}（第{chapter}章：{quotation}）"
  more: "另有 {count} 条，发“/审校 #{task}”看全部。"
review:
  started: 我来审第{chapter}章，审完告诉你。
  title: 第{chapter}章（第{version}版）的审校意见
  nothing: 没有发现问题。
  never: "{names}未经审校"
  code_only: 模型没能审完，下面只有按规则查出的。{why}
report:
  long: 比要求的 {length}长了不少，我没有硬删结尾。
  removed: 去掉了不属于正文或重复的一段：{text}
held:
  title: 第{chapter}章等你定夺
  body: 有 {count} 处硬伤我没能改好。这一稿存着，还没收进书里，也没记入记忆。
  unreviewed_title: 第{chapter}章未经审校，等你定夺
  unreviewed: 审校没做成，不知道有没有硬伤。这一稿存着，还没收进书里，也没记入记忆。
  unchecked: 我照审校意见动过一稿，但复审没做成，不知道改对没有。这一稿存着，还没收进书里，也没记入记忆。
  behind: 后面的 {count} 章等它定了再写。
  released: 第{chapter}章没有别的硬伤了，我这就收进书里。
waiver:
  which: 哪一条是故意的？
  for_good: 明白，以后不再提这类问题：{problem}
  once: 明白，这一处不再提，别处照常检查：{problem}
  already_mended: 这一处我已经改过了。改之前的一稿还在：/读 {chapter}v{version}
rule:
  counted: 每章都会逐字核对：{checks}
  reviewed: 这一条没法逐字核对，由审校把关。要禁用某个说法，请给它加上引号。
  proposed: “{text}”你们已经在 {count} 章里提过了。要定成规则，每章都照办吗？
style:
  title: 文风已锁定
  none: 还没有锁定文风。发“/文风”加一段你写的文字，或者章号，如 /文风 1-3。
  learning: 我来揣摩一下，稍等。
  unlocked: 已解除文风锁定。
  hint: 以后起草和修改都照它写，查套话的尺度也以它为准。要改措辞：/记忆 {entry}
skill:
  title: 技能
  hint: 装自己的：把 SKILL.md 贴在“/技能”后面；能发文件的会话里，也可以引用文件发 /技能。
  edit_hint: 要改，请发：/技能 {name} 换成：全文
  scope: 用于{steps}
  scope_first: 用于前 {count} 章的{steps}
  state: {install: 未安装, disable: 已启用, enable: 已停用}
  over: 它比一个技能的篇幅（{budget}）长。全文已保存，但超出的部分我不会读到。
  done:
    install: “{name}”装好了，{scope}。
    enable: “{name}”已启用，{scope}。
    disable: “{name}”已保存，眼下停用。
    remove: “{name}”已删除。
plan: {stock_names: "{names}是模型爱起的名字，读者可能眼熟。想换就告诉我。"}
subkind: {style: 文风, skill: 技能, template: 模板, waiver: 有意为之}
task:
  kind: {review: 审校, style: 揣摩文风}
step: {learn_style: 揣摩文风}
button:
  waive: 是故意的
  repair: 照这些改
  repair_again: 再改一次
  review_again: 重新审校
  keep_claim: 留下
  keep_as_is: 就这样用
  read_draft: 读这一稿
  learn_style: 学最近三章
  unlock_style: 解除锁定
  skills: 全部技能
  skill_install: 安装
  skill_enable: 启用
  skill_disable: 停用
  skill_remove: 删除
reason:
  waive: 认定是有意为之 {entry}
  style: 锁定文风
  unlock_style: 解除文风锁定
  skill: 改动技能“{name}”
problem:
  held: 有硬伤没改好，等你定夺。发“/继续”查看。
  unreviewed: 审校没做成，这一章未经审校。发“/重试”再审，或发“/就这样”原样收下。
  nothing_held: 没有等着定夺的章节，可能已经处理过了。发“/任务”看看。
  no_report: 没找到审校意见。请先发 /审校 章号。
  no_such_finding: 没有这一条意见，或者它已经不再提了。
  sample_too_short: 样稿太短，看不出文风。请给至少 {least}，或者发章号，如 /文风 1-3。
  no_such_skill: 没有“{name}”这个技能。发“/技能”看有哪些。
  too_many_skills: 一本书最多装 {limit} 个技能。请先删掉一个。
  skill_name_taken: 已经有一个叫“{name}”的技能了，没有保存。请换个名字。
  skill_without_front_matter: "这不是 SKILL.md 的格式，没有安装。开头要有两行 --- 夹着的说明：\n---\nname: 名字\nsteps: [起草]\n---\n正文"
  skill_incomplete: 这个技能缺了 name 或正文，没有安装。请补上再发。
  skill_bad_front_matter: 技能开头的说明读不懂，没有安装。请检查这一处：{line}（内容里有冒号的，要加上引号）
  skill_unknown_step: steps 里的“{step}”不是一个环节，没有安装。可以写：{steps}
command:
  review: /review 3（/审校）审一章，自己写的也行
  repair: /repair 3（/照改）照最近的审校意见改这一章，只动点到的段落；/repair 3 F1 F2 只改这几条；/repair A7 改查全书时发现的那一条
  waive: /waive F1 理由（/故意的）这条审校意见说的是有意为之，以后不再提
  keep: /keep 3（/就这样）把等你定夺的一章原样收进书里；对写到一半的章，表示“这章写完了”，随即记入记忆
  style: /style（/文风）查看或锁定文风。从章节学：/style 1-3；从样稿学：/style 一段文字；解除：/style 取消
  skill: /skill（/技能）查看或管理技能。/skill 安装 对话；另有 启用、停用、删除
