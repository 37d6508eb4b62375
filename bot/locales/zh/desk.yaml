platform: {feishu: 飞书, wecom: 企业微信, wecom_bot: 企业微信, local: 本机}
chat:
  private: "{name}的{platform}私聊"
  group: "{platform}群“{name}”"
  unnamed: "一个{platform}群{name}"
person:
  accepting: "{name}（采纳{proposer}的建议）"
book:
  found: 已为你打开{book}。要换书，发 /书架。
  lost: 你已不是{book}的成员，不能再看这本书，刚才那条也没有执行。想重新加入，请找书的所有者。
  lapsed: 你是通过企业微信群加入{book}的，已有 {hours} 小时没在群里找过我，这本书先合上了，刚才那条也没有执行。到群里 @我说句话，再回来发 /书架，就能接着用。
barred:
  external: 这是外部群，我默认不在外部群里工作。确有需要，请管理员设置 INKROOM_ACCESS__EXTERNAL_GROUPS=true。
  maybe_external: 我查不到这个群里有没有公司以外的人，所以刚才那条没有执行。请稍后再试，私聊照常。如果一直这样，请管理员给应用开通 im:chat:readonly 权限；不介意外部群的话，也可以设置 INKROOM_ACCESS__EXTERNAL_GROUPS=true。
  held: 暂时查不到这个群里有没有公司以外的人，要发的消息先留着，查清后自动补发，私聊照常。如果一直这样，请管理员运行 inkroom doctor。
  stranger: 企业微信不告诉我群里谁是公司以外的人，所以刚才那条没有执行。请先私聊我一句话（只需一次），再回群里找我。搜不到我的话，请管理员把你加进可见范围。
  chat: 管理员还没有在这里开放 Inkroom。请把这个会话 ID 交给管理员，加进 INKROOM_ACCESS__CHATS：{chat}
  person: 管理员还没有为你开通 Inkroom。请把你的 ID 交给管理员，加进 INKROOM_ACCESS__PEOPLE：{person}
withheld:
  info: 这条消息可能涉及正文还没写到的内容，这里可能有读者，就不直接发了。
  success: 办好了。详情可能涉及正文还没写到的内容，这里可能有读者，就不直接发了。
  warning: 有件事要请作者看一下。详情可能涉及正文还没写到的内容，这里可能有读者，就不直接发了。
  error: 没有做成。详情可能涉及正文还没写到的内容，这里可能有读者，就不直接发了。
  sent: 已私聊发给{name}。
  unvouched: 企业微信不告诉我群里有谁。都是自己人的话，所有者发“/权限 新成员 作者”，以后就直接发在群里。
member:
  title: "{book}的成员"
  newcomers: 群里的人第一次找我时，默认是{role}。
  hint: 所有者可以改，如：/权限 @名字 编辑；/权限 新成员 读者
  newcomers_set: 以后新来的成员是{role}，现有成员不变。
  reader_here: 群里有读者，以后群里只显示正文已经写出的内容。其余的，作者点“私聊发我”就能看到。
  newcomers_trusted: 以后新来的成员是{role}。这本书的企业微信群里，所有人都按自己人对待，秘密也会发到群里。想重新隐去，发“/权限 新成员 读者”。
  unreported: 企业微信不告诉我群里有谁，所以群里默认不显示秘密；都是自己人的话，所有者可以发“/权限 新成员 作者”。从本群得到的权限，在私聊和工作台里 {hours} 小时内有效，在群里 @我一次就重新计时。
  removed: 已移出
  insider: 自己人（只能提建议）
  named: 好，以后叫你{name}。
  now:
    owner: "{name}现在是所有者：可以管理成员、归档或删除这本书。"
    editor: "{name}现在是编辑：能写能改，还能通过章节、处理建议。"
    writer: "{name}现在是作者：能写能改。"
    reader: "{name}现在是读者：能看、能批注，改动会作为建议交给编辑。"
    insider: "{name}算自己人：仍然只能提建议，但群里的大纲和秘密不再避开。想改回去，发“/权限 @名字 读者”。"
    none: "{name}已移出这本书，所有者重新给权限才能回来。只要人还在群里，群里就不显示秘密。"
    left: "{name}已移出这本书，也不再算作群里的读者。"
  words:
    owner: 所有者|主人|负责人
    editor: 编辑|能审稿|来审稿|可以审稿|负责审稿|审稿
    writer: 作者|写手|能写|可以写
    reader: 读者|只能提建议|只能提意见|只许提建议|只许提意见|只提建议|只提意见|只能看不能改|只能看|只读
    insider: 自己人
    none: 移除|移出
    left: 已退群|退群了|已经退群了
    newcomers: 新成员|新人|默认
