title: 渡口
search:
  添了一勺: 鲸脂
book:
  /memory 雨天: M30 渡口只在雨天开船
  /memory M17: 灯里烧的是桐油
  /conflicts: 沈舟的风灯烧鲸脂
  /secret: 保密到第9章
  /rule: 别写出细作两个字
  /file THESIS.md: 写的是告别
  /versions 3: 第1版
  /publish: 第 1 章
desk:
  /members: qing
  /comment 2: 再冷一点
  /proposals: 少用成语
  /schedule: "06:00"
  /budget: ¥20
  /cost all: ¥0.0826
  /undo C19: 已撤销
  /memory M30: 雾天
next:
  /write: 第4章记下了
