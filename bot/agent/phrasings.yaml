# Plain words that need no model. A pattern matches the whole message, folded and without its closing punctuation or
# a polite opening. Its named groups fill the command, as typed. The first match wins.
# <n> is a number, and <rest> an optional remainder after a comma, a colon or a space.
# <due> asks which threads are open. <sure> refuses a message that hesitates or asks for an opinion.
# `when` limits a line to: interviewing (questions are open), writing (a chapter is under way), quoting,
# naming (it names somebody in the book), timed (it asks for chapters at a time), or unaided (there is no model to
# ask, and it does not name this book).

- {when: interviewing, command: "/answer {all}", pattern: '(?P<all>((我?选\s*+)?(\d\s*+)?[a-c][\s,;、]*+){1,9})'}
- {when: interviewing, command: "/answer {all}", pattern: '(?P<all>[1-3][a-c][,;。][^?]+)'}
- {when: interviewing, command: "/answer ?", pattern: '你来?(定|决定)|你看着办|随便|都行|you (decide|choose)|up to you'}
- {when: interviewing, command: "/plan", pattern: '(都|全|全部|剩下的|其他的?)+由?你来?(定|决定)|别问了|you decide (the rest|everything)'}

- {when: writing, command: "/cancel", pattern: '(等等|等一下|等下|慢着|wait|hold on)[,:!\s]+(先?别写了?|不要写了|停下?|stop( writing)?)'}
- {when: writing, command: "/steer {text}", pattern: '(等等|等一下|等下|慢着|wait|hold on)[,:!\s]+(?P<text>(别|不要|不能|让|把|要|记得|改|don.t|do not|make|let|keep)[^?]+)'}
- {when: writing, command: "/steer {text}", pattern: '(?!.*(觉得|吗))(等一?下|慢着|对了)[,:!\s]+(?P<text>(别让|不要让|[^,我你]{1,6}(不能|不许|必须))[^?]+)'}

- {command: "/cost {when}", pattern: '(?P<when>今天|昨[天晚]|[这本]个?(周|星期|礼拜|月)|一共|总共|全书|这本书|第?<n>章)?(一共|总共)?(花了?多少钱?|(用|烧)了多少(钱|\s*token)|的?(花费|费用|开销)([是有]?多少)?)了?'}
- {command: "/cost {when}", pattern: '(how much (have|did) (we|i|you) spen[dt]|what (have|did) (we|i|you) spen[dt]|costs?|spending)( on)?( (?P<when>today|yesterday|last night|this week|this month|in all|chapter \d+))?( so far)?'}
- {command: "/cost next {count}", pattern: '再?写(?P<count><n>)章(大概|大约)?([要得]花?多少钱?|花?多少钱)'}
- {command: "/budget {amount}", pattern: '每天(最多|不超过|预算)[花用]?\s*(?P<amount>(\d+\.\d+|<n>)\s*(块钱?|元|tokens?))'}
- {command: "/budget book {amount}", pattern: '(这本书|全书)(一共|总共)?(最多|不超过|预算)[花用]?\s*(?P<amount>(\d+\.\d+|<n>)\s*(块钱?|元|tokens?))'}
- {command: "/budget 0", pattern: '先?(别|不要)再?花钱了?|stop spending'}
- {command: "/budget", pattern: '(看看?)?预算(还[剩有]多少)?|还[剩有]多少预算|(show (me )?)?(the )?budget'}

