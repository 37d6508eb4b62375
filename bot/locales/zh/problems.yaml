problem:
  nothing_referred_to: “{reference}”没有指向对方的任何文字。只能填 {{message}}、{{quoted}}、{{file}}，或带上行号，如 {{message:2-7}}；不要自己抄写。
  too_many_commands: 一次至多 {limit} 条指令。
  passage_not_named: 没说是哪一段。先读这一章，再填段号。
  not_a_query: 这条指令会改动东西，不能用来查看。
  internal_message: 我处理这条消息时出了错，书没有任何改动。请再发一次；还不行的话，请管理员查日志里的第 {number} 条消息。
  internal_task: 我这边出了错。可以重试；还不行的话，请管理员查日志里的任务 {task}。
  keeps_crashing: 这个任务接连几次做到一半就中断了，我先把它停下。请管理员看看服务器，再重试。
  undeliverable: 有一条消息没能发出来，可能被平台拦下了。书里的内容都在：发“/任务”看进度，发“/读 章号 文件”取正文。
  unsupported: 我读不了图片、视频这类消息，请用文字。
  quote_forbidden: 我没有权限读群里被引用的消息。请去掉引用再发一次，要用的内容直接贴过来；书稿可以私聊发给我（发“/导入”看做法）。也可以请管理员为应用开通 im:message.group_msg。
  quote_failed: 没读到被引用的消息，它可能已被撤回。请把内容直接贴过来。
  file_too_large: 这个文件超过了 50 MB，我收不了。请分成几个文件再发。
  file_failed: 文件没有下载下来。请重发一次，或把内容直接贴过来。
  link_unshared: 我还打不开这篇文档。请在文档右上角点“…”→“更多”→“添加文档应用”，把我加上；或把它分享给有我在的群。然后重发链接。
  link_not_theirs: 没能确认你有权复制这篇文档，所以我没有读。请文档所有者把你本人加为协作者（按部门授权的我查不到），允许你复制内容、允许我查看协作者，再发一次链接。你能下载的话，也可以存成 Word 发给我。
  link_scope: 我还没有读文档链接的权限。请管理员为应用开通 {scope} 并发布新版本。也可以先把文档下载为 Word 发给我。
  link_gone: 没找到这篇文档，它可能已被删除，或链接不完整。请重新复制链接。
  link_not_doc: 这个链接不是新版文档。表格、思维笔记、文件夹、旧版文档这类我读不了，请把内容贴进一篇文档，或存成 Word、txt 文件发给我。
  link_empty: 这篇文档里没有正文。请看看是不是发错了链接。
  link_too_large: 文档太长，一次读不下来。请拆成几篇，或下载为 Word 发给我。
  link_too_many: 一次最多读 5 篇文档，请分几次发。
  link_failed: 这篇文档没读出来。请稍后重发链接，或下载为 Word 发给我。
  link_elsewhere: 在这里我打不开飞书文档的链接。请把文档下载为 Word，再把文件发给我（发“/导入”看做法），或把内容直接贴过来。
  file_not_text: 读不了「{name}」。请另存为 txt 或 md 文件，或把内容直接贴过来。
  message_too_long: 内容太长了，一次最多 {limit} 字。请精简或分开发。
  card_before_restore: 管理员用备份恢复过数据，这张卡片是恢复之前发的，可能已经对不上了，所以什么都没改。发“/历史”或“/目录”看看现状，再用新卡片操作。
  foreign_card: 这张卡片属于另一本书，在这里用不了。发“/书架”看这里有哪些书。
  not_allowed: 这件事要由{needed}来做，你在这本书里是{role}。发“/成员”看看该找谁。
  no_such_book: 没有找到“{name}”这本书。发“/书架”看有哪些。
  ambiguous_book: 有几本书都叫“{name}”，请改用编号：{ids}
  title_too_long: 书名最多 {limit} 字。书名和想法之间请空一格，比如：/新书 雾港 守塔人收到一封信
  idea_too_long: 想法有 {length} 字，最多 {limit} 字。先发主干，细节再用“/记住”一条条补。
  instruction_too_long: 这段话有 {length} 字，最多 {limit} 字。请精简后再发。
  statement_too_long: 这一条有 {length} 字，最多 {limit} 字。请拆成几条再发。
  chapter_out_of_range: 章号要在 1 到 {limit} 之间。
  batch_too_large: 一次最多连写 {limit} 章，请分批。
  not_written: 第{chapter}章还没写。
  no_such_version: 第{chapter}章只有 {count} 个版本。
  no_manifest: 第{chapter}章的这一版不是我写的，没有写作依据可看。
  chapter_changed: 任务排上之后，第{chapter}章有过改动，我没有覆盖它。先发“/读 {chapter}”看看，需要的话再发 /重写 {chapter}。
  chapter_published: 第{chapter}章已经发布，我没有动。确实要改，请先发 /取消发布 {chapter}。
  earlier_chapter_missing: 第{chapter}章还没写好，后面的没法接。请先发 /写 {chapter}。
  prompt_too_large: 正文和要求加起来，比模型一次能读的多出约 {over} token。请缩短要求或篇幅，或请管理员换一个窗口更大的模型。
  no_such_task: 这本书没有 {task} 号任务。发“/任务”看任务号。
  nothing_to_cancel: 没有可以取消的任务，可能已经做完了。发“/任务”看看。
  nothing_to_retry: 没有需要重试的任务。发“/写”接着写。
  no_such_entry: 这本书里没有 {entry}。发“/记忆”看编号。
  no_such_entity: 记忆里没有叫“{name}”的。发“/记忆 人物”看有哪些名字。
  no_such_change: 没有 C{number} 这次修改。发“/历史”看编号。
  already_undone: C{number} 已经撤销过了。要改回去，请发 /撤销 C{by}。
  nothing_to_undo: 你还没有可以撤销的修改。要撤销别人的，请先发“/历史”看编号。
  no_conflict: "{entry} 没有等着裁定的矛盾，可能已经处理过了。发“/冲突”看看。"
  never_corrected: "{entry} 没有可以改期的更正。请发：/改记忆 {entry} 从第5章起 新内容"
  timeless_entry: "{entry} 是大纲或摘要，不分先后。直接发 /改记忆 {entry} 新内容 就行。"
  change_too_early: "{entry} 在第{chapter}章之前还不成立，谈不上从那时改变。请换一个靠后的章号，或去掉章号直接更正。"
  not_an_open_thread: "{entry} 不是待回收的伏笔。发“/伏笔”看有哪些。"
  split_main_name: “{name}”是本名，只有别名才能分出去。发“/记忆 {name}”看有哪些别名。
  same_entity: “{one}”和“{other}”已经是同一个了。
  name_taken: “{one}”已经另有所指。如果是同一个，请发 /合并 {one}，{other}
  not_a_name: “{name}”太笼统或太长，不能当名字。请换一个专属的称呼。
  plan_is_secret: 这一章的细纲句句都触及秘密 {entry}，略去之后就没东西可写了。请改细纲，或发“/秘密 {entry}”调整关键词，再重试。
  placeholder: 请把“{word}”换成正确的说法再发。{entry} 没有改动。
  hint_tells: 暗示里有“{word}”，这就把秘密说破了。请换个说法。
  draft_refused: 模型拒绝写这段内容，我没有把它的回答存成正文。请改一改细纲或要求，再重试。
  draft_not_prose: 模型给的不是小说正文，我没有存。请重试；如果这是服务商的通知，请转告管理员。
  draft_loops: 模型卡住了，同样的话反复出现，我没有存。请重试。
  draft_wrong_language: 模型没有用这本书的语言写，我没有存。请重试。
  draft_too_short: 模型只写了个开头，补写也没补上，不成一章，我没有存。请重试。
  model_key: 模型服务不认这个密钥。请管理员检查 INKROOM_MODEL__API_KEY，再重试。
  model_name: 模型服务上没有这个模型。请管理员检查 INKROOM_MODEL__NAME 和 INKROOM_MODEL__BASE_URL，再重试。
  model_balance: 模型账户的余额不足。充值后重试即可。
  model_quota: 这个模型的免费额度或账户里设的用量上限已经用完，等也不会恢复。请管理员到服务商的控制台关掉“免费额度用完即停”“安心体验模式”之类的限制，或调高上限，再重试。
  model_period_limit: 模型账户当天（或本周期）的用量已到上限，现在重试没有用。请等额度重置后再试，或请管理员到服务商的控制台提高限额。
  model_web_page: 模型服务几次返回的都是网页，不是模型的回答，多半是被网关或防火墙拦了。过一会儿再重试；一直这样，请管理员检查网关和 INKROOM_MODEL__BASE_URL。
  model_only_thought: 模型把能给的输出额度全用在了思考上，没有写出回答。请用 /模型 换一个少思考的模型，或请管理员调大模型的窗口，再重试。
  model_busy: 模型服务正在限流，试了几次都没排上。过几分钟再重试。
  model_unreachable: 连不上模型服务，或者它出了故障。过一会儿再重试；一直这样，请管理员检查 INKROOM_MODEL__BASE_URL。
  model_deadline: 模型迟迟没有答完，我不再等了。请重试；模型本来就慢的话，请管理员调大 INKROOM_MODEL__DEADLINE_SECONDS。
  model_broken_off: 模型的回答几次都在中途断掉，残缺的内容我没有用。请重试。
  model_moderation: 内容被模型服务的审核拦下了，原样重试多半还会被拦。请先改掉细纲或记忆里可能敏感的说法，再重试。
  model_overflow: 内容太长，模型一次读不下。请管理员把 INKROOM_MODEL__WINDOW 设为模型的实际窗口，或调小 INKROOM_CONTEXT_TOKENS。自己部署的模型可以调大窗口（Ollama 用 OLLAMA_CONTEXT_LENGTH=32768 重启）。
  model_prompt_cut: 模型服务的窗口太小，它丢掉一部分提示词就作答了，这样会漏看设定，所以这次的回答我没有用。请管理员调大窗口（Ollama 用 OLLAMA_CONTEXT_LENGTH=32768 重启），或把 INKROOM_MODEL__WINDOW 设为实际的窗口，然后重试。
  model_empty: 模型什么也没写。请重试。
  model_cut_off: 模型没写完就到了长度上限，残缺的内容我没有用。请重试，或要求写短一些。
  model_malformed: 模型的回答格式不对，重问一次还是不对。请重试；常常这样的话，需要换一个更强的模型。
  tools_without_end: 模型查来查去，始终没有给出结果，书里什么都没改。请把要求说得具体些，一次只提一件事，或者再试一次。
  model_rejected: 模型服务拒绝了这次请求。请管理员检查模型设置，再重试。
