names:
  zh: [小说, 长篇小说]
  en: [Novel]
unit:
  zh: {name: 章, length: 3000, group: 卷}
  en: {name: chapter, length: 1500, group: volume}
# Words that hold one of the novel's terms and mean something else. No form rewords them.
terms:
  zh: {文章: 文章, 图章: 图章, 印章: 印章, 盖章: 盖章, 章法: 章法, 章程: 章程, 卷进: 卷进, 卷入: 卷入, 问卷: 问卷, 卷首: 卷首}
  en: {/import chapters: /import chapters}