- {when: timed, command: "/schedule {all}", pattern: '<sure>(?P<all>.*(写|write).*)'}
- {command: "/schedule", pattern: '(看看?|看一?下|有哪些)?定时(任务)?|(show (me )?)?(the |my )?schedules?'}
- {command: "/schedule pause {number}", pattern: '(暂停定时(任务)?|pause (the )?schedule)\s*(?P<number>\d*)'}
# Paused and not removed, since it may be one that repeats.
- {command: "/schedule pause", pattern: '今[晚夜天](晚上)?的?先?(别写了?|不用?写了|不要写了)|今晚先不写|取消今晚的(定时)?'}
- {command: "/schedule resume {number}", pattern: '(恢复定时(任务)?|resume (the )?schedule)\s*(?P<number>\d*)'}
- {command: "/schedule remove {number}", pattern: '((取消|删除|删掉)定时(任务)?|(remove|cancel|delete) (the )?schedule)\s*(?P<number>\d*)'}
- {command: "/quiet off", pattern: '(关[闭掉]|取消)免打扰'}
- {command: "/release {rate}", pattern: '(我们?|这本书|(we|i) (release|publish|post) )?(?P<rate>(每天|每日|一天|每周|一周)((更新?|发)<n>章|(<n>|双)更)|[日周]更<n>章|\w+ chapters? (a|per) (day|week))'}
- {command: "/history settings", pattern: '(最近)?(谁[改动][了过]?(我的)?设定了?|设定[是被]?谁[改动][的了过]{1,2})|who changed the (settings?|world|canon)'}
- {command: "/status", pattern: '((存稿还?(能?(够|撑|发|用){1,2}(几天|多久)|够不够|够吗|[有剩](多少|几)章?)|还?[有剩](多少|几)章?存稿|(看看?|看一?下)?(进度|存稿)(怎么样|如何)?了?|[这本]个?(周|星期|礼拜)花了?多少钱?|(最近)?(谁[改动][了过]?(我的)?设定了?|设定是?谁[改动][的了过])|(一共|总共|现在)?写了多少字了?|status|progress|how (many days of|much) reserve( is left)?|who changed the settings)[?,。\s]*){1,5}'}
- {command: "/heartbeat now", pattern: '(<due>[?,\s]*)?(有?谁|有?哪些(人物?|角色))(好久|很久|太久)没有?(出场|露面|出现|登场|出来)过?了?([?,\s]*<due>)?|who has been (absent|away)'}

