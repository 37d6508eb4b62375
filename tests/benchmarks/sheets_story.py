"""A seeded serial whose true sheets are known after every chapter. Its sentences are model-written templates."""

import random
from dataclasses import dataclass, field

import cn2an

LEAD, CREDITOR, STRANGER = "沈舟", "河伯", "林晚"
OTHERS = ("周大橹", "柳三娘", "马铁锚")
THINGS = ("乌铁鱼叉", "青竹斗笠", "黄铜罗盘", "鲛皮水靠", "白玉酒壶")
PLACES = ("芦花荡", "黑石滩", "老码头", "龙王庙", "望江楼")
RANKS = [f"{realm}{level}层" for realm in ("凝气", "通脉", "化海") for level in "一二三四五六七八九"]


@dataclass
class Sentence:
    text: str
    # What a faultless reader reports of it, as pairs of a list's name and an item.
    reports: list = field(default_factory=list)


def han(number):
    return cn2an.an2cn(number)


def date_of(day):
    month, day = divmod(day, 30)
    return f"{han(month % 12 + 1)}月{'初' if day < 10 else ''}{han(day + 1)}"


def state(who, name, value, **more):
    return "states", {"who": who, "name": name, "value": value, **more}


def money(op, amount, why=""):
    return "amounts", {"who": LEAD, "name": "灵石", "op": op, "amount": amount, "unit": "块", "why": why}


def debt(op, amount, due=""):
    return "debts", {"who": LEAD, "to": CREDITOR, "name": "灵石", "op": op, "amount": amount, "unit": "块", "due": due}


def thing(name, op, holder, owner=""):
    return "things", {"name": name, "op": op, "holder": holder, "owner": owner}


