names:
  zh: [小说, 长篇小说]
  en: [Novel]
unit:
  zh: {name: 章, length: 3000}
  en: {name: chapter, length: 1500}
