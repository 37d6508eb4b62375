title: 【{title}】
choose: 接下来
selection: 操作对象
command: ▸ {label}：{command}
example: ▸ {label}：如 {command}
full_text: （全文见附件）
untitled_file: 文稿
greeting: 我是 Inkroom，陪你写长篇，记住写过的每件事。说声“你好”，我们就开始。
tapped: 已点：{label}
received: 已收到
again: 再点一次
not_stored: 我要停机了，刚才的消息没能存下。恢复后如果还没有回复，请再发一次。
stream: {elapsed: "已用时 {minutes}:{seconds:02}", goes_on: 还在继续，之后的进展和结果会另发消息。, below: 回复见下。}
verbatim: "{text}"
refused: 企业微信拒绝了请求（错误码 {code}）。{step}
no_token: 拿不到 access_token。{refusal}改好后请重启 Inkroom，否则它每小时才重试一次。
fix:
  not_wecom: 应答不是来自企业微信的接口。请检查 INKROOM_WECOM__BASE_URL 和它背后的代理。
  secret: 请对照管理后台的应用页核对 INKROOM_WECOM__SECRET，并确认应用已启用。别拿错的 Secret 反复试，企业微信会封禁本机 IP。
  corp_id: 请对照管理后台“我的企业”里的企业 ID，核对 INKROOM_WECOM__CORP_ID。
  agent_id: 请确认 INKROOM_WECOM__AGENT_ID 和 INKROOM_WECOM__SECRET 出自同一个应用。
  token_lost: 请求里的 access_token 在途中丢了。请检查 INKROOM_WECOM__BASE_URL 和它背后的代理。
  callback: 请在应用的“接收消息”页保存 Inkroom 的 /wecom 地址。
  not_self_built: 这个应用无权调用该接口。INKROOM_WECOM__SECRET 要填自建应用的 Secret。
  disabled: 应用已停用，请到管理后台启用。
  trusted_ip: 请到管理后台，把 {ip} 加入应用的“企业可信IP”，约一分钟后生效。若这一项还不能填，先运行 inkroom serve，在“接收消息”页保存 Inkroom 的 /wecom 地址。
  own_ip: 本机的公网出口 IP
  visible_range: 现在没人看得到这个应用。请到管理后台，把作者们加入它的“可见范围”。
  bot_secret: 请从机器人页面重新复制 INKROOM_WECOM_BOT__ID 和 INKROOM_WECOM_BOT__SECRET，并确认 API 模式选了“长连接”且已保存。
  api_unreachable: 连不上企业微信的接口。请检查网络和代理；若设置过 INKROOM_WECOM__BASE_URL，也请核对。
  socket_unreachable: 连不上企业微信的长连接。请确认网络允许向外建立 WebSocket 连接；若设置过 INKROOM_WECOM_BOT__URL，也请核对。
  wait: 这是暂时的，最多一小时后自行恢复。
  unknown: 请到企业微信的“全局错误码”文档里查这个错误码。
check:
  secret: 企业微信凭证
  app: 企业微信应用
  bot: 企业微信智能机器人
  secret_ok: 企业 ID 和 Secret 无误。
  app_ok: “{name}”已启用，本机 IP 可信。回调地址通不通，给应用发一句 /help 便知。
  bot_ok: Bot ID 和 Secret 无误，长连接已连通。
  bot_in_use: 没有测试：再连一次会把正在运行的服务挤下线。是否在线，请看它的 /healthz。
