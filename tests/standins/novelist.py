"""What the model stand-in says when it plays a novelist. It goes by the request alone. The text is model-written."""

import random
import re
from collections import defaultdict

from tests.standins.model import prompt_of, shape_of, tools_of

_CHARACTERS = "松柏杨柳榆槐桑椿楠樟枫桦杉榕棠梅兰菊荷莲芦苇蒲葵藤萝薇芷芍蔷菱芡稻麦黍稷粟豆瓜茄葱蒜韭芹笋菇"
_CHARACTERS += "枣栗杏桃李梨柿橘柚橙莺燕鹊鸦雀鸥雁鹤鹿獐兔狐蝉蝶蜂蚁"
LANTERN = "沈舟把风灯挂上船头，灯里烧的是桐油。"
COOLDOWN = "引魂铃摇过一回，要歇6小时才能再响。"
TICKET = "林晚留下一张没有日期的船票。"
SCENES = {
    "scenes": [{"where": "埠头", "want": "他要趁早开船", "obstacle": "起了风", "turn": "他改走小汊", "key": True}],
    "builds": "小汊通向哪里",
    "hook": "有人敲船板",
    "hook_kind": "来人",
}
VOLUMES = (("此岸", 50), ("中流", 70), ("彼岸", 40))


def filler(length, seed):
    """Paragraphs of just about this length. Their characters are drawn at random, so that no phrase ever repeats."""
    chance, paragraphs = random.Random(str(seed)), []
    while (left := length - sum(map(len, paragraphs))) > 5:
        clauses = [
            "的".join("".join(chance.choices(_CHARACTERS, k=5)) for _ in range(2)) for _ in range(chance.randint(2, 5))
        ]
        paragraphs.append("，".join(clauses)[: left - 1].rstrip("，") + "。")
    return paragraphs


def chapter_text(number, *sentences, length=3000):
    opening = [*(sentences or (LANTERN, COOLDOWN, TICKET)), f"第{number}夜的第1趟船离了岸。"]
    return "\n\n".join([*opening, *filler(length - sum(map(len, opening)), (number, *sentences))])


def fact(subject, attribute, text, quote, **more):
    return {"subject": subject, "attribute": attribute, "text": text, "quote": quote, **more}


def calling(name, **arguments):
    return {"tool_calls": [{"name": name, "arguments": arguments}]}


def running(*commands, **more):
    return calling("run", commands=list(commands), **more)


def as_for_a_novel(prompt):
    return re.sub(r"(?<=[\d一])[集篇期]", "章", prompt)


def purpose_of(request):
    if "read_chapter" in tools_of(request):
        return "talk"
    if "write_notes" in tools_of(request) or shape_of(request) == "ResearchNotes":
        return "research"
    if shape := shape_of(request):
        return {"ArcExtraction": "extract", "Extraction": "extract", "Points": "extract", "Names": "brainstorm"}.get(
            shape, shape.lower()
        )
    last = as_for_a_novel(request["messages"][-1]["content"])
    asked = {"这一章短了": "expand", "这一章长了": "tighten"}.get(last[:5], "continue")
    first = "append" if "## 任务：接着上面的正文往下写" in last else "draft"
    return asked if len(request["messages"]) > 2 else first


