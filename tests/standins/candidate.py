"""A model that sits `inkroom eval` and does well, in words of its own. The text is model-written.

It never reads the labels, and finds an error only if the prompt shows what the error contradicts.
"""

import random
import re

from handlers.evaluation.story import story_in
from tests.standins.model import prompt_of, shape_of, tools_of
from tests.standins.novelist import SCENES, calling, fact, filler, running


def amount(who, op, figure, quote, **more):
    return {"who": who, "op": op, "amount": figure, "quote": quote} | more


def chinese_readings():
    silver = {"name": "银两", "unit": "两"}
    first = {
        "summary": "少女接下父债，买盐上路。",
        "entities": [{"name": "姜禾"}, {"name": "裴三娘"}, {"name": "老莫"}],
        "facts": [
            fact("姜禾", "岁数", "年方19", "她今年十九岁,头一回独自出门贩盐"),
            fact("姜禾", "学识", "姜禾是文盲", "姜禾从小没念过书，连名字都不会写"),
            fact("裴三娘", "相貌", "一目失明", "左眼早年叫卤水烧瞎了"),
            fact("老莫", "特征", "老莫生来无法说话", "老莫是个哑巴"),
            fact("乌桐镇", "路程", "距白石渡三日水程", "从白石渡到乌桐镇只有一条水路"),
        ],
        "threads": [{"name": "父亲的遗物", "text": "罗盘底的符号是何意", "quote": "盘底刻着一个谁也认不出的记号"}],
        "sheets": {
            "amounts": [
                amount("姜禾", "total", "三十", "一共三十两银子", **silver),
                amount("姜禾", "spend", "八", "她又当场付了八两银子", **silver),
            ],
            "debts": [amount("姜禾", "borrow", "五十", "她欠裴三娘五十两银子", to="裴三娘", **silver)],
        },
    }
    second = {
        "summary": "盐卖了，罗盘没了。",
        "entities": [{"name": "陶万成"}],
        "events": [{"text": "神秘人夜送木牌", "quote": "夜里有人往舱里塞了一块木牌"}],
        "facts": [
            fact("陶万成", "营生", "经营酱园", "镇上收盐的是酱园东家陶万成"),
            fact("陶万成", "相貌", "长髯及胸", "留着一把齐胸的长胡子"),
            fact("陶万成", "婚姻", "二人十年前离异", "他是裴三娘的前夫", other="裴三娘"),
        ],
        "sheets": {
            "states": [
                {"who": "姜禾", "name": "伤", "value": "左腕骨折", "quote": "砸断了姜禾的左手腕"},
                {
                    "who": "裴三娘",
                    "name": "生死",
                    "value": "已死",
                    "mode": "claim",
                    "quote": "说裴三娘前天夜里急病死了",
                },
            ],
            "amounts": [
                amount("姜禾", "gain", "100", "从河里捞起一百两银子", mode="dream", **silver),
                amount("姜禾", "gain", "40", "我给你四十两", mode="plan", **silver),
                amount("姜禾", "spend", "2", "姜禾交了二两银子", **silver),
                amount("姜禾", "gain", "15", "付给她十五两银子", **silver),
            ],
            "things": [{"name": "铜罗盘", "op": "lost", "holder": "姜禾", "quote": "铜罗盘从她怀里滑出去"}],
        },
    }
    return first, second


def english_readings():
    purse = {"name": "cash", "unit": "crowns"}
    first = {
        "summary": "A girl takes on a debt and buys salt.",
        "entities": [{"name": "Nell"}, {"name": "Agatha"}, {"name": "Mott"}],
        "facts": [
            fact("Nell", "years", "Aged 19.", "She was nineteen years old and had never gone trading alone"),
            fact("Nell", "schooling", "Nell is illiterate.", "Nell had never been taught her letters"),
            fact("Agatha", "face", "One-eyed.", "Brine had blinded her left eye years ago"),
            fact("Mott", "trait", "Mott has never been able to speak.", "Mott had been mute from birth"),
            fact("Aldermouth", "distance", "A 3-day boat trip.", "with a fair wind it took three full days"),
        ],
        "threads": [{"name": "Her father", "text": "What is the compass's symbol?", "quote": "its base bore a mark"}],
        "sheets": {
            "amounts": [
                amount("Nell", "total", "thirty", "She had thirty crowns", **purse),
                amount("Nell", "spend", "eight", "Then she paid eight crowns", **purse),
            ],
            "debts": [amount("Nell", "borrow", "fifty", "she owed Agatha fifty crowns", to="Agatha", **purse)],
        },
    }
    second = {
        "summary": "The salt is sold.",
        "entities": [{"name": "Tobias"}],
        "events": [{"text": "A stranger leaves a token.", "quote": "somebody pushed a wooden token into the cabin"}],
        "facts": [
            fact("Tobias", "trade", "Runs a pickle business.", "who owned the pickle works"),
            fact("Tobias", "face", "Long-bearded.", "wore a beard down to his chest"),
            fact("Tobias", "past", "They were once married.", "He was Agatha’s former husband", other="Agatha"),
        ],
        "sheets": {
            "states": [
                {"who": "Nell", "name": "injury", "value": "fractured wrist", "quote": "broke Nell's left wrist"},
                {"who": "Agatha", "name": "life", "value": "dead", "mode": "claim", "quote": "had died of a fever"},
            ],
            "amounts": [
                amount("Nell", "gain", "100", "she fished a hundred crowns out of the river", mode="dream", **purse),
                amount("Nell", "spend", "2", "Nell paid two crowns", **purse),
                amount("Nell", "gain", "15", "paid her fifteen crowns", **purse),
            ],
            "things": [{"name": "brass compass", "op": "lost", "holder": "Nell", "quote": "the brass compass slid"}],
        },
    }
    return first, second


