import random

import pytest

from core.text.cleanup import without_numbering
from core.text.diff import differences
from core.text.merge import merge

A, B, C, D = (
    "雾从河面上起来，遮住了对岸。",
    "沈舟解开缆绳，把风灯挂上船头。",
    "林晚攥着船票，一句话也不说。",
    "更夫敲过三更。",
)
NEW, OTHER = "远处有狗叫了两声。", "雨点落在篷顶。"


def text(*paragraphs):
    return "\n\n".join(paragraphs)


@pytest.mark.parametrize(
    ("old", "inserted", "now"),
    [
        ([A, B], NEW, [A.replace("对岸", "渡口"), B.replace("风灯", "马灯")]),
        (
            ["The fog rose off the river at dusk.", "She untied the rope and lit the lamp."],
            "Somewhere a dog barked at the night.",
            ["The fog rose off the water at dusk.", "She untied the line and lit the lamp."],
        ),
    ],
)
@pytest.mark.parametrize("at", [0, 1, 2])
def test_a_paragraph_inserted_beside_edited_ones_is_the_new_one(old, inserted, now, at):
    new, pairs = [*now[:at], inserted, *now[at:]], list(zip(old, now, strict=True))
    pairs.insert(at, ("", inserted))
    assert [(one.was, one.now) for one in differences(text(*old), text(*new))] == pairs
    assert [(one.now, one.was) for one in differences(text(*new), text(*old))] == pairs


@pytest.mark.parametrize(
    ("mine", "theirs", "merged"),
    [
        (text(A + "冷。", B, C), text(A, B + "风大。", C), text(A + "冷。", B + "风大。", C)),
        (text(NEW, A, B, C), text(A + "冷。", B, C, D), text(NEW, A + "冷。", B, C, D)),
        (text(B, C), text(A, B + "风大。", C), text(B + "风大。", C)),
        (text(A, NEW, B, C), text(A, NEW, B, C + "唉。"), text(A, NEW, B, C + "唉。")),
        (f"　　{A}\n\n\n{B}\n\n{C}\n", text(A, B + "风大。", C), f"　　{A}\n\n\n{B}风大。\n\n{C}\n"),
    ],
)
def test_edits_to_different_paragraphs_merge(mine, theirs, merged):
    for one in (merge(text(A, B, C), mine, theirs), merge(text(A, B, C), theirs, mine)):
        assert (one.text, one.overlaps) == (merged, [])


@pytest.mark.parametrize(
    ("mine", "theirs"),
    [
        ([B + "冷。", C], [B + "风大。", C]),
        ([C], [B + "风大。", C]),
        ([B, C, NEW], [B, C, OTHER]),
        ([B[:7], B[7:], C], [B + "风大。", C]),
        ([B + C], [B + "风大。", C]),
    ],
    ids=["edited", "removed", "added", "split", "joined"],
)
def test_an_overlap_is_reported_and_either_side_can_be_had_whole(mine, theirs):
    texts = text(A, B, C), text(A, *mine), text(A, *theirs)
    assert len(merge(*texts).overlaps) == 1
    assert (merge(*texts, "mine").text, merge(*texts, "theirs").text) == texts[1:]
    assert set(merge(*texts).text.split()) == {A, *mine, *theirs}


def test_no_paragraph_that_either_wrote_is_lost():
    chance = random.Random(24)

    def fresh():
        return "".join(chr(chance.randrange(0x4E00, 0x9000)) for _ in range(12))

    def edited(base):
        return [new for one in base for new in chance.choice([[one], [one], [], [one + fresh()], [fresh(), one]])]

    for _ in range(300):
        base = [fresh() for _ in range(6)]
        mine, theirs = edited(base), edited(base)
        merged = merge(text(*base), text(*mine), text(*theirs)).text.split()
        assert set(merged) >= ({*mine, *theirs} - set(base)) | (set(mine) & set(theirs))
        assert len(merged) == len(set(merged))


@pytest.mark.parametrize(
    ("typed", "title"),
    [("第121章 雾起", "雾起"), ("第一百章雾起", "雾起"), ("第121章", ""), ("Chapter 3: Fog", "Fog")]
    + [(one, one) for one in ("第三回合", "第一卷的终结", "《雾港》")],
)
def test_a_typed_title_loses_only_its_number(typed, title):
    assert without_numbering(typed) == title
