fix:
  address: 把 INKROOM_FEISHU__BASE_URL 设为 https://open.feishu.cn ；Lark 用 https://open.larksuite.com 。
  domain: 域名不对，应用建在另一个平台上。Lark 应用请把 INKROOM_FEISHU__BASE_URL 设为 https://open.larksuite.com ，飞书应用设为 https://open.feishu.cn 。
  credentials: 到开发者后台的“凭证与基础信息”，核对 INKROOM_FEISHU__APP_ID 和 INKROOM_FEISHU__APP_SECRET；再确认应用已启用，且 INKROOM_FEISHU__BASE_URL 是创建应用的那个平台（飞书或 Lark）。
  disabled: 应用已停用。请管理员启用，再发布一个版本。
  quota: 本月的 API 调用额度已用完，下月 1 日恢复。付费版没有这个限制。
  allow_list: 到开发者后台的“安全设置”，把这台服务器的出口 IP 加进白名单。
  bot: 到开发者后台的“添加应用能力”添加机器人，再发布新版本。
  scope: 到开发者后台的“权限管理”开通 {scope}，再发布新版本。外部群还要打开“对外共享”。
  connections: 这个应用的长连接已满 50 条。请停掉其他使用同一个 App ID 的程序。
  socket: 只有企业自建应用能用长连接。请确认应用类型，并且已经启用；或把 INKROOM_FEISHU__TRANSPORT 设为 webhook。
check:
  subject:
    credentials: 飞书凭证
    domain: 飞书域名
    socket: 飞书长连接
    bot: 飞书机器人
    scopes: 飞书权限
    events: 飞书事件与按钮
  coded: "错误码 {code}。{fix}"
  unreachable: "{address} 没有正常应答。请检查本机的网络、代理和 INKROOM_FEISHU__BASE_URL。"
  busy: 飞书正忙，请过一分钟再试。
  unknown: "没能检查，错误码 {code}。它的含义请查飞书开放平台的错误码文档。"
  credentials: App ID 和 App Secret 无误。
  domain: "应用属于 {address} 。"
  socket: 可以建立长连接。
  bot: "机器人名叫“{name}”。"
  unpublished: 机器人还没生效。请到开发者后台的“版本管理与发布”创建版本并发布，等管理员审核通过。
  scopes: 需要的权限都已开通。
  lacking: "缺少 {scope}，{loss}。"
  grant: "运行 `inkroom doctor --mend`，扫码就能补上；也可以到 {link} 开通，再发布新版本。"
  loss:
    private: 收不到私聊消息
    group: 收不到群里的 @
    send: 机器人无法回复
    download: 读不了书稿和引用的消息
    upload: 发不了文件
    chats: 显示不了成员姓名，察觉不到有人退群；又因为分不清外部群，默认不在群里工作
    unshare: 成员改为读者或被移出后，收不回其飞书文档的编辑权限
    purge: 彻底删除一本书时，删不掉它的飞书文档
    docs: /doc 只能发文件，建不了飞书文档
  by_socket: 在 `inkroom serve` 运行时选“使用长连接”
  by_webhook: 填入 https://你的域名/feishu
  events: 这一项没法从这里检查。如果机器人的会话没有输入框：到“事件与回调”的“事件配置”，{how}，添加 im.message.receive_v1。如果点按钮报错 200340：到旁边的“回调配置”照样设一遍，添加 card.action.trigger。改完都要发布新版本。