proposal:
  title: "{name}的建议 P{number}"
  waits: 编辑采纳后才生效。
  sent: 你在这本书里是{role}，这项改动已作为建议 P{number} 交给编辑，有结果我告诉你。
  now: "{entry} 现在是：{text}"
  quoted: 引用：{text}
  file: 附件：{name}
  list: 待处理的建议
  none: 没有待处理的建议。
  accepted: "{name}采纳了{proposer}的建议 P{number}。"
  declined: "{name}没有采纳{proposer}的建议 P{number}。"
  status: {accepted: 采纳, declined: 驳回}
approval:
  "on": 已开启审批：从现在起写成或改动的章节，要编辑通过后才接着写下一章。
  "off": 已关闭审批。
  is_off: 这本书没有开启审批。所有者可以发“/审批 开启”。
  awaited: 等编辑通过。有意见可以说“批注：……”。
  by: "{name}已通过 · {when}"
  done: 已通过{name}第{version}版。之后再有改动，需要重新通过。
  already: "{name}第{version}版已经通过了。"
  changed: "{name}后来改过，现在是第{version}版，不是第{seen}版，所以还没有通过。请先看看改了什么。"
  renamed: 改动过的章节要由编辑重新通过，才能发布。
  change_done: 已通过 C{number} 对{names}的改动。
  others: "{names}还有别的内容没通过，要逐章看。"
  holds_up: 第{chapter}章还没有通过。编辑通过后，我就接着写第{next}章。
  goes_on: 接着写第{chapter}章。
  list: 等待通过的章节
  none: 没有等待通过的章节。
comment:
  added: 已给{name}记下批注 N{number}。
  title: "{name}的批注"
  none: 没有待处理的批注。
  elsewhere: "{names}也有批注。"
  hint: 不想照改的先删掉：/删批注 N{number}
  applying: 正按 {count} 条批注修改{name}，只动相关的段落。
  left: 一次改不了这么多，还有 {count} 条留到下一次。
  dropped: 已删去批注 N{number}。
link:
  title: 关联
  about: "关联账号：让我知道飞书和企业微信里的都是你，两边是同样的书、同样的权限。\n关联会话：让另一个群或另一个人也能用这本书。"
  code_title: 关联码
  code_me: 用你的另一个账号私聊我，发下面这一行：
  code_book: 在要使用{book}的群里 @我（或请对方私聊我），发下面这一行：
  code_note: "{minutes} 分钟内有效，只能用一次。用过之后，还要你回到这里确认。"
  sent_privately: 关联码已私聊发给你。
  claimed: 关联码没错。请在 {minutes} 分钟内，到收到关联码的那个私聊里确认。
  not_in_group: 关联账号的码只能在私聊里用。这个码已经发到群里，所以作废了，请重新发 /关联账号。
  confirm_title: 请确认关联
  confirm_me: "{platform}账号“{name}”（{id}）用了你的关联码。确认后，这个账号就是你，能用你所有的书。不是你本人，请拒绝。"
  is_it_you: "{platform}账号“{name}”是你本人吗？确认后两个账号算同一个人，它能用你所有的书。这不是加入某本书的邀请：码如果是别人给的，请拒绝。"
  confirm_book: "{platform}账号“{name}”（{id}）在{chat}里用了你的关联码。确认后，那里的人会以{role}的身份加入{book}。"
  united: 两个账号已关联，两边是同样的书、同样的权限。
  joined: 这里已关联{book}，你是{role}。
  linked: "{chat}已关联{book}。要收回，在这本书里发 /解除关联。"
  refused: 对方没有确认，这次没有关联。
  cancelled: 已拒绝，这个关联码作废了。
  chats: 在用这本书的会话
  no_chats: 除了你自己的私聊，没有别的会话在用这本书。
  closed: "{chat}已不再关联{book}，那里成员的权限也一并收回。书还在它的所有者那里。"
  detached: 这个账号已解除关联。书和历史记录留在另一个账号名下。
