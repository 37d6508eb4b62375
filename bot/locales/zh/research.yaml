research:
  servers: 这本书的资料源
  how: 想查什么就发给我，如：/调研 明代漕船一天能走多远
  privacy: 资料源是外部服务，只看得到你的问题，看不到正文、大纲和秘密。
  enabled: 已启用
  disabled: 未启用
  started: 去查“{question}”了，查到就告诉你。写作照常进行。
  title: 查到的：{question}
  saved: 已记进 SIGNALS.md，只在构思和拟大纲时参考，未经核实。要当成设定，请发 /记住。
  nothing: 查了 {count} 次，没找到有出处的材料，什么也没记。换个具体些的问法再试试。
  unproven: 有 {count} 条在查到的材料里对不上原文或出处，没有记。
  failed: 有 {count} 次查询没有成功。
  crowded_out: SIGNALS.md 写满了，最早的 {count} 次调研已挪到 SIGNALS-1.md 等文件里，仍可作为数字的出处。
  down: "{servers} 这次没连上。"
task:
  kind: {research: "调研“{question}”"}
step: {look_up: 查资料}
reason: {research: "调研“{question}”"}
file:
  called: {signals: 资料}
  about: {signals: 从外面查来的资料，只在构思和拟大纲时参考}
  over: {signals: "{name} 超出了篇幅（{size}）。全文都在，但构思时我只读最新的部分；用不着的可以删掉。"}
button:
  enable_server: 启用
  disable_server: 停用
  signals: 看资料
problem:
  research_not_set_up: 还没有可查的资料源。请管理员在数据目录的 research.toml 里添加，写法见 docs/operating.md。
  research_not_installed: 调研功能还没安装。请管理员安装 inkroom[research]，步骤见 docs/operating.md。
  research_misconfigured: 资料源的配置有误，暂时不能调研，写作不受影响。请管理员运行 inkroom doctor。
  research_not_enabled: 这本书还没启用资料源。请所有者发“/调研”选一个启用，再来问。
  research_is_secret: 这个问题会把秘密 {entry} 带给外部服务，所以没有发出去。请换个不涉及它的问法。
  research_unreachable: 资料源（{servers}）连不上，或没有可用的工具。写作不受影响，可以稍后重试；一直这样，请管理员运行 inkroom doctor。
  research_tools_failed: 每次查询都出错或超时了，什么也没查到。写作不受影响，可以稍后重试。
  research_too_many_tools: 工具的说明太长，模型读不下。请发“/调研”少启用几个资料源。
  no_such_server: 没有“{name}”这个资料源，现有的是：{offered}。新的资料源只能由管理员添加。
command:
  research: /research 问题（/调研）到书外查资料，连同出处记进 SIGNALS.md，供构思参考
  research_enable: /research enable 名称（/启用资料源）让这本书可以查这个资料源，限所有者
  research_disable: /research disable 名称（/停用资料源）不再查这个资料源，限所有者
