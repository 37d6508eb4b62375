doctor:
  subject: {research: Research}
  research:
    works: "{name} answers, and offers {tools}."
    wrong: "{fault} See docs/operating.md."
    no_servers: "research.toml names no server, so /research is off. See docs/operating.md."
    not_installed: "The MCP SDK is not installed. In Inkroom's source folder, run: .venv/bin/pip install -c constraints.txt -e '.[research]'"
    slow: "{name} did not answer in time. If it downloads itself at its first start, run its command once by hand.{said}"
    no_program: "{name}: its program cannot be started. Give the full path in research.toml."
    ended: "{name} started but did not answer as an MCP server. Run its command by hand to see why, and give any path in full.{said}"
    unreachable: "{name} did not answer as an MCP server. Check its url and headers in research.toml.{said}"
    no_tool: "{name} has no tool called {tools}. Correct its tools in research.toml."
    said: " The error was: {said}"
