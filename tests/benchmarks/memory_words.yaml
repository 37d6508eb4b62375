# Model-written stock for the memory benchmark. A fact has one wording in memory (note), others in the prose (told,
# echo, recalled), and a plan that needs it shares only a name or a topic with them.
zh:
  gap: ""
  length: 3000
  surnames: 林 陈 沈 赵 苏 顾 叶 陆 韩 秦 白 江 温 谢 唐 宋 许 程 方 孟 裴 萧 柳 杜
  given: 越 默 然 青 远 舟 宁 川 岚 昭 衡 云 棠 砚 遥 安 知 微 照 野 清 和 怀 瑾 南 星 望 秋 长 庚
  # Planted values are made of these and nothing else is, so that they can be counted exactly.
  coins: 琅 玕 珞 璎 琮 璜 珩 瑄 璟 琨 崆 峒 嵘 岫 峤 崧 巍 岷 嵋 崤 沅 澧 潇 淇 洮 渭 漳 汾 沂 泗 鸾 鹄 鹭 鸢 鹞 麒 麟 螭 虬 蛟 芷 蘅 菡 萏 蓼 荻 芩 苓 蒹 葭 昴 觜 轸 胃 娄 奎 亢 氐 箕 璇
  alias: "{value}客"
  sounds: 山 水 风 雨 灯 火 门 窗 街 巷 桥 船 茶 酒 米 盐 布 纸 墨 车 马 草 花 树 叶 沙 尘 烟 雾 霜 雪 井 墙 院 楼 台 市 集 田 园 河 湖 坡 岭 檐 阶 帘 席 炉 柴 钟 鼓 旗 绳 网 篮 桶 瓦 砖 泥
  colours: 赤 玄 苍 素 紫 碧 残 旧 寒 暖 断 缺 双 孤 古 小 重 轻 哑 裂
  stuffs: 铜 铁 玉 骨 木 银 金 竹 石 陶 角 漆 锡 皮 晶
  things: 灯 镜 铃 匣 印 簪 环 笛 壶 尺 锁 钥 盘 符 杯 扇 梳 珠 刀 鼎
  arts: 剑法 掌法 步法 心诀 指法 拳经 枪术 阵图 针法 身法 刀诀 咒 棍法 腿法 吐纳术
  images: 落雁 惊鸿 回风 流云 破浪 摘星 伏虎 穿花 踏雪 追月 听潮 折梅 分光 镇岳 游龙 拂柳 焚野 凝霜 奔雷 归元 碎玉 逐日 藏锋 问心 渡江
  filler:
    - "{name}在{a}边停了一会儿，听见{b}那头有人说话。"
    - "{a}上落了一层灰，{b}也早就没人管了。"
    - "“先去看看{a}。”{name}说，“{b}的事回头再讲。”"
    - "天色暗下来，{a}和{b}都看不真切。"
    - "{name}没有答话，只把{a}往{b}旁挪了挪。"
    - "有人从{a}后面绕出来，手里提着{b}。"
    - "过了{a}便是{b}，{name}走得比平日慢。"
    - "谁也没提{a}，倒是{b}被翻来覆去地问。"
  mention: "{name}又说起{topic}，旁人只当没听见。"
  event: "{name}在{a}与人争执，为的是{b}。"
  clock: "已是第{number}日的黄昏。"
  facts:
    place: {attribute: 所在, note: "{name}身在{value}城。", told: "{name}连夜赶到了{value}城。", echo: "{value}城的雨下个不停，{name}没有出门。", recalled: "{name}想起当初住在{value}城的日子。"}
    rank: {attribute: 境界, note: "{name}的境界是{value}境。", told: "{name}终于踏入了{value}境。", echo: "凭{value}境的修为，{name}并不怕他们。", recalled: "那时{name}还只是{value}境。"}
    weapon: {attribute: 兵器, note: "{name}的兵器是{value}剑。", told: "{name}从此改用{value}剑。", echo: "{name}把{value}剑横在膝上。", recalled: "{name}从前使的是{value}剑。"}
    origin: {attribute: 出身, note: "{name}出身于{value}村。", told: "{name}是{value}村里长大的。", echo: "{name}说话还带着{value}村的口音。"}
    thing: {attribute: "{topic}", note: "{name}把{topic}藏在{value}寺。", told: "{name}悄悄将{topic}留在了{value}寺。", echo: "{topic}还在{value}寺，{name}对此很放心。", recalled: "{name}早先曾把{topic}放在{value}寺。"}
    art: {attribute: "{topic}", note: "{name}的{topic}学自{value}真人。", told: "{value}真人把{topic}传给了{name}。", echo: "{name}练着{topic}，想起{value}真人的话。"}
    bond: {attribute: 关系, note: "{name}与{topic}立有{value}之约。", told: "{name}同{topic}击掌，定下{value}之约。", echo: "{name}没忘记同{topic}的{value}之约。", recalled: "{name}同{topic}有过{value}之约。"}
    secret: {attribute: 真实身份, note: "{name}其实是{value}。", told: "没有人知道，{name}就是{value}。", echo: "身为{value}，{name}不得不处处小心。"}
    thread: {note: "{name}收到的{value}密信是谁写的，尚无答案。", told: "{name}收到一封没有落款的{value}密信。", paid: "{name}查明了写密信的人。"}
  alias_told: "江湖上都管{name}叫{alias}。"
  plan:
    person: ["{name}突然登门，带来一个坏消息。", "众人在半路上遇见{name}。", "{name}被卷了进来，不肯表态。"]
    thing: ["有人打听{topic}的下落。", "要过这一关，非得取回{topic}不可。"]
    art: ["危急关头，{name}只好使出{topic}，被人认出了师承。", "{name}的{topic}露出破绽。"]
    bond: ["{name}和{topic}当面翻脸。"]
