# Group B. Patterns meet simplified, lower-case text. Densities are per 1,000 characters.
verdict: 5.5
rules:
  not_but:
    count: 2
    density: 0.5
    weight: 2
    patterns:
      - '不(?<![是要若莫岂]不)再?(?:仅仅|仅|只|单|单单)?是<sentence>{1,30}?(?:而是|更是|更像是)'
      - '并非<sentence>{1,30}?(?:而是|更像)'
      - '不(?<![是要若莫岂可]不)再?是<clause>{1,16}(?:[，。]|——)\s{0,6}(?:也不是<clause>{1,16}[，。]\s{0,6})?(?:那|这|它)?是(?!<sentence>{0,30}[？吗])(?!不是|的|啊|呀)'
      - '是<clause>{1,16}，(?:而不是|而非)'
      - '不像<clause>{1,16}，(?:更|倒|反而|反倒)像'
      - '与其说<sentence>{1,24}不如说'
  negation_string:
    layer: narration
    count: 2
    density: 0.4
    weight: 1.5
    patterns:
      - '没有<clause>{1,14}[，、。]也?没有<sentence>{1,40}?[，。—](?:只有|只是|只剩|有的只是|唯有)'
      - '没有<clause>{1,12}[，、]没有<clause>{1,12}'
      - '没有(?:立刻|立即|马上|直接|急着|回答|说话|回头|犹豫|解释)<clause>{0,10}，(?:只是|而是)'
  quiet_voice:
    stock: true
    layer: narration
    count: 2
    density: 0.4
    weight: 1.5
    patterns:
      - '(?:声音|嗓音|语气|声线)(?:并?不[大高重]|很[轻低淡平]|虽[轻低小]|平[静淡稳]|低沉|温和)<clause>{0,4}，(?:却|但)<clause>{1,16}'
      - '不容(?:置疑|置喙|抗拒|拒绝|反驳|质疑)'
      - '(?:声音|语气|嗓音)(?:[里中]|依旧|依然)?(?:带着|透着|听不出|平静|平淡|低沉|沙哑|嘶哑|干涩|冰冷|很轻|很平)'
  stock_body:
    stock: true
    layer: narration
    count: 4
    density: 1.2
    weight: 2
    patterns:
      - '[眼眸][中底里神]<clause>{0,3}(?:闪过|掠过|闪烁|划过|浮现)'
      - '[嘴唇]角<clause>{0,4}(?:勾|扬|翘|弧度|抽|扯|浮|噙)[起出]?'
      - '(?:指节|指关节|骨节|指尖)<clause>{0,6}[发泛]白'
      - '深(?:深地?)?吸了?一?口气|深呼吸'
      - '瞳孔<clause>{0,3}[缩震]'
      - '心[中头里脏底](?:猛地|猛然|骤然|微微)?(?:一[凛震紧沉动跳颤缩暖]|狂跳|漏跳|微[动沉震凛])|心跳(?:加速|漏|如)'
      - '眉头(?:微[皱蹙]|紧[锁皱蹙]|一[皱挑])|皱了皱眉|皱起眉|挑了挑眉'
      - '喉[结咙头]<clause>{0,2}(?:滚动|发紧|发干|一甜)'
      - '[目眼][光神](?:变得)?(?:锐利|深邃|复杂|坚定|如炬|一凝|微凝|冰冷|平静|扫过|落在)'
      - '(?:目光|眼神|视线|眸光)<clause>{0,3}(?:如|似|像)(?:一把)?(?:刀|剑|电|冰|鹰|利刃|实质)|[将把]<clause>{1,6}看[穿透]'
      - '笑[意容]?<clause>{0,3}[不未没][有曾]?(?:到达|抵达|[达及到])眼[底里睛]|意味深长[的地]|似笑非笑'
      - '脸色(?:微变|一变|骤变|苍白|惨白|煞白|凝重)|[神表][色情](?:凝重|复杂)'
      - '屏住了?呼吸|呼吸一[滞窒]|[握攥]紧了?<clause>{0,2}拳|指甲<clause>{0,4}掌心|[渗沁]出<clause>{0,4}汗|冷汗<clause>{0,2}浸[透湿]|[脊后][背脊]发凉'
  tiny_measures:
    count: 3
    density: 0.8
    weight: 1.5
    patterns: ['一丝(?!不[苟挂]|一毫|儿)|一抹|一缕|几分(?![钟之])|些许', '[微几]不可[察查闻见]|不易察觉|难以察觉']
  soft_adverbs:
    layer: narration
    count: 5
    density: 1.5
    weight: 1
    patterns: ['缓缓|微微|轻轻|淡淡|静静|隐隐|默默|死死|悄然']
  similes:
    layer: narration
    count: 6
    density: 2
    weight: 1.5
    patterns:
      - '仿佛|如同|宛如|犹如|宛若|恍若'
      - '像(?<![画雕影图头肖佛神塑录摄偶镜人石铜想不好很真]像)(?:是|一|被|在|某|[^样话素\n，。]{1,12}?(?:一样|一般|般))'
      - '如<clause>{1,6}般|般[的地]'
  sudden_words:
    layer: narration
    count: 5
    density: 1.5
    weight: 1
    patterns: ['猛地|猛然|骤然|陡然|赫然|蓦地|蓦然|瞬间|刹那|突然|竟然|就在这时|就在此时|毫无征兆|下一[秒刻瞬]']
  hedges:
    layer: narration
    count: 4
    density: 1.3
    weight: 1
    patterns: ['似乎|或许|某种|隐约|莫名|近乎|几乎|说不清|难以(?:言喻|名状|形容)|无法形容|或者说']
  essay_words:
    layer: narration
    count: 3
    density: 0.7
    weight: 1
    patterns:
      - '(?:首先|其次|再次|第[一二三])[，：](?<![^。！？：；\s]...)'
      - '与此同时|更重要的是|最重要的是|值得(?:注意|一提)的是|总而言之|综上所述|换句话说|换言之|毫无疑问|不可否认|显而易见|某种[意程][义度]上|取而代之'
      - '底层逻辑|闭环|赋能|抓手|颗粒度|当务之急|前所未有|形成了?鲜明的?对比'
  explaining:
    stock: true
    layer: narration
    count: 3
    density: 0.7
    weight: 1.5
    patterns:
      - '意识到|意味着|这说明|[他她](?:知道|明白|清楚|很清楚)，'
      - '[他她](?:必须|需要)|强迫自己'
      - '[这那]一刻，?<clause>{0,6}(?:明白|懂得?了|知道)|终于(?:明白|懂得)，'
      - '感到一[阵股种丝]|涌[起上]一[阵股种丝]|涌上心头|心[中里]充满了?'
  stock_scenery:
    stock: true
    layer: narration
    count: 3
    density: 0.7
    weight: 1.5
    patterns:
      - '空气[中里]?<clause>{0,3}(?:弥漫|凝固|凝滞|混杂|飘)'
      - '死寂|死一般的|鸦雀无声|落针可闻|针落可闻|一片(?:寂静|哗然)|陷入了?<clause>{0,3}(?:沉默|寂静)|沉默了?(?:片刻|几秒|良久|很久|许久)'
      - '倒[吸抽]了?一?口[凉冷]气|全场(?:哗然|震惊|寂静)|所有人都(?:愣|惊|呆|屏)'
      - '暗流|涟漪|交织|深不见底|无形的|细密的|[气息味]扑面而来|时间<clause>{0,3}(?:静止|凝固|一分一秒|一点一滴)'
      - '无声[的地](?:宣[告判战示]|嘲[讽笑弄]|控诉|诉说|较量|警告)'
  closing_moral:
    stock: true
    layer: narration
    ending: true
    density: 0.1
    weight: 1
    patterns:
      - '才刚刚开始|刚刚拉开|拉开了?[序帷]幕|命运的齿轮|殊不知|不知道的是|新的篇章|即将(?:到来|开始|来临|揭晓|展开|降临)'
      - '(?:这|一切)[，都]?(?:仅仅|只|才)是<clause>{0,3}开始|悄然(?:酝酿|逼近|降临|改变|转动|展开)|(?:风暴|风雨)<clause>{0,4}(?:酝酿|将至|欲来)|无论前[方路]|等待着?[他她]们?的'
  piled_words:
    layer: narration
    count: 3
    density: 0.8
    weight: 1
    patterns:
      - '<han>{2}的、<clause>{1,14}的'
      - '的[^的，。！？；：、\n]{1,5}的[^的，。！？；：、\n]{1,5}的[^的，。！？；：、\n]{1,5}的'
      - '[，。](?:<han>{2}[，、]){2}<han>{2}。'
      - '、<han>{4}、<han>{4}、<han>{4}'
      - '(?P<start>为了|因为|想起|关于)<clause>{1,10}(?:，(?P=start)<clause>{1,12}){2}'
      - '了(?:[^了。！？\n]{1,6}了){4}'
  little_gestures:
    layer: narration
    count: 5
    density: 1.5
    weight: 1
    patterns: ['了一[下眼瞬]|顿了顿|点了点头|摇了摇头|抬起头|低下头|转过[身头]|闭上眼|睁开眼|站起身|压低了?声音']
  fragments: {measure: fragments, density: 0.2, weight: 0.5}
  dashes: {layer: narration, count: 4, density: 1.5, weight: 1, patterns: ['—+']}
  ellipses: {count: 10, density: 5, weight: 0.5, patterns: ['…+|\.{3,}|。{3,}']}
  exclamations: {layer: narration, count: 10, density: 5, patterns: ['[！!]+']}
  ascii_punctuation: {count: 5, density: 1.5, patterns: ['[,;:?!](?<=<han>.)|\.(?<=<han>.)(?![.\w])']}
  stray_english:
    layer: narration
    count: 3
    density: 0.8
    patterns: ['[a-z](?<![a-z][a-z])(?:(?<=<han>.)|(?<=<han> .))[a-z]{4,}(?= ?<han>)']
  planning_words:
    count: 2
    density: 0.4
    weight: 0.5
    patterns: ['本章(?![完程])|伏笔|爽点|人设(?![计置法下立想宴])|[上下前]一章|第(?<!》第)[\d一二三四五六七八九十百]{1,5}章(?:[里中时]|的时候|提到)']
  same_starts: {group: D, measure: same_starts, count: 3, density: 0.8, weight: 0.5}
  even_paragraphs: {group: D, measure: even_paragraphs, count: 12, density: 2}
