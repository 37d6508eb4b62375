# In English the loader's own words are shown, which end with the setting's description in config/settings.py.
setting:
  wrong: "{name}（{place}）的值不对。{expected}"
  missing: "缺少 {name}，同组的其他设置要用到它。{expected}"
  misspelt: "没有 {name}（{place}）这项设置，是不是想写 {meant}？"
  expected:
    home: 应填数据目录的完整路径。
    host: 应填要监听的地址，如 127.0.0.1。
    port: 应填 0 到 65535 之间的端口号。
    public_url: 应填以 https:// 或 http:// 开头的网址。
    access_token: 工作台的口令至少要 16 位；不设则自动生成。
    database_url: 应以 postgresql:// 开头，密码里的特殊字符要做百分号编码；不设则使用 SQLite。
    redis_url: 应写成 redis://主机:6379/0；不设则使用内置队列。
    workers: 应填 0 到 512 之间的整数。
    lease_seconds: 应填不小于 1 的秒数。
    drain_seconds: 应填不小于 0 的秒数。
    language: 应填 zh 或 en。
    time_zone: 应填时区名，如 Asia/Shanghai。
    context_tokens: 应填不小于 1000 的整数。
    dream_idle_minutes: 应填分钟数，0 表示关闭。
    access__people: 应填用户 ID，多个用逗号隔开。
    access__chats: 应填群的 ID，多个用逗号隔开。
    access__external_groups: 应填 true 或 false。
    git_mirror: 应填一个目录的完整路径。
    keep_days: 应填不小于 1 的天数。
    limits__messages_per_minute: 应填每人每分钟的消息条数，0 表示不限。
    limits__waiting_chapters: 应填每人最多排队的章数，0 表示不限。
    limits__waiting_tasks: 应填每人最多排队的任务数，0 表示不限。
    log__format: 应填 text 或 json。
    log__level: 应填 debug、info、warning 或 error。
    money__daily_cap: 应填不小于 0 的金额，只写数字。
    money__daily_tokens: 应填不小于 0 的整数。
    money__unknown_price: 应填每百万 token 的输入价和输出价，如 10,40。
    money__confirm_above: 应填不小于 0 的金额，只写数字。
    routing__planning: 应填一个已配置模型的标签或名称，如 main 或 light。
    routing__drafting: 应填一个已配置模型的标签或名称，如 main 或 light。
    routing__review: 应填一个已配置模型的标签或名称，如 main 或 light。
    routing__extraction: 应填一个已配置模型的标签或名称，如 main 或 light。
    routing__conversation: 应填一个已配置模型的标签或名称，如 main 或 light。
    routing__fallback: 应填已配置模型的标签或名称，多个用逗号隔开。
    model__light_name: 应填同一服务商的一个便宜模型的名称。
    model__price: 应填每百万 token 的输入价、输出价和缓存命中价，如 4.5,13.5,0.15。
    model__light_price: 应填每百万 token 的输入价、输出价和缓存命中价，如 1,4,0.02。
    model__peak_factor: 应填高峰时段的价格倍数，如 2；1 表示不涨价。
    model__peak_hours: 应填周一到周五的高峰钟点，如 9-12,14-18。
    model__concurrency: 应填不小于 1 的整数。
    model__calls_per_minute: 应填不小于 1 的整数。
    model__tokens_per_minute: 应填不小于 1 的整数。
    money__currency: 应填三个字母的货币代码，如 CNY 或 USD。
    model__base_url: 应填兼容 OpenAI 的接口地址，以 https:// 或 http:// 开头。运行 inkroom setup 可以逐项填写。
    model__name: 应填模型名称，照服务商的写法。
    model__provider: 运行 inkroom setup 可以从列表里选。
    model__window: 应填不小于 2048 的整数。
    model__deadline_seconds: 应填大于 0 的秒数。
    model__rehearsal_seconds: 应填秒数，可以是 0。
    transcription__base_url: 应填语音转写模型的接口地址，以 https:// 或 http:// 开头。
    transcription__name: 应填语音转写模型的名称。
    embeddings__base_url: 应填向量模型的接口地址，以 https:// 或 http:// 开头。
    embeddings__name: 应填向量模型的名称。
    feishu__app_id: 它在开发者后台的“凭证与基础信息”页。
    feishu__app_secret: 它在开发者后台的“凭证与基础信息”页。
    feishu__transport: 应填 webhook，或表示长连接的 socket。
    feishu__encrypt_key: 它在“事件与回调 → 加密策略”里。用长连接的话，把 INKROOM_FEISHU__TRANSPORT 设为 socket 即可。
    feishu__verification_token: 它在“事件与回调 → 加密策略”里。
    feishu__base_url: 飞书是 https://open.feishu.cn ，Lark 是 https://open.larksuite.com 。
    feishu__monthly_calls: 应填每月可用的调用次数，0 表示不限。
    wecom__corp_id: 企业 ID 在管理后台的“我的企业”页。
    wecom__agent_id: AgentId 是一串数字，在应用详情页。
    wecom__secret: 它在应用详情页。
    wecom__token: 它在应用的“接收消息”页。
    wecom__aes_key: EncodingAESKey 在应用的“接收消息”页，是 43 位字母和数字。
    wecom__base_url: 应填以 /cgi-bin/ 结尾的网址。
    wecom__cards: 应填 true 或 false。
    wecom_bot__id: Bot ID 在智能机器人的长连接设置里。
    wecom_bot__secret: Secret 就在 Bot ID 旁边。
    wecom_bot__url: 应填以 wss:// 开头的地址。
