audit:
  offer: 查全书要花多少
  how: 我逐章对照前文，找前后矛盾的地方，把两处原文一并列出。正文一个字也不动。
  span: 第{first}到{last}章，要查 {count} 章
  already: 另外 {count} 章查过了，之后没改动，不再花钱。
  reads_first: 其中 {count} 章还没读过，我边查边读进记忆，费用已算在内。
  resumable: 这是往多里估的。中途可以取消，查过的不会再花钱。想设上限，就发“/查全书 最多5元”。
  title: 第{first}到{last}章的前后矛盾
  found: 已查 {checked}/{count} 章，有 {found} 处待你定夺。
  nothing: 已查 {checked}/{count} 章，查过的章节里没有待处理的矛盾。
  none_checked: 这 {count} 章还没有查完的，说不准有没有矛盾。
  so_far: 进度 {done}/{count} 章
  going: 还在查，{so_far}。
  waiting: 查到一半停下了，{so_far}。
  serious: "{label} 矛盾：{problem}"
  doubtful: "{label} 存疑：{problem}"
  passage: "{chapter}：{quotation}"
  unplaced: "{chapter}：没能定位到是哪一句，请自行核对。"
  one_sided: 没能在书里找到与它矛盾的原文，请自行核对。
  fix: 改法：{fix}
  published: 这一章已发布。要改，请先发“/取消发布”加章号。
  failed: "{chapters}没查成。{why}"
  changed: "{chapters}查过之后，相关的正文有改动，还没重查。"
  checked_early: "{chapters}查的时候前文还没读全，可能有遗漏，还没重查。"
  new_facts: "{chapters}查过之后，相关的设定或章节顺序变了，还没重查。"
  never_checked: "{chapters}还没查。"
  unread: "{chapters}没读进记忆，只能靠搜正文来对照，容易漏。可以发“/通读”补上。"
  chapter: 第{number}章
  run: 第{first}-{last}章
  and_more: "{chapters}等 {count} 章"
  which: 是查全书的哪一条？请点它下面的按钮，或者带上编号，如 {example}。
task:
  kind: {audit: 查全书}
step: {audit: 逐章对照}
stopped: {kept_audit: 查过的章节都存着，重试会接着查，不会重复花钱。}
button:
  audit_go: 开始查
  audit_found: 看已查出的 {count} 处
  audit_results: 看结果
  audit_rest: 查剩下的 {count} 章
  audit_again: 全部重查
  audit_repair: 改{chapter}
problem:
  no_such_contradiction: 没有 A{number} 这一条：可能已经改过、认定是故意的，或者重查后换了编号。发“/查全书 结果”看最新的。
command:
  audit: /audit（/查全书）找全书前后矛盾的地方，先报价。可指定：/audit 1-50；看结果：/audit 结果；查过的也再查：/audit 重查