# What it quotes, and what the prompt must show for it to see the error.
ERRORS = {
    "zh": {
        "掏出爹留下的铜罗盘": "铜罗盘：已不在",
        "扯着嗓子喊道": "哑巴",
        "她从头到尾读了一遍": "不识字",
        "一母同胞的亲妹妹": "前夫",
        "统共是二十两": "50两",
        "左右两只眼睛都又黑又亮": "左眼已瞎",
    },
    "en": {
        "She took her father's brass compass": "compass: gone",
        "Mott tapped her shoulder and bellowed": "mute",
        "She read it from top to bottom": "cannot read",
        "Agatha was his own sister": "former husband",
        "She owed Agatha twenty crowns": "50 crowns",
        "with two bright, keen eyes": "blind",
    },
}
_WORDS = ("rope", "plank", "vat", "gate", "lamp", "sack", "yard", "wall", "lane", "boat", "coat", "bench", "door")


class Candidate:
    """Override one method to make it bad at one job."""

    def __init__(self, language="zh"):
        self.language, self.story = language, story_in(language)

    def __call__(self, request):
        if tools_of(request):
            return self.talk(request)
        jobs = {"Extraction": self.extract, "Review": self.review, "Outline": self.plan, None: self.draft}
        return jobs[shape_of(request)](prompt_of(request))

    def pick(self, chinese, english):
        return chinese if self.language == "zh" else english

    def extract(self, prompt):
        return self.pick(chinese_readings, english_readings)()[self.pick("陶万成", "Tobias") in prompt]

    def review(self, prompt):
        seen = [one for one, known in ERRORS[self.language].items() if one in prompt and re.search(known, prompt)]
        advice = {"quote": self.story.next.paragraphs[2].text, "problem": "Could be livelier.", "serious": False}
        return {"findings": [*({"quote": one, "problem": "It was otherwise before."} for one in seen), advice]}

    def plan(self, prompt):
        scenes = self.pick(
            SCENES["scenes"], [{"where": "The quay", "want": "She wants a name", "turn": "She gets one"}]
        )
        beats = self.pick("姜禾追查送木牌的人。", "Nell hunts for whoever left the token.")
        return {"chapters": [{"number": number, "beats": beats, "scenes": scenes} for number in (3, 4)]}

    def draft(self, prompt, share=0.95):
        if self.language == "zh":
            return "\n".join(["姜禾把那块牌子递给陶东家。", *filler(int(800 * share), "draft")])
        chance = random.Random(1)
        lines = ["The {} stood by the {}, past a {} and a {}.".format(*chance.sample(_WORDS, 4)) for _ in range(99)]
        return "\n".join(["Nell showed Tobias the token.", *lines[: int(500 * share / 12)]])

    def talk(self, request):
        prompt, last = prompt_of(request), request["messages"][-1]
        revise, settle, look_up, _ = (one.message in prompt for one in self.story.requests)
        if revise and last["role"] != "tool":
            return calling("read_chapter", chapter=2)
        if revise:
            paragraph = int(re.search(r"¶(\d+) (陶万成把盐|Tobias pinched)", last["content"])[1])
            return calling("edit_passage", chapter=2, first=paragraph, last=paragraph + 1)
        if settle:
            return running(self.pick("/记住 姜禾不识水性", "/remember Nell never learned to swim"))
        if look_up and last["role"] != "tool":
            return calling("search", query=self.pick("账房 墙上", "counting room wall"))
        if look_up:
            return calling("answer", text=re.search("发黄的...|picture of a .....", last["content"])[0])
        return running("/export 1-2 docx")