archive:
  done: "{book}已归档：还能读、能导出，但不能再改。"
  stopped: 没做完的 {count} 个任务已取消，取消归档后可以用“/重试”接着做。
  restored: "{book}已取消归档，可以接着写了。"
  read_only: "{book}已归档，不能改动。要接着写，请所有者先取消归档。"
  mark: 已归档 · {note}
purge:
  title: 彻底删除，无法撤销
  archive_first: 只有已归档的书才能彻底删除。请先归档{book}。
  warning: "{book}的 {chapters} 章正文、所有旧版、记忆和历史，会从数据库、自动备份和 git 镜像里删除；我建的飞书文档会移入应用的回收站。建议先导出一份。"
  beyond_reach: "这些我删不到：\n· 已经发到聊天里的消息和文件，以及别人另存的副本\n· 飞书回收站里的内容，以及旧版 Inkroom 建的文档\n· 管理员自己做的备份、镜像的克隆、数据库服务器的日志\n· 模型服务商留存的内容"
  how: "确定要删，请亲手发送：\n/彻底删除 {title}"
  done: "{book}已彻底删除，各处的副本正在后台清除。"
step:
  approval: 等待通过
reason:
  approve_change: 通过 C{number} 的改动
  approve: 通过第{chapter}章第{version}版
button:
  private: 私聊发我
  books: 书架
  members: 成员
  has_left: 已经退群了
  insider: 是自己人，不用避开
  accept_proposal: 采纳建议
  decline_proposal: 不采纳
  approve: 通过
  approve_renaming: 通过这次改名
  approve_version: 通过第{version}版
  comments: 看{count}条批注
  apply_comments: 按批注修改
  drop_comment: 删去
  link_me: 关联账号
  link_book: 关联会话
  link_confirm: 确认关联
  link_cancel: 拒绝
  unlink: 解除
  archive: 归档
  unarchive: 取消归档
  export_folder: 导出全部资料
