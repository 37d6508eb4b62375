scan:
  description: 在聊天里和大家一起写书
  how:
    feishu: 请用飞书或 Lark 扫码并确认。应用会自动建好，权限和事件一并配齐。
    wecom_bot: 请用企业微信扫码并确认，智能机器人会自动建好。二维码不要给别人看。
    mend: 请应用的所有者用飞书或 Lark 扫码并确认，补上缺少的权限。
  narrow: "窗口太窄，二维码错行了。请把窗口拉宽到 {columns} 列，或把字号调小。"
  link: "也可以打开这个链接：\n{link}"
  waiting: "等待扫码，{minutes} 分钟内有效。按 Ctrl-C 退出。"
  created: 机器人建好了，凭证已保存。
  greeting: 你好，我是 Inkroom。服务启动后，跟我说说你想写的故事，或者发 /帮助。
  greeted: 它给你发了一条消息，直接在那里回复就行。
  not_greeted: 请在聊天软件里找到机器人，发送 /帮助。找不到的话，可能还在等管理员审核。
  not_admitted: "目前只有名单里的人能用。如果机器人不让你用，把它给出的 ID 加进 {name}。"
  failed:
    denied: 手机上拒绝了授权，设置没有改动。可以重新扫码，或运行 inkroom setup 手动填写凭证。
    expired: 二维码已过期，设置没有改动。请重新获取后再扫。
    cancelled: 已取消扫码。
    unreachable: 平台没有正常应答。请检查本机的网络和代理，再试一次。
    unsupported: 平台暂不支持扫码创建。请到它的后台创建机器人，再运行 inkroom setup 填写凭证。
    refused: "平台拒绝了这次扫码（{code}）。可以再试一次，或运行 inkroom setup 手动填写凭证。"
    connected: 这个平台已经接入了。要换一个机器人，请运行 inkroom setup。
  mend:
    nothing: 没有缺少的飞书权限，不用扫码。
    unknown: 查不到应用的权限，请先解决下面没通过的项。
    other_app: "扫码授权的是另一个应用，设置没有改动。请让 {app} 的所有者来扫。"
    new_secret: 飞书换发了 App Secret，已存入 inkroom.toml。环境变量或 .env 里如果还有旧的，请删掉，再重启服务。
    done: 已确认。如果下面仍提示缺少权限，可能还在等管理员审核。
