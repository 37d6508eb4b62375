command:
  append: /append 3 800字 要求（/续写）从一章的末尾接着写，原文一字不改；章号、字数、要求都可以不带。你的稿子放在单独一行 --- 之后，也可以引用消息或文件。换一种写法：/append 3 重来。没有正文可接时，同 /write
append:
  title: "{name} · 续写"
  after: 接在“…{end}”之后：
  mid_sentence: 接着“…{end}”这半句：
  half: 新写 {added}，全章 {length}，前文一字未改。这一章还没写完，暂不审校，也不记入记忆。
  whole: 新写 {added}，全章 {length}，前文一字未改。记忆会随之更新。
half:
  saved: 你的稿子已原样存入{name}（第{version}版，{length}）。
  note: 这一章还没写完，暂不审校，也不记入记忆。写完了就说“这章写完了”。
  length: "{length} · 未写完"
  status: "{name}还没写完。"
  in_the_way: 第{chapter}章还没写完，不能跳过它往后写。可以让我补完；要是已经写完，发“/就这样 {chapter}”。
  finished: "{name}写完了，这就记入记忆。"
  finished_reviewing: "{name}写完了，这就记入记忆。其中有我续写的部分，顺带审校一遍，不会改动正文。"
button:
  append: 接着写
  append_again: 换一种写法
  append_undo: 撤销这段续写
  complete: 补完这一章
  finished: 这章写完了
  review_it: 审校
task:
  kind: {continuation: "续写第{chapter}章", finishing: "把第{chapter}章记入记忆"}
stopped:
  kept_text: 这一章已有的正文都存着，一字未改。
reason:
  own_text: 存入第{chapter}章的原稿
  append: 续写第{chapter}章
  finish: 写完第{chapter}章
versions:
  origin: {continuation: 续写}
problem:
  button_forgotten: 这个按钮隔得太久，已经失效，书没有动。请把原来的消息再发一次。
  half_written: 第{chapter}章还没写完。写完后发“/就这样 {chapter}”，或者发“/写 {chapter}”让我补完。
  nothing_new: 模型只把已有的正文重复了一遍，没有往下写。请重试，或者说说接下来写什么。
  no_continuation: "{name}现在的结尾不是这次续写的，没法换。要往下写，发“/续写”加章号。"
