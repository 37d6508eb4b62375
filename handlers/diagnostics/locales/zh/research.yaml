doctor:
  subject: {research: 资料源}
  research:
    works: "{name} 连得上，可用的工具：{tools}"
    wrong: "research.toml 写得不对，请参照 docs/operating.md 改正：{fault}"
    no_servers: "research.toml 里没有资料源，/research 用不了。写法见 docs/operating.md。"
    not_installed: "还没安装 MCP SDK。请在 Inkroom 的源码目录运行：.venv/bin/pip install -c constraints.txt -e '.[research]'"
    slow: "{name} 没有按时应答。如果它首次启动要下载东西，请先手动运行一次它的命令。{said}"
    no_program: "{name} 的程序启动不了。请在 research.toml 里写完整路径。"
    ended: "{name} 启动了，但没有按 MCP 协议应答。请手动运行它的命令查看原因；路径都要写完整。{said}"
    unreachable: "{name} 没有按 MCP 协议应答。请核对 research.toml 里的 url 和 headers。{said}"
    no_tool: "{name} 没有 {tools} 这个工具。请改正 research.toml 里的 tools。"
    said: "报错：{said}"
