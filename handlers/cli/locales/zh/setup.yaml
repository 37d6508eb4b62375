setup:
  colon: "："
  which_language: "语言 / Language"
  number: "序号"
  not_a_choice: "请输入 1 到 {count} 之间的序号。"
  yes_or_no: "请输入 y 或 n。"
  or_clear: "{value}；输入 {clear} 清空"
  welcome: "接下来设置两样：模型和聊天平台。每样都会先测试，再保存到 {path}\n直接回车就用方括号里的值。粘贴密钥时屏幕上不显示。随时可以按 Ctrl-C 退出。"
  broken_lines: "这个文件的第 {numbers} 行格式不对，会改成注释保留。"
  which_model: "用哪家的模型写书？"
  key_optional: "这个服务不需要密钥的话，直接回车。"
  models_listed: "它提供这些模型，输入序号或名称都行。"
  some_models_listed: "它提供 {count} 个模型，下面是前几个。可以输入序号，也可以直接输入任一模型的名称。"
  which_platform: "大家在哪里和机器人聊？还没建机器人的话，选 8 或 9 扫码最快。"
  platform:
    feishu: 飞书，长连接（不需要公网地址）
    feishu-webhook: 飞书，Webhook 回调
    lark: Lark（飞书国际版），长连接（不需要公网地址）
    lark-webhook: Lark（飞书国际版），Webhook 回调
    wecom-bot: 企业微信智能机器人（不需要公网地址，可以进群）
    wecom-app: 企业微信自建应用（需要公网地址和固定 IP）
    none: 暂不接入，先在网页上聊
    feishu-scan: 用飞书或 Lark 扫码，自动创建应用
    wecom-scan: 用企业微信扫码，自动创建智能机器人
  where:
    feishu: "请到 {console} 创建企业自建应用，并添加“机器人”能力。App ID 和 App Secret 在“凭证与基础信息”页。"
    wecom_bot: "请在企业微信里创建智能机器人，选“API 模式”和“长连接”，页面上会给出 Bot ID 和 Secret。"
    wecom: "请在企业微信管理后台的“应用管理”里创建应用。企业 ID 在“我的企业”页，AgentId 和 Secret 在应用详情页。"
  ask:
    model__base_url: 接口地址
    model__api_key: API 密钥
    model__name: 模型名称（照服务商的写法）
    model__window: 上下文窗口（token 数）
    feishu__app_id: App ID
    feishu__app_secret: App Secret
    feishu__verification_token: Verification Token（在“事件与回调 → 加密策略”里）
    feishu__encrypt_key: Encrypt Key（留空则自动生成）
    feishu__base_url: 开放平台地址（走代理或私有化部署才需要改）
    wecom_bot__id: Bot ID
    wecom_bot__secret: Secret
    wecom_bot__url: 长连接地址（私有化部署才需要改）
    wecom__corp_id: 企业 ID
    wecom__agent_id: AgentId
    wecom__secret: Secret
    wecom__token: 接收消息的 Token（留空则自动生成）
    wecom__aes_key: EncodingAESKey（留空则自动生成）
    wecom__base_url: 企业微信接口地址（走代理或私有化部署才需要改）
    public_url: 本服务的公网地址，如 https://bot.example.com
  wrong:
    empty: "这一项必须填。"
    masked: "这是控制台里打了码的样子。请点它的复制按钮，或重新创建一个。"
    stray: "里面夹着空格或多余的字符。请只粘贴这一项的值。"
    address: "这不像网址，应写成 https://主机/路径。"
    wecom_bot__url: "这个地址应以 wss:// 开头。"
    model__window: "请填一个不小于 2048 的整数。"
    wecom__agent_id: "AgentId 是一串数字，如 1000002。"
    wecom__aes_key: "EncodingAESKey 应当正好是 43 位字母和数字。"
  got: "  已收到 {value}（共 {count} 位）。"
  generated: "  已生成，最后会显示出来，供你填到平台后台。"
  testing: "正在测试……"
  console_later: "凭证没有问题。剩下的若是平台后台的配置（新建的应用都是这样），先保存就好，随后会列出步骤。"
  what_now: "测试没通过，怎么办？"
  then:
    again: 再试一次（不用改的项直接回车）
    keep: 先这样保存，问题稍后处理
    skip: 跳过，保持原样
  saved: "已保存。"
  overridden: "! {name} 在“{place}”里也有设置，而且优先于这个文件。请把那里的删掉，否则刚才填的不会生效。"
  disconnect: "之前已经接入了{platform}，要删掉它的设置吗？（y/n）"
  replace: "这个平台已经接入了一个机器人，新建的不会带上它的会话。要换掉吗？（y/n）"
  left: "已退出，保存过的内容都还在。再运行 inkroom setup 可以接着设置。"
  cannot_save: "设置无法保存。{fault}"
  done: "设置已保存在 {path}，只有你自己能读。接下来："
  still_wrong: "✗ 请先改正这一处，否则无法启动：{fault}"
  your_address: "https://你的域名"
  as_given: "（与设置里的一致）"
  go_on: "开始测试吗？（y/n）"
  next:
    eval: "测一测这个模型能胜任哪些活（会先报价）：\n{inkroom} eval"
    start: "启动机器人，并让它一直运行：\n{inkroom} serve"
    restart: "正在运行的服务用的还是旧设置。请先停掉它，再重新启动：\n{inkroom} serve"
    picked_up: "正在运行的服务马上就会连上它，不用重启。"
    page: "用浏览器打开它给出的工作台地址，发送 /帮助。"
    feishu_scopes: "在开发者后台的“权限管理”里，批量导入指南中列出的权限。"
    feishu_key: "在“事件与回调 → 加密策略”里，把 Encrypt Key 设为：\n{encrypt_key}"
    by_socket: "选择长连接"
    by_webhook: "填入请求地址 {url} "
    feishu_events: "在“事件配置”里{how}并保存，添加 im.message.receive_v1 和指南中的其他事件。"
    feishu_callbacks: "在“回调配置”里同样{how}并保存，添加 card.action.trigger。漏了这一步，点按钮会报 200340。"
    feishu_publish: "创建版本并发布，然后在聊天里找到机器人，发送 /帮助。"
    wecom_bot: "在企业微信里把作者们加入机器人的可见范围并保存，然后打开它的聊天，发送 /帮助。"
    wecom_callback: "在应用详情页的“接收消息 → 设置 API 接收”里填入以下三项并保存：\nURL             {url}\nToken           {token}\nEncodingAESKey  {aes_key}"
    wecom_ip: "把本机的出口 IP 加入应用的“企业可信IP”。漏了这一步，回复会报 60020。"
    wecom_hello: "把作者们加入应用的可见范围，然后在企业微信里打开它，发送 /帮助。"
    guide: "每一步的详细做法见指南：{guide}"
    doctor: "遇到问题就运行：\n{inkroom} doctor"
  guide:
    feishu: docs/feishu.zh.md
    wecom: docs/wecom.zh.md
    wecom_bot: docs/wecom.zh.md
    feishu-scan: docs/feishu.zh.md
    wecom-scan: docs/wecom.zh.md
