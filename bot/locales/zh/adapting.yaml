adapt:
  title: "{title}（{name}）"
  idea: 改编自《{title}》，篇幅{count}{unit}，人物和因果照原著。
  started: 已另开{book}
  body: "{book}第{first}-{last}章分成了 {count} {unit}，每{unit}照着自己那段原文写。我先拟梗概和开头的大纲。"
  carried: 人物和设定带来 {count} 条。原书没有改动，发“/书架”可以切回去。
  left_behind: 有 {count} 条涉及原书的秘密，没有带过来。
button:
  adapt_all: 写前{count}章
problem:
  adaptation_source: 只能改编你建的、或你当编辑的书。请先切到那本书，或写上书名：/模板 短剧 改编 书名 1-10
  adaptation_form: 这本书不能改编成“{name}”。小说可以改编成短剧：/模板 短剧 改编 1-10
  adaptation_range: 要改编哪一段？请带上起止序号，如：/模板 {name} 改编 1-10
  adaptation_unwritten: 第{chapter}章还没有正文，改编不了。请把范围缩到已经写成的部分。
  adaptation_too_long: 这一段太长，改编出来会超过 {limit} 集。请缩小范围，分几次改编。