class Serial:
    """`chapters[n]` has chapter n's sentences, `truth[n]` the sheets after it, and `errors[n]` its planted error."""

    def __init__(self, seed, length):
        self.chance = random.Random(seed)
        self.day, self.stones, self.rank, self.owed, self.due = self.chance.randrange(300), 0, 0, 0, 0
        self.holders, self.given_up, self.places, self.dead = {}, set(), {}, set()
        self.chapters, self.truth, self.errors, self.dates = {}, {}, {}, {}
        for number in range(1, length + 1):
            self.day += self.chance.randint(1, 2)
            self.dates[number] = date_of(self.day)
            told = [Sentence(f"这一天是{self.dates[number]}。")]
            if number > 2 and self.chance.random() < 0.35:
                self.errors[number] = self._error()
                told.append(self.errors[number][1])
            self.chapters[number] = told + (self._events() if number > 1 else self._opening())
            self.truth[number] = self._sheets()

    def _opening(self):
        self.stones = self.chance.randint(40, 90)
        unaware = ("knowledge", {"who": LEAD, "op": "unaware", "name_of": STRANGER})
        return [
            self._total(),
            Sentence(f"沈舟总算踏进了{RANKS[0]}。", [state(LEAD, "修为", RANKS[0], changed=True)]),
            Sentence("修行先凝气，再通脉，然后化海。", [("scales", {"text": "凝气<通脉<化海"})]),
            Sentence("那蒙面女子始终没有通报姓名。", [unaware]),
        ]

    def _events(self):
        events = [self._earn, self._spend, self._pass_on, self._travel, self._recall, self._lie, self._advance]
        told = [one for event in self.chance.sample(events, 4) if (one := event())]
        told += [one] if (one := self._borrow_or_repay()) else []
        told += [one] if self.chance.random() < 0.06 and (one := self._die()) else []
        return told + ([self._total()] if self.chance.random() < 0.3 else [])

    def _living(self):
        return [one for one in OTHERS if one not in self.dead]

    def _total(self, wrong_by=0):
        stones = self.stones + wrong_by
        return Sentence(f"沈舟点了点，灵石还剩{han(stones)}块。", [money("total", stones)])

    def _earn(self):
        self.stones += (amount := self.chance.randint(5, 40))
        part, gain = money("gain", amount, "卖鱼所得")
        if amount % 3 == 1:
            told = f"鱼行掌柜数给沈舟{han(amount)}块灵石，他手里便是{han(self.stones)}块。"
            return Sentence(told, [(part, gain), (part, money("total", self.stones)[1] | {"follows_a_gain": True})])
        if amount % 3:
            return Sentence(f"鱼行掌柜数给沈舟{han(amount)}块灵石。", [(part, gain)])
        shrimps, fish = parts = amount // 3, amount // 3 * 2
        told = f"虾卖了{han(shrimps)}块，鱼卖了{han(fish)}块，沈舟这天进账{han(amount)}块灵石。"
        return Sentence(told, [(part, gain | {"parts": parts})])

    def _spend(self):
        if self.stones < self.owed + 10:
            return None
        self.stones -= (amount := self.chance.randint(3, min(30, self.stones - self.owed - 1)))
        return Sentence(f"修船用去了沈舟{han(amount)}块灵石。", [money("spend", amount, "修船")])

    def _borrow_or_repay(self):
        if self.owed and self.due - self.day < 2:
            amount, self.stones, self.owed = self.owed, self.stones - self.owed, 0
            return Sentence(
                f"沈舟把{han(amount)}块灵石还给了河伯。", [money("spend", amount, "还债"), debt("repay", amount)]
            )
        if self.owed or self.chance.random() < 0.5:
            return None
        self.owed, self.due = self.chance.randint(20, 60), self.day + self.chance.randint(5, 9)
        self.stones += self.owed
        reports = [money("gain", self.owed, "借款"), debt("borrow", self.owed, date_of(self.due))]
        return Sentence(f"沈舟向河伯借来{han(self.owed)}块灵石，说定{date_of(self.due)}归还。", reports)

    def _pass_on(self):
        name, other = self.chance.choice(THINGS), self.chance.choice(self._living())
        op, holder = self.holders.get(name, ("", ""))
        if holder != LEAD:
            self.holders[name] = ("held", LEAD)
            self.given_up.discard(name)
            return Sentence(f"{name}就这样到了沈舟手上。", [thing(name, "held", LEAD)])
        op = self.chance.choice(["held", "lent", "pawned"])
        self.holders[name] = (op, other)
        self.given_up.add(name)
        verb = {"held": "送", "lent": "借", "pawned": "押"}[op]
        return Sentence(f"沈舟把{name}{verb}给了{other}。", [thing(name, op, other, LEAD)])

    def _travel(self):
        who = self.chance.choice([LEAD, *self._living()])
        self.places[who] = self.chance.choice(PLACES)
        return Sentence(f"{who}搬到{self.places[who]}住下了。", [state(who, "所在", self.places[who], changed=True)])

    def _recall(self):
        who, place = self.chance.choice(OTHERS), self.chance.choice(PLACES)
        opening = self.chance.choice(["五年前", "那年冬天", "想当初"])
        return Sentence(f"{opening}，{who}还在{place}撑船。", [state(who, "所在", place, mode="past")])

    def _lie(self):
        who, place = self.chance.choice(self._living()), self.chance.choice(PLACES)
        return Sentence(f"管事扯了个谎，说{who}去了{place}。", [state(who, "所在", place, mode="claim")])

    def _advance(self):
        if self.rank == len(RANKS) - 1:
            return None
        self.rank += 1
        return Sentence(f"沈舟一举冲到了{RANKS[self.rank]}。", [state(LEAD, "修为", RANKS[self.rank], changed=True)])

    def _die(self):
        if len(self._living()) < 2:
            return None
        self.dead.add(who := self.chance.choice(self._living()))
        return Sentence(f"当夜{who}就咽了气。", [state(who, "生死", "已死", changed=True)])

    def _error(self):
        """Return a kind of error that the sheets now rule out, and a sentence that makes it."""
        uses_name = ("knowledge", {"who": LEAD, "op": "uses", "name_of": STRANGER})
        errors = {
            "total": self._total(self.chance.randint(3, 20)),
            "name": Sentence("“林晚，你站住。”沈舟喊道。", [uses_name]),
        }
        if self.owed:
            early = date_of(self.due - 1)
            errors["date"] = Sentence(f"那笔{han(self.owed)}块的债，{early}就到期。", [debt("total", self.owed, early)])
        if self.given_up:
            name = self.chance.choice(sorted(self.given_up))
            errors["thing"] = Sentence(f"沈舟顺手拿起了{name}。", [thing(name, "uses", LEAD)])
        if self.rank:
            lower = self.chance.choice(RANKS[: self.rank])
            errors["rank"] = Sentence(f"沈舟眼下不过{lower}。", [state(LEAD, "修为", lower)])
        if self.dead:
            errors["dead"] = Sentence(f"{self.chance.choice(sorted(self.dead))}说：“开船吧。”")
        return self.chance.choice(sorted(errors.items()))

    def _sheets(self):
        """Return each true line's value, by whose it is and what it is of."""
        lines = {
            (LEAD, "stones"): f"{self.stones}块",
            (LEAD, "rank"): RANKS[self.rank],
            (LEAD, "unaware"): "林晚的真名",
        }
        lines |= {(who, "place"): place for who, place in self.places.items()}
        lines |= {(who, "life"): "已死" for who in self.dead}
        wording = {"held": "在{}手里", "lent": "借给了{}", "pawned": "押给了{}"}
        lines |= {(name, "holder"): wording[op].format(holder) for name, (op, holder) in self.holders.items()}
        if self.owed:
            lines[LEAD, "debt"] = f"{self.owed}块，{date_of(self.due)}到期（还有{self.due - self.day}天）"
        return lines
