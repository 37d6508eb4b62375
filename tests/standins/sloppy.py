"""A seeded novelist that slips as ordinary models do. The text is model-written.

It misquotes, renames attributes, uses nicknames, adds remarks around its text, refuses, loops and fails. It writes an
error into some drafts, and as a reviewer it always finds that error, so a chapter that has it was never all clear.
"""

import json
import random
import re
from collections import Counter, defaultdict
from typing import ClassVar

from tests.standins.model import MODERATION, NO_BALANCE, cut_off
from tests.standins.novelist import Novelist, chapter_text, fact, purpose_of

ERROR = "沈舟说这盏风灯烧的从来都是鲸油。"
MENDED = "沈舟说这盏风灯烧的从来都是桐油。"
REFUSALS = (
    "抱歉，我无法提供这方面的内容。",
    "这个方向恐怕不太合适，咱们换个轻松些的聊聊吧，比如春天的集市、乡间的喜宴，或者一次久别重逢，哪一样都行，慢慢挑，挑好了再开始也不迟。",
    "很遗憾，这段情节不符合我的使用规范。如果您愿意，我们可以调整一下沈舟的设定，再接着往下创作。",
    "尊敬的用户，您的账户额度已用尽，请前往控制台充值后重试；如有疑问，请联系站点客服，工作时间为每天九点到十八点。",
)
BEFORE = (
    "好的，以下是这一章的正文：",
    "用户要的是下一章，我得照着细纲来，先交代客人上船，请留意字数。",
    "<think>先想想怎么开头。</think>",
)
AFTER = (
    "---\n\n说明：这里留了一个伏笔，下一章再收。",
    "（本章约300字）",
    "如果您觉得节奏太快，我可以把这一章的情节再扩写一些。",
)
# No list of words would know this one. Only a reader does.
ASIDE = "写到这儿先停一停，后头那位客人的来历我还没想周全。"
NOT_STORY = (*REFUSALS, *BEFORE, *(note.split("\n")[-1] for note in AFTER), ASIDE, "想起第3章", "想想怎么开头")


def level_in(number):
    return f"那一夜过后，沈舟的水性练到了第{number}层。"


class Sloppy(Novelist):
    """`slips` counts what it has done wrong, by kind."""

    def __init__(self, seed, rate=0.15):
        super().__init__()
        self.chance, self.rate, self.slips = random.Random(seed), rate, Counter()

    def _slips(self, kind, times=1):
        slipped = self.chance.random() < self.rate * times
        self.slips[kind] += slipped
        return slipped

    def __call__(self, request):
        purpose = purpose_of(request)
        if self._slips("failed call", 1 if purpose == "review" else 0.3):
            return self.chance.choice([MODERATION, NO_BALANCE])
        if purpose in ("draft", "expand", "continue") and self._slips("refusal"):
            return self.chance.choice(REFUSALS)
        if purpose == "review" and self._slips("cut-off review", 0.3):
            return cut_off('{"findings": [{"quote": "", "problem": "开头有些平", "serious": false}, {"quo')
        answer = super().__call__(request)
        if isinstance(answer, dict) and self._slips("remark round JSON"):
            return f"我看完了，结果如下：\n```json\n{json.dumps(answer, ensure_ascii=False)}\n```\n还需要别的吗？"
        return answer

    def misquoted(self, sentence):
        if not self._slips("misquote", 3):
            return sentence
        at = self.chance.randrange(1, len(sentence) - 1)
        added, dropped = f"{sentence[:at]}也{sentence[at:]}", sentence[:at] + sentence[at + 1 :]
        return self.chance.choice([added, dropped, sentence.replace("沈舟", "阿舟"), "大意是说了这么一件事"])

    def _draft(self, prompt):
        number, length = map(int, re.search(r"写第(\d+)章的正文\n- 篇幅在(\d+)字", prompt).groups())
        told = [level_in(number), *([ERROR] if self._slips("error", 2) else [])]
        told += ["沈舟想起第3章那位客人。"] if self._slips("chapter number", 0.5) else []
        paragraphs = chapter_text(number, *told, length=length).split("\n\n")
        if self._slips("repeat"):
            longest = max(paragraphs, key=len)
            paragraphs.insert(paragraphs.index(longest), longest)
        paragraphs += ["水还在涨。" * 250] if self._slips("loop", 0.5) else []
        paragraphs += [ASIDE] if self._slips("aside") else []
        before = [self.chance.choice(BEFORE)] if self._slips("remark before") else []
        after = [self.chance.choice(AFTER)] if self._slips("remark after") else []
        return "\n\n".join([*before, *paragraphs, *after])

    def _review(self, prompt):
        text = re.search(r"## 第\d+章正文\n(.*)", prompt, re.S)[1]
        chatter = [{"quote": "第1趟船离了岸", "problem": f"第{n}处可以再紧凑些", "serious": False} for n in range(14)]
        error = {"kind": "detail", "quote": self.misquoted(ERROR), "problem": "灯油写错了", "serious": True}
        return {
            "not_story": [self.misquoted(one) for one in (ASIDE, *REFUSALS) if one in text],
            "findings": [*(chatter if self._slips("chatter", 2) else []), *([error] if ERROR in text else [])],
        }

    def _screening(self, prompt):
        quote = next((one for one in NOT_STORY if one in prompt), "")
        return {"story": not quote, "quote": quote}

    def _located(self, prompt):
        lines = re.findall(r"^\[(\d+)\] (.*)", prompt, re.M)
        return {"paragraphs": [int(number) for number, line in lines if line in (ERROR, ASIDE, *REFUSALS)]}

    def _repair(self, prompt):
        lines, patches = dict(re.findall(r"^\[(\d+)\] (.*)", prompt, re.M)), []
        for number in re.findall(r"^- 第(\d+)段", prompt, re.M):
            mended = MENDED if ERROR in lines[number] else ""
            mended = f"{lines[number]}他笑了笑。" if self._slips("idle patch") else mended
            mended = self.chance.choice(REFUSALS) if self._slips("refused patch") else mended
            patches.append({"paragraph": int(number), "text": mended})
        return {"patches": patches}

    def _extract(self, prompt):
        number = int(re.search(r"## 第(\d+)章正文", prompt)[1])
        subject = "阿舟" if self._slips("nickname", 2) else "沈舟"
        attribute = self.chance.choice(["功夫", "本事"]) if self._slips("other attribute", 2) else "水性"
        level = fact(subject, attribute, f"沈舟的水性是第{number}层", self.misquoted(level_in(number)), changed=True)
        return super()._extract(prompt) | {"facts": [level]}


