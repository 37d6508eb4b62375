names:
  zh: [非虚构系列, 非虚构]
  en: [Non-fiction series, nonfiction]
unit:
  zh: {name: 篇, length: 2500}
  en: {name: article, length: 1500}
