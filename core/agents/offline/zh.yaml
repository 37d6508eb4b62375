# Model-written stock text. {a} and {b} are two of the cast; {place}, {thing} and {hour} are drawn from the lists.
notice: 【演练稿，由现成句子拼成。接入真实模型后才能正式开写。】
space: ""
stranger: 过路人
noted: （演练：照抄，未经理解）{text}
patched: （演练：接入真实模型后，这一段会照要求改写。）
shares_words: 与改动之处用词相近（演练只比对字面）
brief:
  premise: "{idea}。主角起初只想把日子过下去，却被一桩旧事缠住，不得不查个明白。"
  genre: 悬疑（演练稿）
  style: 第三人称，语气克制，多用对话
revised: "{text}（演练：真实的模型会按“{wish}”来改）"
talk: 演练模式下我听不懂这句话，只认“写下一章”“看3”“记住……”这类常用说法和指令。
style: 演练模式写不出文风描述；下面的统计和例文是真的。
analysis: 演练模式拆不了书；统计是真的。
rounds:
  - 主角最想要的是什么？: [弄清一桩旧事, 保住眼下的日子, 离开这个地方]
    想让读者读出什么滋味？: [步步惊心, 温暖里带点苦, 冷峻克制]
  - 结局往哪边走？: [如愿，但付出代价, 真相大白，人已不在, 留一个问号]
volumes:
  来客: "{a}被卷进一桩旧事，发现镇上人人都有所隐瞒。"
  旧账: "{a}追查下去，最信任的人成了对手。"
  对岸: "{a}拿自己最看重的东西，换来最后一句实话。"
goal: "{a}要弄清那桩旧事。"
world:
  地点: 故事发生在一座临水的小镇，进出只有一条路。
  规矩: 镇上的人入夜后不问来客的姓名。
  代价: 每知道一件旧事，就得拿一件自己的东西去换。
people:
  - {name: 沈舟, aliases: [阿舟]}
  - {name: 林晚, aliases: [晚姐]}
  - {name: 周砚秋, aliases: [周先生]}
  - {name: 何青禾, aliases: [小禾]}
  - {name: 赵长庚, aliases: [老赵]}
  - {name: 孟知遥, aliases: [孟掌柜]}
roles:
  - {identity: 三十出头，在镇上长大，左手有一道旧疤, want: 弄清那桩旧事的来龙去脉, voice: 话少，爱用反问}
  - {identity: 新来的外乡人，总带着一只旧皮箱, want: 找到一个失去音信的人, voice: 客气，从不把话说满, relation: "{a}有求于{b}，却没有说实话。"}
  - {identity: 镇上管账的老人，什么都记得, want: 让旧事继续埋着, voice: 慢条斯理，爱打比方, relation: "{a}是看着{b}长大的。"}
places: [渡口, 老茶馆, 后街, 祠堂, 石桥, 粮仓, 客栈, 山道]
things: [铜钥匙, 旧账本, 油纸伞, 船票, 怀表, 风灯, 家书, 木匣]
hours: [清晨, 正午, 黄昏, 深夜]
ending: "{a}查清了旧事，也付出了代价，最后选择留在镇上。"
plans:
  - {title: 来客, beats: "{a}在{place}遇见{b}。{b}留下{thing}，不肯说明来意。", hook: 门外又响起了脚步声}
  - {title: 旧账, beats: "{a}去{place}打听{thing}的来历。{b}的说法前后对不上。", hook: 账上多出一个名字}
  - {title: 夜路, beats: "{a}连夜跟着{b}到了{place}。两人为{thing}起了争执。", hook: 灯忽然灭了}
  - {title: 交换, beats: "{a}拿{thing}换来一句实话。{b}在{place}等了一整夜。", hook: 等的人没有来}
  - {title: 回声, beats: "{a}回到{place}，发现{thing}被人动过。{b}终于开口。", hook: 话只说了一半}
slip:
  sentence: 桌上明明只有两只碗，却坐了三个人。
  mended: 桌上摆着三只碗，坐了三个人。
  problem: 碗的数目与人数对不上（演练用的示例问题）。
claims:
  - sentence: 这是第{number}天的{hour}。
    into: time
    fields: {text: "第{number}天，{hour}"}
  - sentence: "{a}这一晚歇在{place}，没有再走。"
    into: facts
    fields: {subject: "{a}", attribute: 所在, text: "{a}眼下在{place}"}
  - sentence: "{b}把{thing}收进怀里，贴身放好。"
    sheet: things
    line: {name: "{thing}", op: held, holder: "{b}"}
  - sentence: 至于{thing}是谁留下的，没有人肯说。
    into: threads
    fields: {name: "{thing}的来历", action: planted, text: "不知道{thing}是谁留下的"}
  - sentence: 桌上明明只有两只碗，却坐了三个人。
sentences:
  - 风从{place}那头吹过来，带着潮气。
  - "{a}站了一会儿，把袖口的水拧干。"
  - “你来晚了。”{a}说。
  - “路不好走。”{b}没有抬头。
  - 远处有人在收摊，木板一块一块合上。
  - "{a}问起{thing}，{b}只说记不清了。"
  - 檐下的水滴了很久，才在石板上积成一小洼。
  - "{b}倒了一碗茶，推到桌子中间，谁也没有去碰。"
  - “去{place}的路，你还认得吗？”
  - "{a}点点头，又摇摇头。"
  - 一条狗从巷口探出头，看了看，又缩了回去。
  - "{b}把话咽了回去，转身去关窗。"
  - 墙上的告示被雨泡烂了，只剩半个红印。
  - “这件事，你最好别再问了。”{b}说得很慢。
  - "{a}想起上一回到{place}，还是许多年前的事。"
  - 灯芯爆了一下，屋里的影子跟着晃。
  - "{a}走在前面，{b}落后半步，一路无话。"
  - 隔壁传来算盘声，打打停停。
  - “要是我不答应呢？”{a}问。
  - "{b}笑了笑，从门后取下蓑衣。"
  - 通往{place}的石阶生了青苔，踩上去直打滑。
  - "{a}数过两遍，数目还是不对。"
  - 河面上起了雾，对岸的房子只剩屋脊。
  - “明天再说吧。”{a}吹熄了灯。
brainstorm:
  name: "{family}{given}"
  family: [祁, 骆, 闻, 卞, 童, 岑]
  given: [望山, 守拙, 半农, 听潮, 小满, 拾遗]
  titles: ["{place}旧事", "{hour}的{thing}", "{thing}之谜"]
  blurb: ["{hour}，{place}多了{thing}。《{idea}》，从这里讲起。（演练稿）"]
  tags: [悬疑, 演练]
