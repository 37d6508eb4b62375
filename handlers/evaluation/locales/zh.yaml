rehearsal: "还没有接入模型。演练模式只会给现成的答案，测不出东西。请先用 inkroom setup 接入模型，再运行 inkroom eval。"
about: "用内置的一篇小故事，让每个模型试做记忆、审校、对话、构思和写作，需要几分钟，不会动你的书。思考较久的模型，实际花费会高于下面的估算。"
quote: "  {name}：约调用 {calls} 次，{cost}"
declined: "没有测试，也没有花钱。"
interrupted: "已中止。已经发出的调用仍会计费。"
trying: "正在测试 {name}：{role}……"
capped: "再测就会超出每日上限。请调高 INKROOM_MONEY__DAILY_CAP 或 INKROOM_MONEY__DAILY_TOKENS。"
failure: "{role}：{why}"
needed: "，至少要 {needed}"
missed: "。没过的：{missed}"
separator: "；"
spent: "用时 {seconds} 秒，调用 {calls} 次，{cost}"
not_tried: "没能测完。{why}"
fit_for: "能胜任：{roles}"
fit_for_nothing: "哪一项都不能胜任。"
score:
  facts: 记住设定
  sheets: 记对状态表
  errors: 查出硬伤
  decoys: 不误伤
  alarms: 指出的问题属实
  tools: 听懂并办到
  plan: 细纲
  prose: 正文
  length: 篇幅
  format: 格式一次过关
check:
  amount: "第{chapter}章末余额应为 {figure}"
  debt: "欠款应为 {figure}"
  alive: "{name}的死只是讹传"
  scenes: "第{chapter}章要有分场"
  follows: "要接着这个故事写"
  mention: "要写到{name}"
  clean: "要完整，不夹带正文以外的话"
  length: "要求 {asked} 字，写了 {length} 字"
  json: {extraction: 记忆, review: 审校, planning: 构思}
role:
  fit: "{name}"
  not_tried: "{name} 没能测完。"
  switch: "{name} 不能胜任。请设置 {setting}={label}"
  add: "{name} 不能胜任。请添加更强的模型，并填进 {setting}。"
summary:
  ok: "每一项都有能胜任的模型。这只说明它干得了这些活，不评判文笔。"
  failed: "没有通过。请照标 ✗ 的提示改设置。"
  lacking: "没有通过。可以用 inkroom setup 换模型（INKROOM_MODEL__NAME），或用 INKROOM_MODELS__STRONG__NAME 另加一个，它的代号就是 strong。"
  not_tried: "没有通过：有模型没能测完。排除故障后，再运行一次 inkroom eval。"