- {command: "/write 1-{last} {rest}", pattern: '(((直接)?开写|开始写)[,\s]*)?(先?写前|write the first\s*)(?P<last><n>)(章|\s*chapters)<rest>'}
- {command: "/write", pattern: '下一章|(the )?next chapter'}
- {command: "/write 连写{count}章 {rest}", pattern: '(再写|连写|(接着|继续)写(?!\d))(?P<count>[2-9两二三四五六七八九十])章([,\s]+(?P<rest>最多花?(\d+\.\d+|<n>)(块钱?|元)))?'}
- {command: "/append {chapter} {rest}", pattern: '<sure>(((接着|继续|往下)写|续写|continue|go on with)\s*(?P<chapter>第<n>章|(?<=续写)(?<!继续写)\d+|chapter\s*\d+))<rest>'}
- {command: "/append {chapter} {length} {rest}", pattern: '<sure>(把?(?P<chapter>第<n>章|\d+章)[,\s]*再?((接着|继续)?往下写|(接着|继续)写|续写)(下去|一下)?\s*(?P<length><n>字)?(左右)?)<rest>'}
- {command: "/append onward {length} {rest}", pattern: '<sure>(?!.+[,\s].{0,3}写.?<n>章)((从这[里儿]|接着这[个段里])?((接着|继续)?往下写|(接着|继续)写|续写)(下去|一下)?(\s*(?P<length><n>字)(左右)?)?|(continue|go on|carry on) (from here|writing)|keep writing)<rest>'}
- {when: quoting, command: "/append", pattern: 'continue( this)?'}
- {command: "/keep {chapter}", pattern: '(这一?章|本章|(?P<chapter>第<n>章))我?(已经)?写[完好]了|this chapter is (finished|done)'}
- {command: "/keep {chapter}", pattern: '(?P<chapter>chapter \d+) is (finished|done)'}
# What follows must be about the chapter. If it asks, hedges or says which chapters, it is left to the model.
- {command: "/write next {rest}", pattern: '<sure>(?!.+[,\s].{0,3}写.?<n>章)((接着|继续|再|开始|直接)?写(下一章|一章)|再?[来更]一章|(开始|直接)写|(直接)?开写|write (the )?next chapter|start writing)<rest>'}
- {command: "/write {chapters} {rest}", pattern: '<sure>(写|write)\s*(?P<chapters>(chapters?\s*)?第?<n>章?(\s*(-|~|到|至|to)\s*第?<n>章?)?)(?!\s*(字|words))(?!(?<!章) )<rest>'}
- {command: "/write {chapters} {length} {rest}", pattern: '<sure>((?P<chapters>第<n>章|\d+章)[,\s]*写个?(?P<length><n>字)(左右)?)<rest>'}
- {command: "/rewrite {chapter} {rest}", pattern: '(重写(一[下遍])?|rewrite)\s*(?P<chapter>(chapter\s*)?第?(?!一[下遍])<n>章?)<rest>'}
- {command: "/rewrite {chapter} {rest}", pattern: '<sure>(把?(?P<chapter>第<n>章|\d+章)重写(一[下遍])?)<rest>'}
- {command: "/read {chapter}", pattern: '((给我|我[要想]?)?(看|读|看看|看下|看一下|看一眼)|查看|发我|打开|read|show( me)?)\s*(?P<chapter>(chapter\s*)?(第<n>章?|\d+章?))'}
- {command: "/read {chapter}", pattern: '把?(?P<chapter>第<n>章|\d+章)(发给?|给)我(看看?|看一?下|一下)?'}
- {command: "/learn {range}", pattern: '通读(一[下遍])?(全书|(?P<range>第?<n>章?\s*(-|~|到|至)\s*第?<n>章?))'}
- {command: "/read", pattern: '(看|读|看看|看一?下)最新的?(一章|章节)'}
- {command: "/resume", pattern: '继续|接着[来做跑]|继续[做跑]|下一步|continue|go on|carry on|resume|next'}
- {command: "/pause", pattern: '先?暂停(一下)?|pause'}
- {command: "/cancel", pattern: '停|停下|停止|取消(任务|写作)?|先?别写了|stop( writing)?|cancel( it| that)?'}
- {command: "/retry", pattern: '重试|再试一次|retry|try again'}
- {command: "/tasks", pattern: '(怎么|咋)还?(没有?(动静|反应|好|写完)|不动|停)了?|为(什么|啥)停了|卡住?了吗?|还在写吗|写到哪[儿里]?了|写[完好](了[吗没]|了?没有?)|好了[吗没]|还要多久|昨晚写[得的]怎么?样了?|昨晚写了几章|how is it going'}

