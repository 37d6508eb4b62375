"""A short model-written serial with what a model reports of its sheets, and writing it through the chapter loop."""

from tests.standins.novelist import filler


def item(quote, **fields):
    return {"quote": quote, **fields}


def money(op, amount, quote, **more):
    return item(quote, who="沈舟", name="灵石", op=op, amount=amount, unit="块") | more


def rank(name, value, quote, who="沈舟", **more):
    return item(quote, who=who, name=name, value=value, **more)


def loan(to, op, amount, quote, due=""):
    return item(quote, who="沈舟", to=to, name="灵石", op=op, amount=amount, unit="块", due=due)


STAB = item("沈舟抄起鱼叉就刺", name="鱼叉", op="uses", holder="沈舟")


STORY = [
    (
        "五月初二，沈舟领了两块灵石，连同积蓄一共九块。\n他向河伯赊来修为，入了凝气一层。\n河伯要他初五之前还二十块。\n赊账的事他半句没跟老艄公讲。",
        "五月初二夜",
        {
            "amounts": [money("total", 9, "连同积蓄一共九块"), money("gain", 2, "沈舟领了两块灵石")],
            "states": [rank("修为", "凝气一层", "入了凝气一层", changed=True)],
            "debts": [loan("河伯", "borrow", 20, "河伯要他初五之前还二十块", "初五")],
            "knowledge": [item("赊账的事他半句也没跟老艄公讲", who="老艄公", op="unaware", secret="赊账的事")],
        },
    ),
    (
        "初三一早，老艄公把乌铁鱼叉送给了沈舟。\n他右腿挨了一尾巴，肿起老高。\n蒙面女子买走鱼珠，数给他十七块。\n她不肯说自己叫什么。",
        "五月初三",
        {
            "amounts": [money("total", 17, "数给他十七块", why="卖鱼珠所得")],
            "states": [rank("伤势", "右腿肿伤", "他右腿挨了一尾，肿起老高")],
            "things": [item("老艄公把乌铁鱼叉送给了沈舟", name="乌铁鱼叉", op="held", holder="沈舟")],
            "knowledge": [item("她不肯说自己叫什么", who="沈舟", op="unaware", name_of="林晚")],
        },
    ),
    (
        "初四，沈舟花四块灵石打了一壶药酒。\n五年前的冬天，河上封冻。老艄公是凝气四层的好手。\n管事说老艄公回乡下去了。",
        "五月初四",
        {
            "amounts": [money("spend", "四", "沈舟花四块灵石打了一壶药酒", name="下品灵石")] * 2,
            "states": [
                rank("修为", "凝气四层", "老艄公是凝气四层的好手", "老艄公"),
                rank("所在", "乡下", "管事说老艄公回乡下去了", "老艄公", mode="claim"),
            ],
        },
    ),
    (
        "初五，沈舟把二十块灵石沉进河里，清了旧账。\n他又赊两层，到了凝气三层。\n河伯说：“四十块，初八。”\n天亮时老艄公咽了气。",
        "五月初五",
        {
            "amounts": [money("spend", 20, "沈舟把二十块灵石沉进河里"), money("total", 7, "清了旧账")],
            "states": [
                rank("境界", "凝气三层", "到了凝气三层", changed=True),
                rank("生死", "已死", "天亮时老艄公咽了气", "老艄公"),
            ],
            "debts": [
                loan("河伯", "borrow", 40, "四十块，初八。", "初八"),
                loan("河伯", "repay", 20, "沈舟把二十块灵石沉进河里"),
            ],
        },
    ),
    (
        "初五晌午，他的灵石还剩两块。\n外债四十块，初八就到期。\n“仙子，怎么又是你？”沈舟放下乌铁鱼叉。\n他押出鱼叉，借到三十块。",
        "五月初五晌午",
        {
            "amounts": [money("total", "2", "他的灵石还剩两块"), money("gain", 30, "借到三十块")],
            "debts": [
                loan("", "total", 40, "外债四十块，初八就到期", "初八"),
                loan("林晚", "borrow", 30, "借到三十块"),
            ],
            "things": [item("他押出鱼叉", name="鱼叉", op="pawned", holder="林晚", owner="沈舟")],
        },
    ),
]


def write(room, chat, text, time, sheets, *, repaired=None, **more):
    """Write the next chapter. Unless it is `repaired`, a patch changes nothing that matters."""
    report = {"time": {"text": time, "quote": text.split("\n")[0]}, "sheets": sheets}
    novelist = room.novelist
    novelist.scripted.clear()
    novelist.script("draft", "\n\n".join([*text.split("\n"), *filler(300 - len(text), text)]))
    novelist.script("review", {"findings": [], **report}, {"findings": [], **(repaired or report)})
    novelist.script("extract", {"summary": "……", **report, **more})
    return chat.say("/write")


def serial(room, chapters):
    chat = room.book()
    cast = [
        {"name": "沈舟", "identity": "摆渡人", "state": [{"name": "修为", "value": "尚未入门"}]},
        {"name": "林晚", "identity": "巡河使"},
        {"name": "老艄公", "identity": "瘸腿的船工", "want": "回一趟老家"},
    ]
    room.novelist._cast = lambda prompt: {"cast": cast}
    chat.cards = [write(room, chat, *chapter) for chapter in STORY[:chapters]]
    return chat