class Novelist:
    """`script(purpose, ...)` queues answers that come before the usual ones. `prompts` keeps what was asked."""

    def __init__(self):
        self.scripted = defaultdict(list)
        self.prompts = defaultdict(list)
        self.purposes = []

    def script(self, purpose, *answers):
        self.scripted[purpose] += answers
        return next(iter(answers), None)

    def __call__(self, request):
        purpose, prompt = purpose_of(request), prompt_of(request)
        self.purposes.append(purpose)
        self.prompts[purpose].append(prompt)
        if self.scripted[purpose]:
            answer = self.scripted[purpose].pop(0)
            return answer(prompt) if callable(answer) else answer
        return getattr(self, f"_{purpose}")(as_for_a_novel(prompt))

    def _brief(self, prompt):
        return {
            "premise": re.search(r"## 作者的想法\n(.*)|《(.*)》", prompt)[0][-40:],
            "genre": "志怪",
            "style": "冷峻",
            "chapters": 300,
        }

    def _interview(self, prompt):
        rounds = {
            "1": {"沈舟想要什么？": ["送走亡妻", "攒够船钱", "上岸"], "写多长？": ["三十章", "一百章", "三百章"]},
            "2": {"渡一个人的代价是什么？": ["折一天阳寿", "忘一件事", "没有代价"]},
        }
        asked = rounds.get(re.search(r"（第(\d)轮", prompt)[1], {})
        return {"genre": "志怪", "questions": [{"question": one, "options": asked[one]} for one in asked]}

    def _volumes(self, prompt):
        volumes = [
            {"title": title, "chapters": size, "story": f"{title}的故事。", "goal": f"撑到{title}"}
            for title, size in VOLUMES
        ]
        return {"ending": "沈舟自己登上了渡船。", "volumes": volumes}

    def _brainstorm(self, prompt):
        return {"choices": [{"text": text, "tags": ["悬疑"]} for text in ("祁望山", "骆小满", "闻听潮")]}

    def _directions(self, prompt):
        return {"directions": [{"title": title, "story": f"沈舟决定{title}。"} for title in ("烧船", "上岸", "收徒")]}

    def _talk(self, prompt):
        return "我觉得可以再冷一点。"

    def _world(self, prompt):
        return {"rules": [{"topic": "渡规", "text": "渡船只在夜里开。"}]}

    def _cast(self, prompt):
        lead = {"name": "沈舟", "aliases": ["阿舟"], "identity": "摆渡人，三十岁"}
        return {"cast": [lead, {"name": "林晚", "identity": "第一位乘客"}]}

    def _outline(self, prompt):
        first, count = int(re.search(r"任务：写第(\d+)", prompt)[1]), int(re.search(r"按顺序写(\d+)章", prompt)[1])
        plans = [
            {"number": n, "title": f"夜渡{n}", "beats": f"阿舟摇响引魂铃，送走第{n}位客人。"} | SCENES
            for n in range(first, first + count)
        ]
        return {"chapters": plans}

    def _append(self, prompt):
        return "\n\n".join(filler(int(re.search(r"新写(\d+)字", prompt)[1]), prompt))

    def _draft(self, prompt):
        if episode := re.search(r"写第(\d+)章的剧本\n- (\d+)字", prompt):
            lines = [f"沈舟：{line}" for line in filler(int(episode[2]) - 60, episode[1])]
            return "\n".join([f"{episode[1]}-1 夜 外 渡口", "人物：沈舟", f"△{LANTERN}", *lines])
        if "只输出这一处的新文字" in prompt:
            length = re.search(r"^- 篇幅\D+(\d+)字", prompt, re.M)
            return "\n".join(filler(int(length[1]) if length else 30, prompt)) or "雾散。"
        number, length = re.search(r"写第(\d+)章的正文\n- 篇幅在(\d+)字", prompt).groups()
        return chapter_text(
            int(number), *(() if number == "1" else (f"又是一夜，第{number}位客人到了。",)), length=int(length)
        )

    def _continue(self, prompt):
        return "船靠了岸，客人头也不回地走进雾里。"

    def _expand(self, prompt):
        return "\n".join(filler(int(re.search(r"补写约(\d+)字", prompt)[1]), prompt))

    def _tighten(self, prompt):
        return "\n".join(filler(int(re.search(r"改写成约(\d+)字", prompt)[1]), prompt))

    def _style(self, prompt):
        return {"description": "贴着人物写，不解释。"}

    def _review(self, prompt):
        return {"findings": []}

    def _sifting(self, prompt):
        return {"spoilers": []}

    def _screening(self, prompt):
        return {"story": True}

    def _research(self, prompt):
        """One search of the library, then a note of the line that came back."""
        if found := re.search(r"^> (http\S+) (.*)", prompt, re.M):
            notes = [{"text": f"据载，{found[2]}", "quote": found[2], "source": found[1]}]
            return {"tool_calls": [{"name": "write_notes", "arguments": {"notes": notes}}]}
        return {
            "tool_calls": [{"name": "lib__search", "arguments": {"query": re.search("作者的问题\n(.*)", prompt)[1]}}]
        }

    def _located(self, prompt):
        return {"paragraphs": [1]}

    def _repair(self, prompt):
        """It offers every paragraph, of which the product takes those that it asked for."""
        numbers = re.findall(r"^\[(\d+)\]", prompt, re.M)
        return {"patches": [{"paragraph": int(number), "text": filler(30, (prompt, number))[0]} for number in numbers]}

    def _extract(self, prompt):
        number = re.search(r"## 第(\d+)章正文", prompt)[1]
        extraction = {"summary": f"沈舟送走了第{number}位客人。"}
        if "arc_summary" in prompt:
            extraction |= {"arc_summary": f"到第{number}夜为止的十夜。", "book_summary": f"沈舟摆了{number}夜的渡。"}
        if number != "1":
            return extraction
        return extraction | {
            "entities": [{"name": "沈舟"}, {"name": "引魂铃", "kind": "thing"}],
            "facts": [
                fact("沈舟", "灯油", "沈舟的风灯烧桐油", LANTERN),
                fact("引魂铃", "冷却", "引魂铃的冷却是6小时", COOLDOWN),
                fact("沈舟", "佩剑", "沈舟有一把青钢剑", "沈舟拔出了青钢剑。"),
            ],
            "threads": [{"name": "无日期的船票", "action": "planted", "text": "林晚的船票没有日期", "quote": TICKET}],
        }

    def _turnabouts(self, prompt):
        pairs = re.findall(r"- 原：(.*)\n  现：(.*)", prompt)
        return {"changes": [{"was": was.replace("（无）", ""), "now": now.replace("（无）", "")} for was, now in pairs]}

    def _casualties(self, prompt):
        return {"affected": []}

    def _misfits(self, prompt):
        return {"affected": []}

    def _comparison(self, prompt):
        return {"duplicates": [], "contradictions": []}

    def _rollup(self, prompt):
        return {"arc_summary": "重新归纳的十夜。", "book_summary": "重新归纳的全书。"}
