command:
  afresh: /afresh（/重新开始）清掉演练生成的正文、设定和记忆，你写的都留着。先看有多少；/afresh 确认 才动手，/afresh 保留 则照用
stock:
  title: 这本书里还有演练稿
  found: 书里有{stock}是演练时用现成句子拼的。请先定下怎么处理，在这之前不会调用模型，也不花钱。
  choices: 重新开始：只清掉演练的部分。你的构想、规则、记忆和自己写的章节都留着，可以撤销。保留：模型会把演练的人物、设定和情节当真，接着往下写。
  none: 这本书里没有演练稿。
  removed_title: 演练稿已清掉
  removed: 清掉了{stock}。你写的都还在。
  cancelled: 还没做完的任务一并取消了，需要的话请再说一次。
  kept: 好，演练稿保留，模型会接着它写。改主意了就发“/重新开始”。
  working_title: 未命名
  mark: 演练稿
  results: 还没接入模型，回答不了问题。下面是搜索结果，供你自己判断：
  no_results: 还没接入模型，只能按字面搜索，没有搜到。换个词试试。
counted:
  stock_chapters: " {count} 章正文"
  stock_entries: " {count} 条设定、大纲和记忆"
button:
  afresh: 重新开始
  keep_stock: 保留演练稿
  as_asked: 接着做这件事
  write_on: 写下一章
  plan_afresh: 先构思
  as_idea: 用这句话开新书
  search_for: 在书里搜这句话
reason:
  afresh: 清掉演练稿
problem:
  rehearsal_keeps_plan: 演练模式只会拼现成句子，不能拿来替换这本书已有的分卷，所以没有改。接入模型后再试。
  stock_undecided: 书里还有演练稿，等你决定是重新开始还是保留。发“/重新开始”来选。
