# For telling a name from a longer name or an ordinary word. The lists are model-written.
zh:
  # Alone before a given name, one of these makes a full name, which may be somebody else's.
  surnames: 王李张刘陈杨黄赵吴周徐孙朱胡郭林罗郑梁谢宋唐韩冯邓曹彭肖萧董袁潘蒋蔡杜叶程苏魏吕丁沈姚卢姜崔钟谭陆汪范廖贾甄夏韦邹孟秦邱尹薛段雷侯陶贺郝龚邵严武戴孔汤楚慕顾裴柳江葛马何傅温霍纪高方白许金石史秋洛宁云
  # These begin no ordinary word, so what the dictionary has under them is a name.
  only_surnames: 刘赵吴郭邓曹彭董袁潘蒋蔡魏吕沈姚卢崔谭廖贾韦邹孟秦邱尹薛郝龚邵裴冯韩宋
  # Verbs, adverbs and the like that also end given names.
  endings: 然儿飞言成生立思爱歌语行归念默如若依可亦之予怀知兴达胜超越凡远恒永真初定安宁平明光辉华荣盛强勇英杰秀美兰芳云雪月星阳东西南北中一清深尘离绝忆惜恋慕舞吟鸣啸腾翔航扬振建守承继传通顺祥庆喜欢悦乐笙眠醉烟落凝映照望寻遇逢迟久长尔兮斯复存升开发克赞佑保卫渡济涵染
  # What a person does or has, right after the name.
  acts: 骂喝指扶慌曰说道问答笑哭叹喊叫听看见想点摇皱走站坐躺拿抬低转回伸握盯瞪愣忙便却也又就才还已正只没不心脸眼手哥姐弟妹兄叔伯姨嫂爷
  after_verbs: 了着过起出住开完得
  speech: 说道问
  # What else may follow a name, whatever the dictionary takes it for.
  followers: 的了着在是都和与跟同把被对向从给让这那有身因等来去上下出起家处前后里们呢吗吧啊呀嘛到将要会能用以为比往朝先再刚曾未无过得虽进仍总很快早偏全连冷大急竟倒自推拉拍打吃抱接递取放做带提怕跑跳冲退挥翻掏摸捏咬闭睁送睡瞧靠劝即使引忍
  # What else comes before a person.
  leaders: 对跟和与同叫问替给被让
  # Before one of these a word describes or is counted, and so is no name.
  qualifiers: 很 真 太 更 最 挺 极 不 颇 较 够 么 分 常 此 片 份 种 座 轮 场 阵 层 株 棵 丝
en:
  # Names that are words, though the book may never have them in lower case.
  words: >-
    will rose may mark bill grace hope faith joy pat sue rob jack frank art dawn lily daisy violet ivy holly iris
    amber ruby pearl jade ash chase hunter mason grant drew don ray bob nick chuck miles penny summer autumn winter
    sky rain river storm brook heather hazel olive robin wren reed cliff dean earl guy victor chance rich max
  # Words that keep their capital anywhere.
  dates: april may june august january march easter sunday monday tuesday wednesday thursday friday saturday
  date_leaders: in of last next this since until till by early late mid from on during
  articles: the a an
  # Capitalised words that come before a name and are no part of it.
  leaders: >-
    mr mrs ms miss dr sir lady lord aunt uncle captain master dear dearest poor little old young and but so then now when as if
    while though although because after before since until once yet or nor for to with at by from of in on behind beside
    neither either both till between about unlike like without next soon
    even only still perhaps maybe suddenly finally later meanwhile today tonight yesterday here there where what why how
    that did does is was has had can could would should will tell ask let oh yes no not hello hi thanks
  # What shows that the word before it is the one who acts, as does any word in -ed.
  acts: >-
    said says asks was is had has did does would could will can might must went came took gave saw knew thought felt
    stood sat ran left told got made found held kept put shook spoke began drew wrote heard met lay never himself herself
