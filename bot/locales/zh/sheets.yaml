sheet:
  title: 人物卡：{name}
  title_at: 人物卡：第{chapter}章末的{name}
  part: {standing: 现状, amount: 账上, debt: 欠债, deadline: 期限, holding: 物品, knowledge: 知情}
  more: 另有 {count} 条，发“/记忆 {name}”看全部。
  empty: 还没记下{name}的状态。写到以后，我会自动记。
  unfilled: 有些章节读得早，那时还没有人物卡，账目、物品和期限都没记上。可以补读一遍，先报价。
  nobody: 书里还没有人物。先写一章吧。
  clock: 故事时间：{time}
  hint: 记错了就改那一条，余额会跟着重算：/改记忆 编号 新内容。数目写成“+30”“-3”或“共51”。
  settled: 已了结
  urgent: 期限紧迫
  tracked: 从下一章起，状态表会记“{name}”。
  untracked: 状态表不再记“{name}”。已记下的只是收起来了，发“/追踪 {name}”就回来。
button:
  sheet_fill: 补全人物卡
  sheet_sources: 看出处
  sheet_of: "{name}"
problem:
  sheet_which_figure: "{entry} 是一笔进出：{was}。你说的 {figure} 是这一笔的数，还是之后的余数？改这一笔，发“/改记忆 {entry} {sign}{figure}”；改余数，发“/改记忆 {entry} 共{figure}”。"
  sheet_needs_figure: "{entry} 是一笔账，更正里要有数目，如“+30”“-3”或“共51”。没有这一笔，就发：/忘掉 {entry}"
  sheet_needs_holder: "{entry} 记的是东西在谁手里。请写上记忆里已有的人名，或写“已用掉”“已毁”“丢了”。"
