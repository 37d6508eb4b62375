chat:
  kind: {world: Terms and scope, thread: Promised question}
  subkind: {open: not yet covered, paid: covered, ending: Conclusion}
prompts:
  beats: {threads: "Left for later, or taken up: {text}"}
