# How to tell a book's kind from a passing mention of one. Patterns match folded text, a clause at a time, in which
# each word that a template lists has become "@".
clause: '[,.;:!?。、\n()《》“”"/+·|—]|而是|但是?|\bbut\b'
# Before a word, in its clause.
denied: '(不要|不是|不写|不想|不用|不带|不算|不做|不走|别写|别带|别搞|别加|不喜欢|没有|并非|拒绝|避免|去掉|[无非别]$|\b(no|not|non|never|without|avoid|don.t|isn.t)\b)((?!要|改成|换成).){0,16}$'
mentioned: '([演拍看读刷追迷玩教学卖]|投资|转行|喜欢|研究)[了过着的起上]?(一[部本个])?[@ ]*$|[他她]|(女主|男主|主角)[是在想要去靠]|\b(he|she|they|who|reads?|watch\w*|solves?|teach\w*|finds?|commits?|about)\b'
# After a word, which makes it somebody's trade or pastime.
trade: '^[@ ]*(小说|文|剧|游戏)?的?(家|作家|作者|写手|编剧|编辑|女?演员|导演|迷|爱好者)|^[@ ]*(novel )?(writer|author|novelist|fan|actor|actress)'
# What may stand before and after a name that says what the book is.
lead_in: '^(@| |一[部本个篇]|[\d一二三四五六七八九十百]+[集章篇]|竖屏|长篇|大女主)*(\w{2})?[@ ]*$|^(我们?|咱们?|请|帮我|给我|想|要|打算|这是|就|来){1,4}|^[写做]|@(要|改成|换成)$|的[@ ]*$|^(i|we|please|let.s|write|make|it.s|this is)\b|^(\S+ ){0,4}$'
# After a name, these make it a label whatever its subject: 养老金科普系列.
kind: '^[@ ]*(系列|小说|文章?|题材|剧本)|^@'
follows: '^([@ 的]|长篇|短篇|中篇|小说|故事|题材|类型?|风格?|写法|剧本|系列|文章?|向|流|剧|爽|升级|重生|穿越|逆袭|复仇|搞笑|轻松|大女主|novel|story|series|script|saga|fiction|book)*($|[吧啊呀了]$|讲|关于|叫|主角|男主|女主|[和加与]@|[约共]?[\d一二两三四五六七八九十百]+[集篇章万]|(about|where|in which|set|with|on|for|called)\b)'
