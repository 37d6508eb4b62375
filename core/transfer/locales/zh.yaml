chapter: 第{number}章
chapter_titled: 第{number}章 {title}
volume: 第{number}卷 {title}
front_matter: 卷首
back_matter: 卷末
contents: 目录
footnotes: "{title}的脚注"
untitled: 文稿
folder:
  zip: "{title} 全部资料.zip"
  about: |-
    这是一本书的全部资料，可以整个导回 Inkroom。
    chapters 是正文和旧版本，memory 是记忆，files 是文件，skills 是技能。
    这些都可以直接修改，导入时以改过的为准；只有 checksum 不要动。
  names: 名字和别名
  characters: 人物
  world: 世界观
  facts: 事实
  plot: 情节
  threads: 伏笔
  summaries: 摘要
  outline: 大纲
  preferences: 规则和偏好
  notes: 作者笔记
blurb: 【简介】
tags: 【标签】
sources:
  title: 资料来源
  source: "[{number}] {name}（{places}）"
  separator: "、"
  author: 作者提供
  none: 正文没有用到笔记或查来的资料。
  unverified: 以下数字尚待核实：
  figure: "{place}，{figure}：{sentence}"