- {command: "/rule {text}", pattern: '(记住|记下|记一下|remember)[,:\s]*(?P<text>(以后|今后)?((别|不要|不许|不准|禁止|少|多)再?[写用]|每[章段]|文风|用第[一二三]人称|(never|don.t|do not|always) (use|write))[^?]*)'}
- {command: "/rule {text}", pattern: '<sure>(?P<text>(以后|今后)?都?(别|不要|不许|不准)再?[写用](“[^”]+”|「[^」]+」|"[^"]+"))(这个词)?了?'}
- {command: "/remember {text}", pattern: '((记住|记下|记一下)(?![了没吗的])[,:\s]*|remember(:| that)\s*)(?P<text>[^?]{3,}(?<![吗没呢]))'}
- {command: "/undo dream", pattern: '(撤销|撤回)掉?(那次|上次|刚才|之前)?的?(记忆)?整理|把(那次|上次|刚才|之前)?的?(记忆)?整理(撤销|撤回|撤)[掉了]?|undo (the|that) (dream|tidy-?up)'}
- {command: "/undo", pattern: '撤销|撤回|undo( that)?'}
- {command: "/dream", pattern: '(整理|清理|梳理)一?下?记忆|把?记忆(整理|清理|梳理)一?下|tidy( up)? (the |your )?memory'}
- {command: "/sheet", pattern: '(给我|来|看看?|看一?下)?(一?[张份])?(主角的?)?(人物卡|角色卡|状态表|状态栏|属性面板)|(show (me )?|give me )?(an? |the )?(character|status) sheet'}
- {when: naming, command: "/sheet {who}", pattern: '(给我|来|看看?|看一?下)?(一?[张份])?(?P<who>[^,?把给]{1,16}?)的?(人物卡|角色卡|状态表|状态栏|属性面板)'}
- {when: naming, command: "/sheet sources {who}", pattern: '(?P<who>[^,?把让的]{1,12}?)((现在|目前|如今)?(是?(什么|啥)(境界|修为|等级|状态)了?|(身上)?带[着了](啥|些?什么|哪些)(东西)?|(身上|手里|手上)[都还]?有(啥|什么|些什么|哪些东西)|(身上|手里)?还?[有剩欠]多少(钱|灵石|银子|积分|债))[,?\s]*){1,3}'}
- {when: naming, command: "/sheet {who}", pattern: '(show (me )?|give me )?(?P<who>[^?]{1,30}?).s (character |status )?sheet'}
- {when: naming, command: "/sheet sources {who}", pattern: 'what (does|is) (?P<who>[^?]{1,30}?) (have|own|carry|carrying)( now)?'}
- {command: "/untrack {name}", pattern: '(人物卡|状态表)[里上]?(以后)?(不用|不要|别|不)再?(记录|记|追踪)(?P<name>[^,?]{1,12}?)了?'}
- {command: "/untrack {name}", pattern: '(以后)?(不用|不要|别)再?追踪(?P<name>[^,?]{1,12}?)了?'}
- {command: "/untrack {name}", pattern: '(stop tracking|don.t track|do not track) (?P<name>[^,?]{1,30})'}
- {command: "/track {name}", pattern: '((人物卡|状态表)[里上]?(再|也|要|多)?(加上|加一[项栏行条]|记上|记录|记一下|追踪|加|记):?|(start tracking|keep track of) )(?P<name>[^,?吗]{1,30})'}
- {command: "/threads", pattern: '<due>|(看看?|看一?下)?伏笔|(show (me )?)?(the )?(open )?threads'}
- {command: "/why", pattern: '(这一?章)?[它你]?(为什么|为啥|为何|干嘛)(要|会)?(这[么样]写|写成这样)的?|(这一?章)?[它你]?是?(根据|依据|照着?)(什么|啥)写的|why did (it|you) write (it|that)( that way)?'}
- {command: "/directions {all}", pattern: '(?P<all>[^别不]{0,30}[给来想出]我?[三3几]个(方向|走向)|(后面|接下来|往后|下一卷)[^别不]{0,20}怎么[走写发].{0,4}[给来想出]我?[三3几]个(思路|方案)|(give me |offer )?(three|3) directions)'}
- {command: "/blurb", pattern: '(看看?|看一?下)?简介|(show (me )?)?(the )?blurb'}
- {command: "/outline", pattern: '(看看?|看一?下)?大纲|(show (me )?)?(the )?outline'}
- {command: "/cast", pattern: '(看看?|看一?下)?人物表?|(show (me )?)?(the )?cast'}
- {command: "/world", pattern: '(看看?|看一?下)?(世界观|(世界)?设定)|(show (me )?)?(the )?world'}
- {command: "/brief", pattern: '(看看?|看一?下)?梗概|(show (me )?)?(the )?brief'}
- {command: "/memory", pattern: '(看看?|看一?下)?记忆|(show (me )?)?(the |your )?memory'}

