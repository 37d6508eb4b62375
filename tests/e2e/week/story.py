"""The week's book, and a scripted model that knows it. The text is model-written; most of it is filler."""

import re

from tests.standins.novelist import Novelist, fact, filler

REALM = "林越一夜冲关，终于踏入金丹初期。"
SWORD = "林越把青霜剑负在背上。"
COOLDOWN = "瞬步用过一回，冷却要6小时。"
DEATH = "老赵替林越挡下那一刀，当场死了。"
RETURN = "老赵推门进来，给林越倒了一碗酒。"
KEY = "苏晚从守卫腰间拿到了钥匙。"
NO_KEY = "苏晚摸了个空，没拿到钥匙。"
CELLAR = "苏晚用那把钥匙打开了地窖。"
NAMESAKES = "沈默把信递给了沈默然。"
JADE = "那半块血玉是谁留下的，没有人知道。"
WOUND = "苏晚肩头中了一箭。"
DOOR = "林越伸出手，门开了一道缝。"
STIFF = "林越心中不由得生出一股难以言喻的怅然。"
LIE = "“我才炼气三层。”林越对守卫说。"
MAP = "林越在门后捡到一张舆图。"
STRESSED = "图上只写着**禁地**两个字。"
SMIRK = "陈默嘴角勾起，没有接话。"
ENDINGS = ("林越捡起了一枚铜哨。", "林越捡起了一面铜镜。", "林越捡起了一只铜铃。")
SECRET = "陈默是血河宗的卧底"

_TOLD_IN = {
    87: [DEATH],
    120: [RETURN],
    150: ["沈默头一回上山。"],
    **{number: ["陈默从血河宗的地界回来。"] for number in (160, 170, 180)},
    **{number: [f"韩铁打好了第{number}把刀。"] for number in (186, 187, 188)},
    190: [JADE],
    204: [REALM, CELLAR.replace("地窖", "柴房").replace("那把", "自己的")],
    206: [SWORD],
    207: [COOLDOWN, NAMESAKES],
    208: [KEY],
    210: [CELLAR],
    211: [RETURN],
}
_FACTS = [
    fact("林越", "境界", "林越的境界是金丹初期", REALM),
    fact("林越", "佩剑", "林越身上带着青霜剑", SWORD),
    fact("瞬步", "冷却", "瞬步的冷却是6小时", COOLDOWN),
    fact("苏晚", "钥匙", "苏晚有地窖的钥匙", KEY),
    fact("苏晚", "钥匙", "苏晚没拿到钥匙", NO_KEY),
    fact("沈默", "书信", "沈默把信交给了沈默然", NAMESAKES),
    fact("林越", "舆图", "林越有一张舆图", MAP),
    *(fact("林越", "铜器", f"林越有{ending[5:-1]}", ending) for ending in ENDINGS),
    *(fact("韩铁", f"第{number}把刀", *_TOLD_IN[number] * 2) for number in (186, 187, 188)),
]


def text_of(number, *sentences, length=200, ending=()):
    told = [f"第{number}日，山门外落了雨。", *sentences]
    return "\n\n".join([*told, *filler(length - len("".join([*told, *ending])), (number, *sentences)), *ending])


def imported(number):
    return text_of(number, *_TOLD_IN.get(number, ()))


def manuscript(*, without=None):
    """Chapter 57 is in it twice."""
    numbers = [number for number in sorted([*range(1, 213), 57]) if number != without]
    return "\r\n\r\n".join(f"第{number}章 山雨{number}\r\n{imported(number)}" for number in numbers).encode("gbk")


def entry_in(prompt, words):
    return re.search(rf"\[(M\d+)\][^\n]*{words}", prompt)[1]


def finding(quote, problem, against=""):
    """A review that objects to one sentence, and cites the entry in its prompt that has those words."""

    def review(prompt):
        memory = entry_in(prompt, against) if against else ""
        return {"findings": [{"quote": quote, "problem": problem, "memory": memory, "serious": True}]}

    return review


def patch(was, now):
    def repair(prompt):
        return {"patches": [{"paragraph": int(re.search(rf"^\[(\d+)\] {was}", prompt, re.M)[1]), "text": now}]}

    return repair


def casualties(words, why, plan=""):
    """A judge that picks the suspects in its prompt that have these words."""

    def judge(prompt):
        suspects = re.findall(rf"^\[(S\d+)\] ([^：]*)：.*(?:{words})", prompt, re.M)
        return {"affected": [{"id": one, "why": why, "fix": plan if "大纲" in kind else ""} for one, kind in suspects]}

    return judge


class Ghostwriter(Novelist):
    """It knows only what its prompt holds, so a fact that the product did not pass on cannot come back from it."""

    def _talk(self, prompt):
        raise AssertionError(f"Nobody expected these words to need a model: {prompt.split('对方刚说的话')[1][:80]}")

    def _portrait(self, prompt):
        rules = [{"topic": "境界", "text": "境界分为九重。"}, {"topic": "山门", "text": "山门日落即闭。"}]
        cast = [{"name": name, "identity": "青云宗弟子"} for name in ("林越", "苏晚", "陈默")]
        return {"premise": "林越拜入青云宗，追查灭门旧案。", "genre": "仙侠", "rules": rules, "cast": cast}

    def _directions(self, prompt):
        stories = {
            "下山": "林越弃宗下山，投奔北漠。",
            "夜探": "林越和苏晚夜探禁地。",
            "闭关": "林越闭关三年，错过大比。",
        }
        threads = ["血玉"] if "血玉" in prompt else []
        return {"directions": [{"title": one, "story": stories[one], "threads": threads} for one in stories]}

    def _outline(self, prompt):
        """It lets the secret slip into every chapter's beats."""
        if "林越" not in prompt:
            return super()._outline(prompt)
        beats = f"林越夜探禁地；沈默在外接应；苏晚用钥匙开门；{SECRET}，暗中报信。"
        plans = super()._outline(prompt)["chapters"]
        return {"chapters": [plan | {"title": f"禁地{plan['number']}", "beats": beats} for plan in plans]}

    def _volumes(self, prompt):
        return {"ending": "真相大白。", "volumes": [{"title": "北漠", "chapters": 40, "story": "一行人远走北漠。"}]}

    def _draft(self, prompt):
        if length := re.search(r"另写一个结尾.*\n.*\n- 篇幅在(\d+)字", prompt):
            ending = next(one for one in ENDINGS if one not in prompt)
            return "\n".join([ending, *filler(int(length[1]), ending)])
        number, length = re.search(r"写第(\d+)章的正文\n- 篇幅在(\d+)字", prompt).groups()
        return text_of(int(number), length=int(length))

    def _extract(self, prompt):
        number, text = re.search(r"## 第(\d+)章正文\n(.*?)\n##", prompt, re.S).groups()
        facts = [one for one in _FACTS if one["quote"] in text]
        rain = {
            "name": f"第{number}日的雨",
            "text": f"第{number}日的雨还没停",
            "quote": text.split("\n")[0],
            "weight": 1,
        }
        jade = {"name": "血玉", "text": "半块血玉的来历不明", "quote": JADE, "weight": 3}
        return {
            "summary": f"林越在山上过了第{number}日。",
            "arc_summary": f"到第{number}日为止的十日。",
            "book_summary": f"林越上山已有{number}日。",
            "entities": [{"name": one["subject"], "kind": "person"} for one in facts if one["subject"] != "瞬步"],
            "facts": facts,
            "threads": [one | {"action": "planted"} for one in (rain, jade) if one["quote"] in text],
        }
