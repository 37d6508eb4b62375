names:
  zh: [短剧, 剧本, 微短剧]
  en: [Short drama, screenplay]
unit:
  zh: {name: 集, length: 800}
  en: {name: episode, length: 500}