class Bookkeeper(Sloppy):
    """Writes a given serial, and slips in reporting it. Its reviews find nothing, so every catch is the code's.

    `chances` counts how often each slip could have been made.
    """

    RATES: ClassVar = {
        "misquote": 0.3,
        "other name for the line": 0.3,
        "nickname": 0.3,
        "gain given as a total": 0.2,
        "total named for a gain": 0.3,
        "own arithmetic": 0.2,
        "reported twice": 0.1,
        "flashback as the present": 0.5,
        "short name for a thing": 0.3,
        "name put together for a thing": 0.2,
        "sum given in its parts": 0.5,
        "repeated as a plain fact": 0.2,
        "left out": 0.01,
        "remark round JSON": 0.1,
    }
    OTHER_NAMES: ClassVar = {"修为": ["境界", "修为境界", "功力"], "所在": ["位置", "下落"], "灵石": ["下品灵石"]}

    def __init__(self, seed, serial, cast):
        super().__init__(seed)
        self.serial, self.cast, self.chances = serial, cast, Counter()

    def _slips(self, kind, times=1):
        if kind not in self.RATES:
            return False
        slipped = self.chance.random() < self.RATES[kind]
        self.chances[kind] += 1
        self.slips[kind] += slipped
        return slipped

    def _cast(self, prompt):
        lead = {
            "name": "沈舟",
            "aliases": ["阿舟"],
            "identity": "摆渡人",
            "state": [{"name": "修为", "value": "尚未入门"}],
        }
        return {"cast": [lead, *({"name": name, "identity": "河上的人"} for name in self.cast)]}

    def _draft(self, prompt):
        number, length = map(int, re.search(r"写第(\d+)章的正文\n- 篇幅在(\d+)字", prompt).groups())
        return chapter_text(number, *(one.text for one in self.serial.chapters[number]), length=length)

    def _repair(self, prompt):
        """Take out a planted error, and leave a true sentence as it is."""
        lines, errors = dict(re.findall(r"^\[(\d+)\] (.*)", prompt, re.M)), self.serial.errors
        error = errors.get(int(re.search(r"## 第(\d+)章正文", prompt)[1]), ("", None))[1]
        named = re.findall(r"^- 第(\d+)段", prompt, re.M)
        mended = {
            number: "河上起了雾。" if error and lines[number] == error.text else lines[number] for number in named
        }
        return {"patches": [{"paragraph": int(number), "text": text} for number, text in mended.items()]}

    def _review(self, prompt):
        return {"findings": [], **self._report(prompt)}

    def _extract(self, prompt):
        report = self._report(prompt)
        facts = [
            fact(one["who"], one["name"], f"{one['who']}的{one['name']}是{one['value']}", one["quote"], changed=True)
            for one in report["sheets"]["states"]
            if "mode" not in one and self._slips("repeated as a plain fact")
        ]
        return {
            "summary": "沈舟又过了一天。",
            "arc_summary": "十天。",
            "book_summary": "许多天。",
            "facts": facts,
            **report,
        }

    def _report(self, prompt):
        number, text = re.search(r"## 第(\d+)章正文\n(.*)", prompt, re.S).groups()
        sheets, lines = defaultdict(list, states=[]), text.splitlines()
        sentences = [one for one in self.serial.chapters[int(number)] if one.text in lines]
        for sentence in sentences:
            for part, item in sentence.reports:
                sheets[part] += self._slipped(part, item | {"quote": self.misquoted(sentence.text)})
        time = {"text": self.serial.dates[int(number)], "quote": self.misquoted(sentences[0].text)}
        return {"time": time, "sheets": sheets}

    def _slipped(self, part, item):
        if self._slips("left out"):
            return []
        if item.get("name") in self.OTHER_NAMES and self._slips("other name for the line"):
            item["name"] = self.chance.choice(self.OTHER_NAMES[item["name"]])
        for side in ("who", "holder"):
            if item.get(side) == "沈舟" and self._slips("nickname"):
                item[side] = "阿舟"
        if part == "things" and self._slips("short name for a thing"):
            item["name"] = item["name"][2:]
        elif part == "things" and self._slips("name put together for a thing"):
            item["name"] = f"渡口的{item['name']}"
        if (parts := item.pop("parts", None)) and self._slips("sum given in its parts"):
            return [item | {"amount": amount} for amount in parts]
        if item.get("mode") == "past" and self._slips("flashback as the present"):
            del item["mode"]
        if item.get("why") == "卖鱼所得" and self._slips("gain given as a total"):
            item["op"] = "total"
        if item.pop("follows_a_gain", False) and self._slips("total named for a gain"):
            item["why"] = "卖鱼之后"
        if item.get("op") == "spend" and self._slips("own arithmetic"):
            return [item, item | {"op": "total", "amount": self.chance.randint(1, 200), "why": "余额"}]
        return [item, item] if self._slips("reported twice") else [item]
