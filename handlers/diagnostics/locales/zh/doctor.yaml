doctor:
  comma: "、"
  subject:
    settings: 设置
    folder: 数据目录
    database: 数据库
    queue: 队列
    model: 模型
    embeddings: 向量模型
    platform: 聊天平台
    feishu: 飞书
    wecom: 企业微信应用
    wecom_bot: 企业微信智能机器人
    address: 公网地址
  provider:
    deepseek: DeepSeek（深度求索）
    qwen: 通义千问（阿里云百炼）
    doubao: 豆包（火山方舟）
    kimi: Kimi（月之暗面）
    glm: 智谱 GLM
    openai: OpenAI
    minimax: MiniMax（稀宇科技）
    gemini: Gemini（谷歌）
    claude: Claude（Anthropic）
    ollama: Ollama（自己部署）
    vllm: vLLM（自己部署）
    llama.cpp: llama.cpp（自己部署）
    generic: 其他兼容 OpenAI 的接口
    rehearsal: 暂不接入，先用演练模式（免费，正文是占位文字）
  summary:
    ok: "一切正常。"
    warning: "没有查出故障。标 ! 的几项请留意。"
    failed: "有 {count} 项没通过。请照标 ✗ 的提示处理，再运行一次 inkroom doctor。"
  eval: "想知道模型能胜任哪些活，可以运行 inkroom eval，它会先报价。"
  not_checked: "暂未检查，请先改好设置。"
  too_slow: "等了 {seconds} 秒仍没有结果。请检查它的地址、网络和代理，再试一次。"
  crashed: "这项检查本身出了错（{kind}）。请核对相关设置；确认无误的话，请向我们反馈。"
  no_platform: "尚未接入，只能在网页上聊天。要接入飞书或企业微信，请运行 inkroom setup。"
  settings:
    environment: 环境变量
    read: "已读取：{sources}"
    defaults: "还没有任何设置，全部用默认值。"
    wrong: "{fault}"
    verbatim: "请照提示改正，或运行 inkroom setup 重新填写：{fault}"
    ignored: "有一处没有生效：{warning}"
    exposed: "{path} 里有密钥，本机其他用户也读得到。请运行：chmod 600 {path}"
  folder:
    writable: "{path} 可以写入。"
    to_be_made: "{path} 会在首次启动时创建。"
    unwritable: "无法写入 {path}（{reason}）。请修改它的权限，或把 INKROOM_HOME 设为一个可写的目录。"
    nearly_full: "{path} 所在的磁盘只剩 {free} MB，请腾出些空间。"
  database:
    current: "{name} 可以读写，表结构是最新的。"
    new: "{name} 会在首次启动时建好。"
    old: "{name} 是旧版本的，下次启动时会自动升级。建议先备份。"
    too_new: "{name} 由更新版本的 Inkroom 写入过。请先升级本机的 Inkroom。"
    unreachable: "连不上 PostgreSQL。请确认它已启动，并核对 INKROOM_DATABASE_URL 里的主机和端口。"
    password: "PostgreSQL 拒绝登录。请核对 INKROOM_DATABASE_URL 里的用户名和密码，并确认 pg_hba.conf 允许本机连接。"
    missing: "PostgreSQL 里没有这个数据库或用户。请先创建（createdb 库名），或改正 INKROOM_DATABASE_URL。"
    forbidden: "这个用户没有写入权限。请把数据库和各表的所有者改成它，或在 INKROOM_DATABASE_URL 里换用所有者的账号。"
    replica: "数据库是只读的。请把 INKROOM_DATABASE_URL 指向主库。"
    damaged: "{path} 已损坏，或者不是数据库文件。请用备份替换；也可以把它移走，从空库开始。"
    locked: "{path} 一直被别的程序锁着，请先关掉那个程序。"
    unwritable: "无法写入 {path}。请确认所在目录存在，且当前用户对目录和文件都有写权限。"
    shared: "别的程序有表或视图依赖 Inkroom 的表，请先把它们去掉。"
    full: "数据库所在的磁盘满了，请腾出空间。"
    bad_url: "INKROOM_DATABASE_URL 应写成 postgresql://主机:5432/库名，用户名和密码写在主机前面；不设则使用 SQLite。"
  queue:
    embedded: "使用内置队列，不需要 Redis。"
    redis: "Redis 连接正常，可以写入。"
    no_workers: "INKROOM_WORKERS 是 0，又没有 Redis，任务不会有人执行。请把它调大，或设置 INKROOM_REDIS_URL 并运行 inkroom worker。"
    password: "Redis 密码不对，请在 INKROOM_REDIS_URL 里改正。"
    refused: "Redis 拒绝写入。请确认 INKROOM_REDIS_URL 指向主节点，库编号存在，用户有写权限。"
    unreachable: "连不上 Redis。请确认它已启动，并核对 INKROOM_REDIS_URL；删掉这项设置则改用内置队列。"
  model:
    prompt: "请只回复一个字：好"
    rehearsal: "当前是演练模式：各项功能都能试，但正文只是占位文字。要接入真实模型，请运行 inkroom setup。"
    answers: "{name}（{host}）调用成功，上下文窗口 {window:,} token。"
    window_assumed: "{name}（{host}）调用成功。服务没有告知上下文窗口，暂按 {window:,} token 算，可用 INKROOM_MODEL__WINDOW 修改。"
    embeds: "{name}（{host}）调用成功。"
    said: "对方返回：{said}"
    key: "{host} 不认这个密钥。请到服务商的控制台重新复制，填入 {group}API_KEY。不同服务商、不同地域的密钥不能混用。"
    no_key: "{host} 需要密钥。请到服务商的控制台创建一个，填入 {group}API_KEY。"
    balance: "{host} 的账户余额不足，请到服务商的控制台充值。"
    quota: "{name} 的免费额度或账户里设的用量上限已经用完。请到服务商的控制台开通付费，或调高上限。"
    period_limit: "账户在 {host} 当天（或本周期）的用量已到上限。请等额度重置，或到服务商的控制台提高限额。"
    web_page: "{host} 返回的是网页，不是模型的回答。请核对 {group}BASE_URL（通常以 /v1 结尾），并确认网关或防火墙没有拦截本机。"
    busy: "{host} 正忙，或这个密钥被限流了。请过一分钟再试；一直这样，就到服务商的控制台提高限额。"
    deadline: "{host} 迟迟没有回答。本地服务可能还在加载模型，请稍后再试；否则请检查 {group}BASE_URL 和代理。"
    overflow: "{name} 的上下文窗口连一句话都放不下。请把窗口设为 32768 token，重启模型服务。"
    no_such_host: "找不到主机 {host}。请检查 {group}BASE_URL 有没有写错，以及本机的 DNS 和代理。"
    certificate: "无法与 {host} 建立加密连接。对方若只支持 HTTP，{group}BASE_URL 请以 http:// 开头；若用的是自签证书，请设置 SSL_CERT_FILE。"
    not_started: "{host} 上没有服务在运行。请先启动模型服务，或改正 {group}BASE_URL 里的端口。"
    unreachable: "连不上 {host}。请检查 {group}BASE_URL、防火墙和代理（HTTPS_PROXY）。"
    down: "{host} 自己出了故障。请稍后再试，或查看它的日志、状态页。"
    near_names: "{host} 上没有叫 {name} 的模型。请把 {group}NAME 改成它提供的模型，最接近的有：{names}。"
    not_open: "{host} 列出了 {name}，却不接受这次调用。请到服务商的控制台开通它，或在 {group}NAME 里换一个模型。"
    name: "{host} 上没有这个模型或路径。请核对 {group}NAME，确认模型已开通，再看看 {group}BASE_URL（通常以 /v1 结尾）。"
    wrong_path: "接口地址的路径不对。请把 {group}BASE_URL 改成 {url}"
    odd: "{host} 的回答没法用。请确认 {name} 的模型类型没选错，且 {group}BASE_URL 是兼容 OpenAI 的接口。"
    window_too_small: "{name} 调用成功，但上下文窗口只有 {window:,} token，写不下一章。{fix}"
    window_tight: "{name} 调用成功，但上下文窗口只有 {window:,} token，带不了多少前情和设定。{fix}"
    window_overstated: "{name} 调用成功，但它的上下文窗口是 {served:,} token，而不是 {window:,}。请把 INKROOM_MODEL__WINDOW 设为 {served}，或调大服务端的窗口。"
    enlarge:
      ollama: "请用 OLLAMA_CONTEXT_LENGTH=32768 重新启动 Ollama。"
      setting: "请把 INKROOM_MODEL__WINDOW 调到模型的实际窗口，最好不低于 32768。"
      server: "请调大窗口后重启模型服务（llama.cpp：-c 32768；vLLM：--max-model-len 32768），或换一个模型。"
  address:
    unset: "回调方式需要公网地址，现在还没填，无法检查。请把 INKROOM_PUBLIC_URL 设为从外网访问本服务的地址。"
    has_route: "INKROOM_PUBLIC_URL 应填网站地址，不带回调路径。请改成 {url}"
    private: "平台从外网访问不到 {url}。请把 INKROOM_PUBLIC_URL 换成公网地址，或改用不需要公网地址的长连接。"
    reached: "能访问到正在运行的 Inkroom。平台后台的回调地址应填 {urls}"
    unwell: "{url} 上的 Inkroom 有响应，但报告了故障：{health}"
    astray: "服务在运行，但从本机访问 {url}/healthz 到不了它。请检查域名解析和证书，并确认反向代理直接转发到 {host}:{port}，没有跳转。"
    idle: "{url} 上还没有 Inkroom 响应。请把它转发到 {host}:{port}，用 inkroom serve 启动后，再运行 inkroom doctor。"