- {command: "/waive {rest}", pattern: '((这|那|这里|那里|这个)?我?是?(故意|有意)(这[么样]写)?的|[这那]?不是\s*(bug|硬伤|漏洞)|(that is|that.s|it is|it.s) (deliberate|on purpose))<rest>'}
- {command: "/audit {range} {cap}", pattern: '((检?查|排查)(一?[下遍]|查)?(全书|整本书|(?P<range>第?<n>章?\s*(-|~|到|至)\s*第?<n>章))|全书检?查一[下遍])(的?(前后)?矛盾|有没有(前后)?矛盾)?([,\s]+(?P<cap>最多花?(\d+\.\d+|<n>)(块钱?|元)))?|audit( the( whole)? book)?|check the (whole )?book for contradictions'}
- {command: "/review {chapter}", pattern: '(审|审校|审一下|检查|review)\s*(?P<chapter>(chapter\s*)?(第<n>章?|\d+章?))'}

- {when: quoting, command: "/draw {count}版 {how} {rest}", pattern: '<sure>(把?这[一几]?[段句]话?)?(?P<how>扩写|精简|润色)?(一下)?[,\s]*(再?来|给我?|写|出)?(?P<count><n>)(版|稿|个版本)([,:\s]+(?P<rest>.+))?'}
- {when: quoting, command: "/revise {all}", pattern: '<sure>(?!.*<n>(版|稿|个.{0,6}版本))(?P<all>(把?这[一几]?[段句]话?)?(再?(扩写|精简|润色|缩写|扩到|缩到|砍一半).{0,200})|把?这[一几]?[段句]话?删掉|删掉这[一几]?[段句]话?|(expand|tighten|polish) (this|it)\b.{0,400})'}
- {command: "/draw {chapter} {where} {count} {how} {rest}", pattern: '<sure>把?(?P<chapter>第?<n>章)?的?(?P<where>第<n>(段?[-~到至]第?<n>)?段|最后一段|“.+”)[,\s]*(?P<how>扩写|精简|润色)?(一下)?[,\s]*(再?来|给我?|写|出)?(?P<count><n>)(版|稿|个版本)([,:\s]+(?P<rest>.+))?'}
- {command: "/revise {chapter} {where} {how}", pattern: '<sure>(?!.*<n>(版|稿|个.{0,6}版本))把?(?P<chapter>第?<n>章)?的?(?P<where>第<n>(段?[-~到至]第?<n>)?段|最后一段|“.+”)[,\s]*(?P<how>再?(扩写|精简|润色|缩写|扩到|缩到|砍一半).{0,200}|删掉)'}
- {command: "/revise {chapter} {where} {how} {rest}", pattern: '<sure>(?!.*<n>(版|稿|个.{0,6}版本))((?P<how>扩写|精简|润色)(一下)?(?P<chapter>第?<n>章)?的?(?P<where>第<n>(段?[-~到至]第?<n>)?段|最后一段))<rest>'}
- {command: "/revise {chapter} {where} {how}", pattern: '(?P<how>expand|tighten|polish) (?P<where>paragraph \d+) (of|in) (?P<chapter>chapter \d+)'}
- {when: quoting, command: "/revise {all}", pattern: '(?P<all>[^?]{0,200}((只|就)改这[一几]?[段句处]|把?这[一几]?[段句处]改[一下改成得]*[^?]{0,200})|(revise|rework|fix) (only |just )?this (passage|paragraph|sentence)[^?]{0,400})'}
- {when: quoting, command: "/revise {all}", pattern: '<sure>(?!.*<n>(版|稿|个.{0,6}版本))(?P<all>这[一几]?[段句]话?[^,。]{1,30}[,。]\s*改(?![天日不])[^?]{2,100})'}
- {command: "/revise {chapter} {text}", pattern: '把?(?P<chapter>第?<n>章)(?P<text>改成[^?]{2,200}?)([,。]\s*(看看?)?(后面|后文)(有?哪些(地方)?要[动改]|要[动改]哪些|有(什么|啥)影响))?'}
- {command: "/impact {chapter} {who}{what}", pattern: '(有?(读者|人)说)?(?P<who>[^\s,\d第]{2,8}?)(不是|明明)?在?(?P<chapter>第?<n>章)就?(已经)?(?P<what>[^,]{1,20}了)吗?[,?]\s*(后面)?(怎么|咋|为什么|为啥|后面)又.*'}
- {command: "/impact", pattern: '后面(有?哪些|什么)要[动改]|what (else )?does that affect'}
- {command: "/diff", pattern: '改了哪[里儿些]|what changed'}
- {command: "/versions", pattern: '有哪些版本|(看看?)?版本'}
- {command: "/use {version}", pattern: '用(?P<version>第<n>[版稿])'}
- {command: "/replace {chapter}", pattern: '(?P<chapter>第?<n>章?)?[,\s]*就?(以(这个|这一?[版份]|我的|我这[版份个]|我[改写]的(这[版份个])?)为准|[用按]我(这一?[版份]|[改写]的这[版份个])来?)'}
- {command: "/draw {what}", pattern: '(?P<what>(第?<n>章)?(的?结尾)?再?来<n>[版稿])'}
- {command: "/draw {chapter} 结尾 {count}版", pattern: '(?P<chapter>第?<n>章)?的?结尾(再|另|多)?[写来出给换](?P<count><n>)([版稿个种]|个版本)(看看)?'}
- {command: "/draw {chapter} 结尾 {count}版", pattern: '(?P<chapter>第?<n>章)?(再|另|多)?[写来出给换](?P<count>[2-9两三四五])[版个种]结尾(看看)?'}
- {command: "/use previous", pattern: '还是(上一|前一|(之前|原来|刚才)的?那一?)[版稿](更|比较)?好|(还是)?(用回?|换回|退回)(上一|前一|(之前|原来)的?那一?)[版稿]|(use|go back to) the (previous|last) version'}
- {command: "/publish {chapters}", pattern: '(?P<chapters>第?<n>章?\s*(-|~|到|至)\s*第?<n>章?)都?(已经?)?都?(发(布|表|出去|过)?|上架|更新)了'}
- {command: "/publish 1-{last}", pattern: '前(?P<last><n>)章都?(已经?)?都?(发(布|表|出去|过)?|上架|更新)了'}
- {command: "/publish 1-{last}", pattern: '(已经?)?(发布?|更新)到了?第?(?P<last><n>)章了?'}
- {command: "/find {old} => {new}", pattern: '(把?(全书|全文|整本书)[里中]?的?把?|把(?=所有))(所有的?)?(?P<old>“[^”]+”|「[^」]+」|"[^"]+"|[^\s,。“「"]{1,8}?)(全部|全都|都|统一)?(替?换成|替换为)(?P<new>“[^”]*”|「[^」]*」|"[^"]*"|[^\s,。吗“「"]{1,8})'}
- {command: "/find {old} => {new}", pattern: 'replace (?P<old>“[^”]+”|"[^"]+") with (?P<new>“[^”]*”|"[^"]*") (everywhere|throughout)'}
- {command: "/find {phrase}", pattern: '(全书|全文)?查找(一下)?[:\s]*(?P<phrase>“[^”]+”|「[^」]+」|"[^"]+"|(?!.*(资料|矛盾|有没有|哪|一下|的地方))[^,。?“「"]{1,12})'}
- {command: "/find {phrase}", pattern: '(全书|书里)?(?P<phrase>“[^”]+”|「[^」]+」|"[^"]+")(这个词)?(在?(全书|书)[里中]?)?(一共|总共)?(出现|用)[了过]?(几|多少)[次处回遍]'}
- {command: "/find {phrase}", pattern: '(find|how (many times|often) does) (?P<phrase>“[^”]+”|"[^"]+")( (occur|appear))?'}
- {command: "/recast {old} {new}", pattern: '把?(?P<old>[^\s,。把书我你他她不别想给]{2,8})改名(?!字)[为叫成]?(?P<new>[^\s,。了吗]{2,8})'}
- {when: naming, command: "/recast {old} {new}", pattern: '把?(?P<old>[^\s,。把书我你他她不别想给]{2,8}?)(的名字[改换][成为叫]|改叫)(?P<new>[^\s,。了吗]{2,8})'}
- {command: "/insert {chapter}", pattern: '在?(?P<chapter>第?<n>章?)(后面?|之后)再?[插加补]入?一章'}
- {command: "/export {what}", pattern: '(导出|export\b)\s*(?P<what>([\d第到至章~,\s-]|全书|全部|格式|番茄|起点|晋江|txt|word|docx|epub|markdown|md|jsonl)*)'}
- {command: "/export {chapters} {format}", pattern: '(把|导出)\s*(?P<chapters>第?<n>章?(\s*(-|~|到|至)\s*第?<n>章?)?)(导出来?)?[,\s]*(导出?[成为]|[发按用要])?(?P<format>番茄|起点|晋江|txt|word|docx|epub)(用|的?格式)?'}
- {command: "/contents", pattern: '(看看?|看一?下)?目录|(show (me )?)?(the )?contents'}