en:
  gap: " "
  length: 1500
  surnames: Ash Bell Cole Dunn Frost Gray Hale Irwin Keane Lowe Marsh North Orr Pike Quill Reed Shaw Thorne Vane Wells Young Crane Drake Flint
  given: Ann Anna Ben Bena Cal Calla Dan Dana Eli Elia Finn Finna Gil Gilla Hal Halla Ivo Ivor Jon Jona Kit Kitty Leo Leon Mar Mara Ned Neda Ros Rosa
  coins: zal zor zen zik zum xan xel xor xil xum qua qel qor qin qub vox vez vyr vuz vax jax jez jox jyn juz kyz kez kox kuz kax yax yez yox yuz yiz wyx wez wox wuz wax
  alias: "{value} Jack"
  sounds: ba be bi bo da de di do fa fe la le li lo ma me mi mo na ne ni no pa pe pi po ra re ri ro sa se si so ta te ti to gan gel hom lin mer nor pel ron sil tam ber dun
  colours: red black grey white purple green broken old cold warm cracked chipped twin lone ancient little heavy light silent split
  stuffs: bronze iron jade bone oak silver gold bamboo stone clay horn lacquer tin leather crystal
  things: lamp mirror bell casket seal hairpin ring flute flask ruler lock key dish charm cup fan comb bead knife cauldron
  arts: cut palm step chant grip fist thrust ward stitch dodge parry curse sweep kick breath
  images: goose swan gale cloud wave star tiger blossom snow moon tide plum beam mountain dragon willow wildfire rime thunder spring shard sun sheath heart river
  filler:
    - "{name} stopped by the {a} for a while and heard someone talking beyond the {b}."
    - "Dust lay on the {a}, and nobody had seen to the {b} in years."
    - "“See to the {a} first,” said {name}. “The {b} can wait.”"
    - "It grew dark, until neither the {a} nor the {b} could be made out."
    - "{name} gave no answer, and moved the {a} closer to the {b}."
    - "Someone came round from behind the {a}, carrying a {b}."
    - "Past the {a} lay the {b}, and {name} walked more slowly than usual."
    - "No one spoke of the {a}, but they asked about the {b} again and again."
  mention: "{name} brought up the {topic} again, and the others pretended not to hear."
  event: "{name} quarrelled at the {a} over a {b}."
  clock: "It was dusk on day {number}."
  facts:
    place: {attribute: whereabouts, note: "{name} is in the city of {value}.", told: "{name} rode all night and reached {value}.", echo: "It rained on {value}, and {name} stayed indoors.", recalled: "{name} thought of the old days in {value}."}
    rank: {attribute: rank, note: "{name} holds the rank of {value}.", told: "At last {name} was raised to {value}.", echo: "Being a {value}, {name} had no fear of them.", recalled: "Back then {name} had been a mere {value}."}
    weapon: {attribute: weapon, note: "{name} carries the sword {value}.", told: "From that day {name} fought with {value}.", echo: "{name} laid {value} across both knees.", recalled: "{name} used to fight with {value}."}
    origin: {attribute: birthplace, note: "{name} was born in {value}.", told: "{name} had grown up in {value}.", echo: "{name} still had the accent of {value}."}
    thing: {attribute: "{topic}", note: "{name} keeps the {topic} hidden at {value} Abbey.", told: "{name} quietly left the {topic} at {value} Abbey.", echo: "The {topic} was still at {value} Abbey, which put {name} at ease.", recalled: "{name} had once stowed the {topic} at {value} Abbey."}
    art: {attribute: "{topic}", note: "{name} learned the {topic} from Master {value}.", told: "Master {value} taught {name} the {topic}.", echo: "Practising the {topic}, {name} heard the voice of Master {value}."}
    bond: {attribute: relationship, note: "{name} is bound to {topic} by the {value} Oath.", told: "{name} and {topic} shook hands on the {value} Oath.", echo: "{name} had not forgotten swearing the {value} Oath with {topic}.", recalled: "{name} and {topic} had once sworn the {value} Oath."}
    secret: {attribute: true identity, note: "{name} is really {value}.", told: "Nobody knew that {name} was {value}.", echo: "As {value}, {name} had to be careful."}
    thread: {note: "Who sent {name} the {value} letter is still unknown.", told: "{name} received the unsigned {value} letter.", paid: "{name} found out who had written the letter."}
  alias_told: "On the road they called {name} {alias}."
  plan:
    person: ["{name} turns up with bad news.", "On the way they run into {name}.", "{name} is dragged in and will not take sides."]
    thing: ["Somebody is asking after the {topic}.", "There is no way through without fetching the {topic}."]
    art: ["Cornered, {name} falls back on the {topic}, and its school is recognised.", "{name} fumbles the {topic}."]
    bond: ["{name} and {topic} fall out in public."]
