chat:
  kind: {world: 术语和范围, thread: 待讲的问题}
  subkind: {open: 还没讲, paid: 已讲到, dropped: 不讲了, ending: 结论}
prompts:
  beats: {threads: "前后照应：{text}"}