- {command: "/role {all}", pattern: '[把让]?\s*(?P<all>((@[^@]{1,40}?)+(能审稿|可以审稿|负责审稿|来审稿|能写|可以写|只[能许]?提(建议|意见)|只能看不能改|只能看|只读|(是|当|做|设为)(编辑|作者|读者|所有者|自己人)|is an? (editor|writer|reader|owner|insider))[,;、。.\s]*){1,10})'}
- {command: "/link me", pattern: '(关联|绑定)(账号|飞书|企业微信|企微)'}
- {command: "/members", pattern: '(看看?)?成员|都?有谁|谁是编辑|我是什么(权限|角色)|(show (me )?)?(the )?members'}
- {command: "/comment {chapter} {text}", pattern: '(?P<chapter>第?<n>章)?的?(批注|comment)[:]\s*(?P<text>.+)'}
- {command: "/doc pull {chapter}", pattern: '收回(?P<chapter>第?<n>章)?的?文档|pull the doc'}
- {command: "/comments apply {chapter}", pattern: '按(照)?(?P<chapter>第?<n>章)?的?批注(改|修改)(一下|一遍)?|apply the comments'}
- {command: "/comments {chapter}", pattern: '(看看?|看一?下)?(?P<chapter>第?<n>章)?的?批注|(show (me )?)?(the )?comments'}
- {command: "/proposals", pattern: '(看看?|看一?下|有哪些)建议|(show (me )?)?(the )?proposals'}
- {command: "/proposal accept {number}", pattern: '采纳(建议)?\s*(?P<number>p\d+)'}
- {command: "/proposal decline {number} {rest}", pattern: '((不采纳|驳回)(建议)?\s*(?P<number>p\d+))<rest>'}
- {command: "/approval on", pattern: '(开启|打开)审批'}
- {command: "/approval off", pattern: '关[闭掉]审批'}
- {command: "/approve", pattern: '有(什么|哪些)要我?审的|待审'}
- {command: "/approve {chapter}", pattern: '(?P<chapter>第?<n>章|\d+)\s*(审核|审批)?通过了?'}
- {command: "/approve {chapter}", pattern: '(通过|approve)\s*(?P<chapter>(chapter\s*)?第?<n>章?)?'}

