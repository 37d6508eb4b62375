names:
  zh: [非虚构系列, 非虚构]
  en: [Non-fiction series, nonfiction]
unit:
  zh: {name: 篇, length: 2500, group: 辑, not_before: 幅章}
  en: {name: article, length: 1500, group: part, also: [piece]}
terms:
  zh: {章: 篇, 章节: 篇目, 章名: 篇名, 卷: 辑, 开卷: 开篇, 小说: 文章, 小说家: 非虚构作者, 小说作者: 非虚构作者, 一部小说: 一组文章, 长篇: 长的系列, 短篇: 短的系列, 写长篇: 写系列文章, 网文: 网上, 主角: 讲述者}
  en: {chapter: article, chapters: articles, ch.: no., volume: part, volumes: parts, novel: series, novels: series, novelist: non-fiction writer, fiction: prose, long fiction: non-fiction, protagonist: narrator}
verbatim: [template., sample.]
planning:
  brief: {zh: 选题说明}
  world: {zh: 术语和范围, en: terms and scope}
  volumes: {}
  outline: {zh: 提纲}
traces_figures: true
points:
  claim: {name: {zh: 论点, en: Claim}}
  figure: {name: {zh: 数据, en: Figure}, fixed: figures}
  term: {name: {zh: 术语, en: Term}, fixed: wording}
exposition:
  # Faults in a story, and the ordinary means of an explanation.
  allows:
    [chapter_reference, refusal, essay_words, explaining, hedges, closing_moral, planning_words, stray_english,
     transitions, self_answer, same_starts, even_paragraphs, pet_phrase, fragments]
