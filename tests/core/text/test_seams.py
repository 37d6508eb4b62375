import random

import pytest

from core.text.seams import continued, merged, without_repeats
from core.text.strings import paragraphs_of
from tests.standins.novelist import filler

A, B, C, D = (
    "雨下了一夜，渡口的石阶滑得站不住人。",
    "沈舟蹲在船尾，把缆绳解开又系上。",
    "对岸亮起一盏灯，晃了三下就灭了。",
    "他没有动。",
)


def test_the_authors_text_never_changes_and_nothing_is_said_twice():
    chance = random.Random(22)
    for seed in range(300):
        own, new = filler(chance.randint(30, 400), ("own", seed)), filler(120, ("new", seed))
        indent, gap = chance.choice(["", "　　", "  ", "\t"]), chance.choice(["\n", "\n\n", "\r\n", "\r\n\r\n"])
        is_open = chance.random() < 0.5
        own[-1] = own[-1][:-3] if is_open else own[-1]
        text = gap.join(indent + one for one in own) + (
            "" if is_open else chance.choice(["", "\n", gap, " ", "\n\n\n"])
        )
        repeated = own[len(own) - chance.randint(0, len(own)) :]
        answer = "\n".join(repeated) + ("" if is_open and chance.random() < 0.5 else "\n") + "\n".join(new)
        whole = continued(text, without_repeats(text, answer))
        assert whole.startswith(text), seed
        assert paragraphs_of(whole[len(text) :]) == new, seed
        assert len(own) == 1 or len(new) == 1 or whole.endswith(gap + indent + new[-1]), seed


@pytest.mark.parametrize(
    ("text", "answer", "whole"),
    [
        ("She opened the", "door.\nIt was dark.", "She opened the door.\n\nIt was dark."),
        ("She opened the", "She opened the door.", "She opened the door."),
        ("他推开门，看见\n", "看见一盏灯。", "他推开门，看见一盏灯。"),
        (f"　　{A}", B, f"　　{A}\n\n　　{B}"),
    ],
)
def test_a_continuation_joins_where_the_text_stops(text, answer, whole):
    assert continued(text, without_repeats(text, answer)) == whole


@pytest.mark.parametrize(
    ("text", "own", "whole"),
    [
        ([A, B], [A, B], [A, B]),
        ([A, B], [A, B, C], [A, B, C]),
        ([A, B], [B, C], [A, B, C]),
        ([A, B], [C, D], [A, B, C, D]),
        ([A, B, C], [A, B], [A, B, C]),
        ([A, B, C], [A, B, D], [A, B, C, D]),
        ([A, B[:6]], [B, C], [A, B, C]),
        ([A, B], [A.replace("一夜", "两夜"), B, C], [A.replace("一夜", "两夜"), B, C]),
    ],
)
def test_more_of_the_authors_text_is_added_without_doubling(text, own, whole):
    assert merged("\n".join(text), "\n".join(own)) == "\n".join(whole)