- {command: "/research {question}", pattern: '调研一?下[,:\s]*(?P<question>[^?]{2,200})'}
- {command: "/sample", pattern: '(看看?|看一?下|打开)?样书|(show (me )?|open )?(the )?sample( book)?'}
- {command: "/books", pattern: '(看看?|看一?下)?书架|我?有哪些书|(show (me )?)?my books'}
- {command: "/template {name} 改编 {title} {range}", pattern: '<sure>[把将]?(这本书|(?P<title>《.+》))?的?(?P<range>第?<n>章?(\s*(-|~|到|至)\s*第?<n>)?章)改编[成为](一部)?(?P<name>微?短剧|剧本)(剧本)?'}
- {command: "/template {name} 改编 {title} 1-{last}", pattern: '<sure>[把将]?(这本书|(?P<title>《.+》))?的?前(?P<last><n>)章改编[成为](一部)?(?P<name>微?短剧|剧本)(剧本)?'}
- {command: "/template {name} adapt {range}", pattern: '<sure>adapt (?P<range>chapters? \d+( ?(-|to) ?\d+)?) (into|as) an? (?P<name>short drama|screenplay)'}
- {command: "/template switch {text}", pattern: '[换改][成为用](?P<text>\w{2,5}?)的?模板'}
- {command: "/template switch {text}", pattern: '[换改][成为用](?P<text>修仙|玄幻|都市|系统流?|悬疑|历史|科幻|末世|无限流|古言|现言|年代文|种田文?|快穿|穿书|纯文学|网文)的?写法'}
- {command: "/template switch {text}", pattern: '(?:switch|change) to the (?P<text>[\w -]{3,30}) template'}
- {command: "/template {text}", pattern: '(开一?本?新书|[新另再]开一本书?)[,:\s]*(?P<text>[^《]*(沿用|文风照旧|文风不变).*)'}
- {command: "/new {text}", pattern: '(开一?本?)?新书[:\s]*(?P<text>《.+》.*)'}
- {command: "/new {text}", pattern: '((开一?本?)?新书|new book):\s*(?P<text>.+)'}
- {when: unaided, command: "/memory edit {text}", pattern: '<sure>(不对|错了|记错了|no|wrong)[,:!。\s]+(?P<text>[^,]{1,30}(是|\bis\b|\bare\b)[^,]{1,60})'}
- {when: unaided, command: "/secret {chapter} 关于 {subject}", pattern: '(?P<subject>[^,\d]{2,20}?)在?(?P<chapter>第?<n>章)[之以]?前(不能|不要|不许|别)(暴露|揭晓|揭穿|泄露|公开)'}
- {when: unaided, command: "/secret {chapter} 关于 {subject}", pattern: '(?P<subject>[^,\d]{2,20}?)[要得]?(瞒|藏|保密)到(?P<chapter>第?<n>章)'}
- {when: unaided, command: "/new {text}", pattern: '<sure>(我?(想|要|打算|准备)?写一?[本部个篇]?[^《,]{0,12}[,\s]*(书?名?叫做?|书名是?)?)?(?P<text>《[^》]+》.{5,})'}
- {when: unaided, command: "/new {text}", pattern: '我?(想|要|打算|准备)写一?[本部个篇]?[^《,]{0,12}[,\s]*(书?名?叫做?|书名是?)?(?P<text>《[^》]+》)'}
- {when: unaided, command: "/new 《未命名》 {all}", pattern: '(?P<all>我?(想|要|打算|准备)?写一?[本部个篇](?![^,]*[章段])[^,]{0,30}(小说|书|故事|网文).*)'}
- {when: unaided, command: "/new {text}", pattern: '<sure>(i.{0,14} to write an? [\w -]{0,30}(called|titled) )?(?P<text>["“][^"”]{1,60}["”][,:\s]+.{15,})'}
- {when: unaided, command: "/new “Untitled” {all}", pattern: '(?P<all>((i want to|i would like to|i.d like to|let.s|help me) )?write an? [\w -]{0,30}(novel|book|story)\b.*)'}
- {command: "/plain", pattern: '“?纯文[本字](模式)?”?|只发文字|看不到卡片|plain( text)?'}
- {command: "/plain off", pattern: '(恢复|换回)卡片|关[闭掉]纯文[本字](模式)?|cards again'}
- {command: "/help", pattern: '你好|您好|在吗|嗨|帮助|怎么用|你都?(能|会|可以)(帮我)?[做干]些?(什么|啥|嘛)呢?|你是谁|(你|都)?有(什么|哪些)功能|who are you|hi|hello|hey|help|what can you do'}
