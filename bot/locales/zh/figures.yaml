figures:
  unverified: 第{chapter}章有 {count} 个数字待核实：{figures}
  separator: "、"
  hint: 核实之后，把数字和出处记进笔记（/存笔记），它就不再列出。
