command:
  brainstorm: /brainstorm 名字 女主的师父（/脑暴）给几个选项供挑选，选定之前书不变。可以要：名字、出路（卡文时）、书名（带上“第3章”就是章节标题）、简介（可带番茄、起点、晋江）、点子，后面跟要求。/脑暴 选 2 留下第二个；/脑暴 换一批
  blurb: /blurb（/简介）看简介和标签。/简介 换成：你写的简介；末行可写“标签：悬疑 民俗”
button:
  keep_choice: 用第{number}个
  draft_blurbs: 帮我写几版
brainstorm:
  fewer: 你要 {wished} 个，这一批是 {count} 个。还要就点“换一批”。
  thinking: 我想几个，马上给你。
  title: {names: 几个名字, ways: "第{chapter}章的几条出路", titles: 几个书名, chapter_titles: "第{chapter}章的几个标题", blurb: 几版简介, ideas: 几个点子}
  hint:
    names: 点按钮或说“第二个”，就记进设定。没选的不会进书。
    ways: 点按钮或说“第二个”，就写进第{chapter}章的细纲。没选的不会进书。
    ideas: 点按钮或说“第二个”，就写进第{chapter}章的细纲。没选的不会进书。
    titles: 点按钮或说“第二个”，就改成这个书名。
    chapter_titles: 点按钮或说“第二个”，就改成这个标题。
    blurb: 点按钮或说“第二个”，就存为本书简介。
  purpose: 用于：{purpose}
  clash: "{name}（像{other}）"
  clashes: 容易和书里的名字混淆，已去掉：{names}
  spoilers: 另有 {count} 个会泄露秘密或结局，已去掉。
  none: 这一批没有能用的新选项。可以换一批，或把要求说得再具体些。
  unplaced: 作者选定的名字，还没有出场
  kept_name: 已记下“{name}”
  kept_title: 第{chapter}章的标题已改为“{title}”。
  kept_in_plan: 已写进第{chapter}章的细纲
blurb:
  title: 简介
  tags: 标签：{names}
  hint: 导出全书时会带上。要改，发“/简介 换成：……”或“/简介 标签：……”。
noted:
  blurb: 存为简介：{list}
  blurb_left: 文件里的简介没有采用（书里已有一份，或它太长）：{list}
task:
  kind: {brainstorm: 脑暴}
step: {brainstorm: 脑暴}
subkind:
  blurb: 简介
reason:
  blurb: 修改简介
  keep_name: 选定名字“{name}”
  keep_in_plan: 把选中的想法写进第{number}章细纲
  book_title: 书名改为《{new}》
  chapter_title: 第{chapter}章标题改为“{title}”
problem:
  no_blurb: 这本书还没有简介。发“/简介 换成：……”存一份，或发“/脑暴 简介”让我写几版。
  no_such_choice: 没有这个选项。请看最近一次脑暴的编号，或发“/脑暴”重新想。
  choices_outdated: 这几个是写第{chapter}章之前想的，故事已经往前走了。请重新发“/脑暴”。
  name_clashes: 书里现在已经有“{other}”，再用“{name}”容易混。请另选一个，或换一批。
