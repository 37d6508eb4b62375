title: 欠雨三寸
search:
  四号到十二号: 空瓶九只
book:
  /sheet 褚回甘: 青钱：15铢40文
  /sheet 褚回甘 第7章: 24铢，七月初一到期（还有93天）
  /sheet 靳霜桥: 避水蓑衣：褚回甘的，借给了靳霜桥
  /memory M219: 共940文
  /notes 大纲: 邻州短的是雪
  /secret: 保密到第22章
  /rule: 每章1500字
  /versions 7: 第1版
  /publish: 第 1 章
  /status: 第10章还没写完
desk:
  /comment 2: 再冷一点
  /schedule: "06:00"
  /budget: ¥20
  /cost all: ¥0.85
  /why 9: 用了 134 条记忆
  /undo C15: 已撤销
  /memory M219: +940文
next:
  /write: 第10章记下了
