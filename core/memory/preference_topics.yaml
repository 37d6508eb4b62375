# Topics on which a book can have only one preference at a time. Patterns match folded text; the first match wins.
- zh: 每章字数
  en: chapter length
  pattern: '(每章|一章|单章|章节)[^,。;段句]{0,8}[\d千百万k]\s*[多余来个]?\s*字|chapters?\b[^,.;]{0,30}\d[\d,]*k? words|\d[\d,]*k? words (a|per|each) chapter'
- zh: 人称
  en: point of view
  pattern: '^(?!.*(不要|别|禁止|避免|never|avoid|don.t))(.*第[一二三]人称|.*\b(first|second|third)[- ]person\b)'
- zh: 时态
  en: tense
  pattern: '\b(past|present)[- ]tense\b|(过去|现在)时态'
- zh: 节奏
  en: pace
  pattern: '^(整体|全书|叙事)?节奏|^(改成|改为|要|用|保持)?[快慢]节奏|^(keep |make )?(the )?pac(e|ing)\b'
- zh: 简繁
  en: script
  pattern: '(用|改成|改为|写)[简繁]体'
