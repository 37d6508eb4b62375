import pytest

from core.memory.evidence import Source
from core.memory.statements import same_statement, says
from tests.core.memory.desk import fact

CHAPTER = "雨下了一夜。\n\n　　林越说：“這把劍，冷卻要６個小時！”他没有回头。\nMara didn’t look back—not once."


@pytest.mark.parametrize(
    ("quoted", "found", "paragraph"),
    [
        ("这把剑,冷却要6个小时", "“這把劍，冷卻要６個小時！”", 1),
        ("林越说……冷却要6个小时", "冷卻要６個小時！”", 1),
        ("MARA didn't look back - not once", "Mara didn’t look back—not once.", 2),
        ("雨下了一夜", "雨下了一夜。", 0),
    ],
)
def test_a_quotation_is_found_in_the_chapters_own_wording(quoted, found, paragraph):
    evidence = Source(CHAPTER).find(quoted)
    assert (evidence.quotation, evidence.paragraph) == (found, paragraph)


@pytest.mark.parametrize(
    "quoted", ["冷却要12个小时", "陈默说……冷却要6个小时", "林越", "look", "", "……", "Mara looked back"]
)
def test_an_invented_or_trifling_quotation_is_not_found(quoted):
    assert Source(CHAPTER).find(quoted) is None


def test_a_claim_without_its_quotation_is_dropped_and_counted(lone_desk):
    true = fact("林越", "冷却", "林越的剑冷却6小时", quote="这把剑冷却要6个小时")
    recorded = lone_desk.write(1, true, fact("林越", "伤势", "林越断了左臂"), text=CHAPTER)
    assert (lone_desk.known(2), recorded.unproven) == (["林越的剑冷却6小时"], 1)


def test_a_number_is_one_word_however_it_is_written():
    assert same_statement("冷却是六小时", "冷卻為6小時")
    assert same_statement("It takes six hours.", "it takes 6 hours")
    assert not says("冷却是十六小时", "冷却是六小时")
