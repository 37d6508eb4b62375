# Names for one line of a sheet, parted by bars.
synonyms:
  rank: 修为|境界|修为境界|修炼境界|修为等级|当前境界|cultivation|realm|cultivation level
  level: 等级|级别|段位|level|rank|tier
  life: 生死|死活|存亡|生死状态|life|alive|alive or dead
  hurt: 伤势|伤情|伤|受伤|伤病|wound|wounds|injury|injuries
  place: 所在|位置|所在地|下落|行踪|去向|地点|location|whereabouts|place
  age: 年龄|年纪|岁数|age
  post: 职位|职务|官职|职衔|post|position
  lifespan: 寿元|寿命|阳寿|lifespan|years of life
  stones: 灵石|下品灵石
  silver: 银子|银两|白银|纹银|现银|silver
  cash: 钱|现金|现钱|钱款|money|cash
# What an author calls a whole part of the sheets.
parts:
  holding: 物品|道具|装备|东西|背包|随身物品|things|items|inventory|belongings
  amount: 数目|钱|钱财|账目|收支|amounts|money
  debt: 欠债|债务|欠款|debts
  knowledge: 知情|秘密|谁知道什么|knowledge|secrets
  deadline: 期限|deadlines
# Units that only count, so that 3块 and 3枚 add up.
counters: 块|枚|颗|个|元|块钱|点|分|张|粒|piece|pieces|point|points|coin|coins
# Anybody may be called these, so they are nobody's alias.
forms_of_address: 仙子|仙长|道友|前辈|晚辈|公子|姑娘|小姐|少爷|老爷|夫人|大人|先生|女士|师兄|师姐|师弟|师妹|师父|师傅|师尊|客官|老板|掌柜|大哥|大姐|兄弟|阁下|老头|丫头|小子|殿下|陛下|sir|madam|ma'am|miss|my lord|my lady|master|boss
# The rest are patterns, matched against folded text.
wants: ^(所求|目标|打算|计划|心愿|愿望|动机|wants?|goals?|plans?|aims?)$
# Attributes that belong on a sheet, beside those under `synonyms`.
lasting: 外[貌表形]|[相容样]貌|长相|身份|能力|本[领事]|技能|功法|武功|性[格情]|所求|目标|\b(looks?|appearance|identity|role|abilit|skill|power|temper|want|goal)
# A want that is over, one to pay a debt, and one to be paid.
fulfilled: ^(已经?(了结|达成|实现|如愿|放弃|落空)了?|了结|无|done|met|fulfilled|abandoned|none)\W*(\(.*\))?$
repays: ^(?!.*(人情|恩|血债)).*(还清|还债|还钱|偿清|\b(pay (off|back)|repay)\b)
collects: (领|讨|要|拿|收|追).*(欠薪|欠饷|欠款|欠账|工钱)|\b(collect|get|recover)\b.*\b(back pay|wages|arrears)\b
month_end: (?<![下个一二三四五六七八九十正冬腊\d])月[底末]|\bend of (the|this) month\b
time_limit: 前|赶在|还清|\b(by|before)\b
undated: 未定|待定|不定|不详|另行|\b(undecided|unknown|indefinite\w*|to be (set|decided))\b
unchanged: 照旧|不变|如前|依旧|照原|\b(unchanged|as before|same)\b
around_a_date: ^(限期|期限)[是为：:]?|到期$|^due\b
several: ^.*(?:(?<![大民合])众|各位|全体|一干)(?=..)|们$|^(?:all )?(?:the|his|her|their) (?=(?-i:[a-z]))
holds: 持有|拥有|随身|带着|得到|获得|抵押|保管|手[里中上]|\b(holds?|held|has|carries|owns)\b
owes: 欠|债|\b(debts?|owes?)\b
unranked: ^(尚|还)?[未无没]|凡人|^(none|untrained)\b
dies: 死了|身亡|去世|过世|咽了?气|断了?气|毙命|丧命|\b(died|dead)\b
dead: ^(已经?)?(死(?!里逃生)|身亡|亡故|去世|过世|阵亡|战死|病逝|陨落|遇害|牺牲)|已死|^(is )?(dead|died|killed|deceased)\b
past: '[\d一二两三四五六七八九十百几数多半]+年[以之]?前|(?<![到等])那时|那年|当年|想当初|小时候|years (ago|before|earlier)|back then'
dream: '梦[里中见]|in (his|her|the|a) dream|dreamt|dreamed'
# A dream as a figure of speech, and a time by which something is due.
dreamlike: '(像|如|仿佛|宛若|以为|连|就是|哪怕|就算)是?还?在?睡?梦[里中]|梦[里中](都|也)|\b(as if|as though|as|like|even) in (his|her|the|a) dreams?|\bnever (even )?dream(t|ed)'
term: '[\d一二两三四五六七八九十半]+个?(天|日|月|时辰|小时)([之以]?[内后]|之[期约]|为限)|[期时]限|限期|到期|(月[底末]|天[亮黑]|初.|十.|[\d明后][天日号])[之以]?前|\b(within|in) \w+ (hours?|days?|weeks?|months?)\b|\b(deadline|due)\b|\b(by|before) (dawn|dusk|noon|midnight|tomorrow|\w+day|the end of)\b'
present: 如今|现在|眼下|此刻|此时|今[天日夜晚早]|醒来|惊醒|\b(now|today|tonight|woke)\b
hearsay: 声称|谎称|自称|据说|猜想|打算|\b(claims|pretends|suspects|plans to|intends)\b
total: 共|剩|余|还有|现有|只有|总|合计|家底|家当|攒|存|\b(left|total|in all|altogether|balance|remain\w*)\b
gain: 得|卖|赚|收|领|挣|赢|奖|赏|\b(got|gain\w*|earn\w*|sold|receiv\w*|won)\b
spend: 花|买|付|扣|赔|输|交|\b(spen[dt]|paid|bought|lost|cost)\b
vague: 约|左右|上下|来[块两个]|几|些|若干|多$|余$|\b(about|some|few|several|around|nearly)\b
# An age that is no count of years, or is not the person's own.
ageless: 月|天|看[起上着]|外[表貌]|永远|\b(months?|weeks?|days?|looks?|forever)\b
literary: (类型|genre):[^\n]*(纯文学|严肃文学|文学小说|文艺|literary)
# Stages within one rank, the lowest first.
stages: [初期|初阶|前期|early, 中期|中阶|middle, 后期|高阶|late, 巅峰|圆满|peak]
