names:
  zh: [短剧, 剧本, 微短剧]
  en: [Short drama, screenplay]
unit:
  zh: {name: 集, length: 800, group: 幕, not_before: 中合市体团结}
  en: {name: episode, length: 500, group: act, also: [ep]}
terms:
  zh: {章: 集, 章节: 剧集, 卷: 幕, 开卷: 开场, 小说: 剧本, 小说家: 编剧, 小说作者: 编剧, 一部小说: 一部短剧, 长篇: 长剧, 短篇: 短剧, 写长篇: 写短剧, 网文: 短剧, 整篇: 整个}
  en: {chapter: episode, chapters: episodes, ch.: ep., volume: act, volumes: acts, novel: script, novels: scripts, novelist: screenwriter, long fiction: short drama}
verbatim: [template., adapt.]
