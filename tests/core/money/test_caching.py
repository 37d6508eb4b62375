from os.path import commonprefix

import pytest

from tests.core.review.test_review import DRAFT, LIE, finding
from tests.standins.novelist import purpose_of


def last(room, purpose):
    return [request["messages"] for request in room.model.requests if purpose_of(request) == purpose][-1]


def test_extraction_begins_with_the_whole_review_and_not_its_findings(room):
    chat = room.book(1)
    remark = {"kind": "pace", "quote": "又是一夜，第2位客人到了。", "problem": "太快", "fix": "让客人先摔一跤"}
    room.novelist.script("review", {"findings": [remark]})
    chat.say("/write")
    review, extraction = last(room, "review"), last(room, "extract")
    assert extraction[: len(review)] == review and "摔一跤" not in str(extraction)


@pytest.mark.parametrize("why", ["a secret", "a repair"])
def test_extraction_stands_alone_where_the_review_would_mislead_it(room, why):
    chat, unwanted = room.book(1), "河神" if why == "a secret" else "鲸油"
    if why == "a secret":
        chat.say("/secret 9 林晚其实是河神")
    else:
        room.novelist.script("draft", DRAFT)
        room.novelist.script("review", {"findings": [finding(chat)]})
        room.novelist.script("repair", {"patches": [{"paragraph": 2, "text": LIE.replace("鲸", "桐")}]})
    assert "第2章记下了" in chat.say("/write")
    assert unwanted in "".join(room.novelist.prompts["review"]) and unwanted not in str(last(room, "extract"))


def test_one_chapters_prompt_begins_as_the_last_ones_did_down_to_the_story_so_far(room):
    room.book(4)
    shared = commonprefix(room.novelist.prompts["draft"][-2:])  # noqa: RUF071
    assert "渡船只在夜里开" in shared and "送走了第2位客人" in shared
