# What `figures.py` knows of words. The lists are model-written, and serve both languages at once.
# Units that make any number a figure, by what they measure. Figures in different units never match.
units:
  points: 个百分点|percentage points?
  dollars: 美元|美金|dollars?|usd
  euros: 欧元|euros?
  pounds: 英镑|pounds?
  yuan: 元|块钱|块(?![一-鿿])|人民币|yuan|rmb
  years: 周岁|岁|周年|年(?!级)|years?
  months: 个多?月|months?
  weeks: 个?星期|周(?![一二三四五六日末])|weeks?
  days: 个工作日|天|日|days?
  hours: 个?小时|hours?
  minutes: 分钟|minutes?
  times: 倍|times|fold
  words: 字|words
  area: 平方公里|平方米|平米|公顷|亩|acres?|hectares?
  length: 公里|千米|厘米|毫米|米|km|kilomet(?:re|er)s?|met(?:re|er)s?|miles?
  weight: 公斤|千克|毫克|吨|斤|克|kg|mg|tonnes?|tons?|grams?
# After these, a number up to ten only counts what the text itself lists.
counters: 人|名|位|户|家|个|次|例|件|种|座|所|项|笔|份|台|辆|套|条|张|只
# "A year" and "two days" are manners of speaking.
loose: [years, months, weeks, days, hours, minutes]
currencies: {$: dollars, €: euros, £: pounds, ¥: yuan, ￥: yuan}
scales: {万亿: 12, 千万: 7, 百万: 6, 亿: 8, 万: 4, 千: 3, k: 3, thousand: 3, million: 6, billion: 9, bn: 9, trillion: 12}
months: [January, February, March, April, May, June, July, August, September, October, November, December]
# Numerals that state nothing: addresses, ordinals, list numbers, clock times, names, vague amounts and idioms.
not_figures:
  - 'https?://[!-~]+'
  - '第 ?[\d零〇一二两三四五六七八九十百千]+(?:[、到至-][\d一二三四五六七八九十]+)?|\d+(?:st|nd|rd|th)\b(?! of| [A-Z]|, \d{4})'
  - '^[#*\s]*(?:[(（]?(?:\d{1,2}|[一二三四五六七八九十]{1,3})(?:[、)）]|[.．](?!\d))|0\d\b)'
  - '(?i:\b(?:chapter|piece|part|step|section|figure|table|page|no\.) ?\d+)|[图表]\d+|\d{1,2}:\d\d'
  - '\b(?!RMB|USD)[A-Za-z]+-?\d+(?:\.\d+)?|\d+(?:[A-Z]\b|\([a-z]\))|[05-9][05] ?后|\d{2,4} ?年代|[二三四五六七八九]十年代|\d{4}s\b|[\d二十一九]+ ?世纪'
  - '(?:[几数]|成百上|成千上)[十百千万亿]+|[一二三四五六七八九]?十几[万亿]?'
  - '十万八千里|三百六十行|九九八十一|三十六计|十万火急|十万个为什么|一五一十|三天两头|三天打鱼|两天晒网|三年五载|十年如一日|十年磨一剑|十年寒窗|十年树木|百年树人|三十年河[东西]|五十步笑百步|半斤八两|四两拨千斤|三分钟热度|一日三餐|一日千里|一日三秋|三七二十一|一百八十度|八九不离十|冰冻三尺|一成不变|三人成虎|事半功倍|一块钱掰|不怕一万|一千个读者|一元化|[二多]元(?:化|结构|对立|论)|周[一二三四五六]|(?:[统唯单逐]|(?<!分)之|(?<![一二两三四五六七八九十百千])万)一(?![十百千万亿])|一块(?!钱)'
  - '(?i:\b24/7\b|\bat times\b)'
# A figure said to be rough matches a source that is near it.
rough_before: (?:约|近|将近|超过|逾|不到|不足|大概|差不多|about|around|roughly|nearly|almost|over|more than|under|some) ?$
rough_after: ^ ?(?:左右|上下|出头|以上|多|or so)
# What says plainly that the figures after it are made up for a calculation.
example: 假设|假定|假如|设想|算例|虚构的例子|打个比方|\b(?:suppose|supposing|assume|assuming|imagine|hypothetical(?:ly)?|worked example|let['’]s say)\b
# A sentence that cites somebody is no part of an example.
citing: 据[^，。]{0,20}(?:统计|报道|调查|数据|报告)|(?:数据|统计|调查|研究|报告)(?:显示|表明|发现)|事实上|实际上|according to|\bin fact\b|(?:data|studies|surveys?|statistics) (?:shows?|found)
mark: '[（(\[【] ?(?:待核实|待核|待查证|to verify|unverified) ?[）)\]】]'
