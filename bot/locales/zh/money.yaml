money:
  tokens: "{count} token"
  myriad_tokens: "{count}万 token"
  no_cap: 不限
  spent:
    known: "{money}（{tokens}）"
    partly: "{money} 以上（{tokens}，部分价格未知）"
    unknown: "{tokens}（价格未知）"
cost:
  title: {today: 今天的花费, yesterday: 昨天到现在的花费, week: 本周的花费, month: 本月的花费, all: 全书的花费, chapter: "第{chapter}章的花费"}
  nothing: 还没有调用过模型，没花钱。
  calls: 调用 {calls} 次；输入 {read}，其中 {cached}% 命中缓存；输出 {written}
  saved: 分流给便宜的模型，省了 {money}
  by: {chapter: 按章节, step: 按步骤, model: 按模型, person: 按人}
  more: 另有 {count} 项
  no_chapter: 其他
  unknown: 想看到金额，请管理员设置 INKROOM_MODEL__PRICE（语义检索是 INKROOM_EMBEDDINGS__PRICE）。
  rehearsal: 演练模型不花钱。
  estimated: 有 {count} 次调用没拿到用量，是估算的；以服务商的账单为准。
  of_chapter: 本章累计花费 {money}
  of_chapter_partly: 本章累计花费 {money} 以上，部分价格未知
  embeddings: 其中语义检索 {cost}
step:
  embed: 语义检索
sums:
  which: 这里的金额是花费上限，还是剧情？先问清楚，还没开始。
  how: 也可以重发一遍：是上限就单独写一句“最多20块”，是剧情就加一句“金额是剧情”。
  for_what: 最多花 {cap}，这个上限管什么？选了才生效。
  unused: 这次没有任务要做，{cap} 的上限没用上。
  unpriced: 不知道 {model} 的价格，没法保证不超过 {cap}，所以先没照办。请管理员设置 {setting}，或者改按 token 设上限，比如“最多50万token”。
  token_offer: 按钮上的数，是 {cap} 按高价模型折算的。
  no_embeddings: 向量模型的价格未知，金额上限算不了它，所以只按字词检索。管理员可设置 INKROOM_EMBEDDINGS__PRICE。
quote:
  no_cap: 这次没有单独设花费上限。
  by_recent: 写 {chapters} 章预计 {cost}，按最近 {basis} 章估算。
  by_usual: "写 {chapters} 章预计 {cost}，按每章三千字粗估。"
  cap: 这一批最多花 {cap}，到了就停。
  cap_short: 这一批最多花 {cap}，可能不够写完，到了就停。
  confirm: "{quote}\n数目不小，先设个上限？"
budget:
  title: 预算
  none: 这本书没有设上限。
  gauge:
    run: 这一批上限 {cap}，已用 {spent}
    day: 每天上限 {cap}，今天已用 {spent}
    book: 全书上限 {cap}，已用 {spent}
  operators: 管理员给所有书设的总上限是每天 {cap}。
  assumed: 有模型价格未知，暂按每百万 token 输入 {read}、输出 {written} 从高折算，不是实际花费。管理员可设置 INKROOM_MODEL__PRICE。
  how: 每天：/预算 20；全书：/预算 全书 500；按 token：/预算 50万token；停止花钱：/预算 0；不限：/预算 不限
  set: 上限设好了。
  lifted: 这项上限取消了。
  frozen: 已停止花钱：手头这一步做完就不再调用模型，写作、问答和闲聊都会停下。斜杠命令和“继续”“看第3章”这类常用说法照常可用。要恢复，请编辑设一个新的上限。
  resumed: 等预算的任务已接着做。
  still_stopped: “{task}”还停着：{why}
capped:
  title: 预算不够，先停下了：{task}
  need: 下一步要先预留 {need}，实际用多少算多少。
  kept: 能用的结果都留着，继续时不会再付一次。
  commands_work: 这句话需要模型，所以没有处理。斜杠命令和常用说法照常可用，见 /帮助。
  wakes: 不调也行，{when} 会自动继续。
models:
  title: 这本书用的模型
  role: {planning: 构思, drafting: 写作, review: 审校, extraction: 记忆, conversation: 对话}
  role_has: "{role}：{model}"
  which: "{role}用哪个模型？"
  current: "{model}（当前）"
  changed: 换好了，从下一个步骤起生效。
  price: 每百万 token 输入 {read}、输出 {written}
  peak_price: 每百万 token 输入 {read}、输出 {written}，高峰时段 ×{factor}
  unknown_price: 价格未知
  fallbacks: 出故障时改用：{models}
  only_one: 管理员加一行 INKROOM_MODEL__LIGHT_NAME，审校、记忆和对话就会交给更便宜的模型。
  fell_back:
    outage: 原定的模型暂时用不了，改由 {model} 完成：{steps}。
    quota: 原定模型的额度已经用完，改由 {model} 完成：{steps}。请管理员到服务商的控制台查看限额。
    balance: 原定模型的账户余额不足，改由 {model} 完成：{steps}。请管理员充值。
  at_fault: "{sentence}\n出问题的模型是 {model}，它的设置以 {group} 开头。"
problem:
  cap_zero: 预算是 0，不会调用模型。要恢复，请编辑发“/预算”加金额。
  cap_run: 这一批的预算用到头了，剩下的不够做下一步。要接着写，请编辑调高：/预算 本批 金额。
  cap_day: 今天的预算用到头了，剩下的不够做下一步。要接着做，请编辑调高：/预算 金额。
  cap_book: 全书的预算用到头了，剩下的不够做下一步。要接着做，请编辑调高：/预算 全书 金额。
  cap_operator: 管理员设的每日总预算用到头了。管理员可调高 INKROOM_MONEY__DAILY_CAP 或 INKROOM_MONEY__DAILY_TOKENS，重启后说“继续”。
  cap_unpriced: 不知道 {unpriced} 的价格，按金额设的上限守不住，所以没有调用它。请管理员设置它的价格（如 INKROOM_MODEL__PRICE），或者把上限改成 token 数。
  no_batch: 现在没有在连写。开写时就能设上限：/写 4-8 最多20块。
  no_such_model: 没有“{name}”这个模型。可选的有：{offered}。
button:
  cost_today: 今天花费
  cost_week: 本周花费
  cost_all: 全书花费
  budget: 预算
  models: 模型
  change_model: 更换
  use_model: 用这个
  usual_models: 恢复默认
  as_cap: 上限 {cap}
  as_story: 是剧情
  cap_in_tokens: 最多 {cap}
  cap_run: 正在写的这批
  cap_next: 写下一章
  cap_day: 每天
  cap_book: 全书
  lift_cap: 取消上限
  raise_cap: 调到 {cap}
  schedule_capped: 定时，最多 {cap}
  write_capped: 开写，最多 {cap}
command:
  cost: /cost（/花费）今天花了多少，按章节、步骤、模型和人分列。/cost 本周、/cost 全书、/cost 12；报价：/cost 接下来5章
  budget: /budget 20（/预算）设花费上限。只写金额是每天的，另有 /budget 全书 500、/budget 本批 30、/budget 50万token、/budget 不限；/budget 0 停止花钱
  model: /model（/模型）查看或更换各环节的模型。所有者可更换：/model 审校 模型名；/model 默认