problem:
  last_owner: 一本书至少要有一位所有者。请先把别人设为所有者：/权限 @名字 所有者
  newcomers_role: 新成员只能是读者、作者或编辑。比如：/权限 新成员 读者
  operator_role: 管理员在每本书里都是所有者，这个改不了。
  no_such_person: 这本书的成员里没有“{name}”。请对方先在群里 @我说句话，或发“/成员”看名单。
  ambiguous_person: 有不止一位成员叫“{name}”。请发 /成员，改用名单上的编号，如：/权限 U7 编辑
  name_too_long: 名字最多 {limit} 个字，请换个短一点的。
  name_is_a_members: 这本书里已经有人叫“{name}”了，请换一个。
  for_writers: 这是写作后台的内容，读者看不到。正文和从正文里记下的事，可以发 /目录、/记忆 或 /问。
  copy_before_readers: 群里有那本书的读者，在这里照搬，他们就能看到它的设定。请私聊我再发一次。
  nothing_withheld: 这条消息已经找不到了。请私聊我，再发一次原来的指令。
  no_chat_for_withheld: 我还没和你私聊过。请先私聊我说句话，再回来点一次。
  cannot_show: "{entry} 还在保密，或者属于还没写到的章节或分卷，不能给读者看。"
  cannot_hide: "{entry} 出自正文，读者本来就看得到。要藏起来，请发：/秘密 {entry} 揭晓的章号"
  too_many_proposals: 你已有 {limit} 条建议在等编辑处理，这一条没有记下。等处理掉一些再发吧。
  proposal_needs_whole_text: 建议换稿，要一次带上全文：引用稿子的文件，或把全文接在“/替换 {chapter}”后面。只想改几句，请用 /修改。
  proposal_outdated: 建议 P{number} 提出之后，它针对的章节或记忆有了变动，所以没有执行。请驳回它；仍要这样改，就自己发一次。
  speak_first: 光点按钮，我确认不了你还在群里，所以没有执行。请先在群里 @我说句话，再点一次。
  removed_from_book: 成员 U{number} 已被移出这本书，这条没有执行。要恢复，请所有者发“/权限 U{number} 读者”。
  no_such_proposal: 没有 P{number} 这条建议。发“/建议”看待处理的。
  proposal_decided: 建议 P{number} 已由{name}{outcome}。发“/建议”看其余的。
  approval_awaited: 上一章还没有通过。发“/通过”查看。
  too_many_comments: 这一章已有 {limit} 条批注没处理，这一条没有记下。请先按批注修改，或删去一些。
  no_comments: 这一章没有待处理的批注，可能已经在改了。发“/任务”看看。
  no_such_comment: 没有 N{number} 这条待处理的批注。发“/看批注”看看。
  bad_code: 这个关联码不对，或者已经用过、过期了（{minutes} 分钟内有效）。请回到原处发 /关联，重新要一个。
  nothing_to_link: 这里没有等你确认的关联。要在收到关联码的私聊里、{minutes} 分钟之内确认；过期了就重新发 /关联。
  no_private_chat: 关联码只能私下给你。请先私聊我说句话，再回来发一次。
  only_in_private: 这件事请私聊我来做。
  has_book_already: 这里已经有那本书了，不用再关联。发“/书架”切换过去。
  already_linked: 这就是你自己的账号。请换到另一个平台上，私聊我发这个码。
  same_platform: 同一个平台上的两个账号不能关联成一个人。想一起写，请用“/关联会话”。
  not_linked: 这个账号没有关联别的账号。要关联，发 /关联账号。
  unlink_there: 请用要解除的那个账号私聊我，发 /解除账号关联。
  not_archived: "{book}没有归档。要找归档的书，发“/书架”切换过去。"
  switch_first: 这个指令只作用于当前的{book}。要处理“{name}”，请先发 /切换 {name}。
command:
  private: /private 12（/私发）把群里因为有读者而没显示的一条消息私聊发给你
  members: /members（/成员）看这本书有谁、各是什么角色
  role: /role @名字 编辑（/权限）设定角色：所有者、编辑、作者、读者、自己人（只能提建议，但群里不避开），或移除、已退群。/role 新成员 读者 改默认角色
  callme: /callme 名字（/叫我）改你在卡片和历史里的名字
  comment: /comment 3 意见（/批注）给一章留批注，先不改稿；可以引用一段
  comments: /comments 3（/看批注）看一章的批注
  comments_apply: /comments apply 3（/按批注改）把一章的批注合起来改一次
  comments_drop: /comments drop N2（/删批注）删去一条批注
  proposals: /proposals（/建议）看读者提的、待处理的建议
  proposal_accept: /proposal accept P1（/采纳建议）照这条建议执行
  proposal_decline: /proposal decline P1 理由（/不采纳建议）驳回一条建议
  approve: /approve 3（/通过）通过一章；/approve C12 通过一次改动；不带章号看哪些在等
  approval: /approval on 或 off（/审批）每章是否要编辑通过才往下写
  link: /link 关联码（/关联）使用关联码
  link_me: /link me（/关联账号）关联你的飞书和企业微信账号
  link_book: /link book（/关联会话）让另一个群或另一个人也用这本书
  link_confirm: /link confirm（/确认关联）确认刚用过的关联码
  link_cancel: /link cancel（/拒绝关联）拒绝刚用过的关联码
  unlink: /unlink（/解除关联）不再让某个会话用这本书
  unlink_me: /unlink me（/解除账号关联）把这个账号分出去
  archive: /archive（/归档）收起这本书，只能读不能改
  unarchive: /unarchive（/取消归档）让归档的书恢复可写
  purge: /purge（/彻底删除）永久删除已归档的书
