"""What code can read from an instruction about a passage: to delete it, to correct it, or how long to make it."""

import re
from dataclasses import dataclass, replace

from core.text.numbers import NUMBER, read_number
from core.text.strings import fold

_DELETION = re.compile(
    r"(?:把?这[一几]?[段句]话?)?(?:整段|全部?|都|直接)*(?:删[掉除去了]?|去掉|不要了)(?:这[一几]?[段句]话?)?[了吧]*"
    r"|(?:delete|remove|cut)(?: (?:it|this|that|them))?"
)
_CORRECTION = re.compile(r"(?:合乎|符合)设定|更正|纠正|错别?字|笔误|made to agree with|^correct\b|\btypos?\b")
# Quoted words, what is not wanted, and the length of sentences say nothing of the passage's length.
_BESIDE_THE_POINT = re.compile(
    r"[“「\"].*?[”」\"]|(?:不要|不用|不必|(?<![特区分告离个])别|don.t|do not|\bnot?\b)(?!超过| more than)[^,。;.]*"
    r"|句子[^,。;.]*|\w+ sentences"
)
_COUNT = re.compile(
    r"(?:(?P<more>加上?|多写?|补|扩写?|\badd)|(?P<less>[删减砍去][掉去少]?|少写?|\bcut|\bby))?\s*"
    rf"(?P<count>{NUMBER})\s*[多余来个]?\s*(?:字|words?\b|characters?\b)"
)
_AT_MOST = re.compile(r"以内|之内|以下|不要?超过|最多|at most|under|more than|within")
_TIMES = re.compile(rf"(?P<to>[到成为至的])?(?P<count>{NUMBER})倍")
_SHARES = (
    (re.compile(r"翻倍|加倍|twice as long|double (?:it|the length)"), 2),
    (re.compile(r"[长加多扩]一半"), 1.5),
    (re.compile(r"[砍删缩减短压][^,。]{0,3}一半|减半|halve|(?:in|by) half|half as long|half the length"), 0.5),
)
_LONGER = re.compile(r"扩[写充展一]|展开写|[加写拉更改]长|长一?[点些]|太短|\b(?:expand|longer|lengthen|too short)")
_SHORTER = re.compile(
    r"精简|缩[写短减]|压缩|删减|[改写更]短|短一?[点些]|太长|简[洁练]"
    r"|\b(?:tight(?:en|er)|short(?:er|en)|condense|trim|too long)"
)
_USUAL_GROWTH, _USUAL_CUT = 1.8, 0.6
# A smaller count is about particular words, as in 删掉两个字.
_LEAST_COUNT, _LONGEST = 10, 5000


@dataclass(frozen=True)
class LengthWish:
    now: int
    target: int
    # Whether the author gave a figure, or only said longer or shorter.
    stated: bool = False
    at_most: bool = False

    def for_part(self, now: int) -> "LengthWish":
        """Return the share that falls to one of several passages."""
        return replace(self, now=now, target=max(1, round(self.target * now / self.now)))

    def allows(self, length: int, slack: float) -> bool:
        """Whether a length went the right way, and is within a factor of `slack` of any stated figure."""
        if self.at_most:
            return length <= self.target
        is_near = self.target / slack <= length <= self.target * slack
        return (is_near or not self.stated) and (
            self.target == self.now or (length - self.now) * (self.target - self.now) > 0
        )


def asks_to_delete(instruction: str) -> bool:
    return _DELETION.fullmatch(fold(instruction).strip(" 。.!")) is not None


def asks_to_correct(instruction: str) -> bool:
    """Whether an instruction is plainly a correction and no more, which should change as little as it can."""
    said = fold(instruction)
    return bool(_CORRECTION.search(said)) and not re.search("润色|扩写|精简|polish", said)


def length_wished(instruction: str, now: int) -> LengthWish | None:
    """Read the length that an instruction wants for a passage, which is `now` long."""
    said = _BESIDE_THE_POINT.sub(" ", fold(instruction))

    def stated(target: float, *, at_most: bool = False) -> LengthWish:
        return LengthWish(now, max(1, min(round(target), _LONGEST)), stated=True, at_most=at_most)

    if (found := _COUNT.search(said)) and (count := read_number(found["count"]) or 0) >= _LEAST_COUNT:
        if found["less"] and _LONGER.search(said):  # expand by 100 words
            return stated(now + count)
        target = now + count if found["more"] else now - count if found["less"] and count < now else count
        return stated(target, at_most=bool(_AT_MOST.search(said)))
    if not now:
        return None
    if (found := _TIMES.search(said)) and re.search("[长扩多加翻]|篇幅|字数", said[: found.end() + 1]):
        times = read_number(found["count"]) or 1
        return stated(now * (max(times, 2) if found["to"] else times + 1))
    if share := next((share for pattern, share in _SHARES if pattern.search(said)), None):
        return stated(now * share)
    longer, shorter = bool(_LONGER.search(said)), bool(_SHORTER.search(said))
    if longer == shorter:
        return None
    return LengthWish(now, max(round(now * _USUAL_GROWTH), now + 30) if longer else max(1, int(now * _USUAL_CUT)))
