# Model-written stock text, in place of the same keys in core/agents/offline/zh.yaml.
chapters: 12
brief:
  premise: "{idea}。写给没有专业背景的读者，一篇讲清一个问题，依据作者的笔记。"
  genre: 解释性写作（演练稿）
  style: 平实，先讲道理，再给依据
rounds:
  - 写给谁看？: [完全的外行, 正要做决定的人, 同行]
    读完要他们相信什么？: [常见的说法不对, 这件事算得清, 眼下就该动手]
    材料从哪里来？: [我的笔记, 公开文件, 还得去查]
volumes: {是什么: 先把概念和常见的误解讲清。, 为什么: 再讲背后的道理和例外。, 怎么办: 最后讲读者可以怎么做。}
world:
  范围: 只讲一般情形，不讲个案。
  口径: 指一个数算的是谁、算到什么时候。
things: [成本, 收益, 风险, 期限, 门槛, 例外]
ending: 先弄清规则，再照自己的情况做决定。
plans:
  - {title: 从一个误解说起, beats: "问题：{thing}到底指什么？\n论点：常见的理解漏了前提（依据：作者的笔记）"}
  - {title: 这笔账怎么算, beats: "问题：{thing}该怎么算？\n论点：先定口径，再比大小（依据：假设的算例）"}
  - {title: 什么时候不适用, beats: "问题：谁不必在意{thing}？\n论点：条件变了，结论也变（依据：推理）"}
slip: {sentence: 所以人人都该这样做。, mended: 所以条件相同的人可以这样做。, problem: 结论比依据说得满（演练用的示例问题）。}
claims:
  - sentence: 所谓口径，是指一个数算的是谁、算到什么时候。
    into: points
    fields: {kind: term, name: 口径, text: 口径指一个数算的是谁、算到什么时候}
  - sentence: 谈{thing}，先要问清前提。
    into: points
    fields: {kind: claim, name: "{thing}的前提", text: "谈{thing}要先问清前提"}
  - sentence: 有40%（待核实）的人没有算过这笔账。
    into: points
    fields: {kind: figure, name: 没算过账的比例, text: 40%（待核实）的人没有算过这笔账}
  - sentence: 所以人人都该这样做。
sentences:
  - 先把{thing}说清楚，后面的道理才好懂。
  - 常见的说法只对了一半。
  - 同一条规则，落到不同的人身上，结果并不一样。
  - 比较之前，要看两边的口径是否相同。
  - 有人会问，{thing}真有那么要紧吗？
  - 这是推断，还算不上事实。
  - 把{thing}单独拿出来看，容易看错。
  - 例外是有的，但要满足条件。
