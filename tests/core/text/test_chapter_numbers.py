import pytest

from config.forms import form_named
from core.text.chapter_numbers import Shift, renumbered

INSERTED, REMOVED, MOVED = Shift(None, 3), Shift(3, None), Shift(3, 6)


@pytest.mark.parametrize(
    ("shift", "text", "expected"),
    [
        (INSERTED, "第2章埋下，第 9 章揭晓，第十九章收尾", "第2章埋下，第 10 章揭晓，第二十章收尾"),
        (INSERTED, "第1-5章、第2章到第4章，第009章", "第1-6章、第2章到第5章，第010章"),
        (INSERTED, "写5章，第5回，第5集，原著第5章，《河经》第五章，宪法第五章", None),
        (INSERTED, "In Chapter Four, two men meet; see ch. 7", "In Chapter 5, two men meet; see ch. 8"),
        (INSERTED, "chapters 2, 4 and 8-9, chapter 3 to chapter 5", "chapters 2, 5 and 9-10, chapter 4 to chapter 6"),
        (INSERTED, "each 5 days, chapter 5 of the manual, 5 chapters, chapter often", None),
        (REMOVED, "第3章，第3、5章，第2和第3章，第3到5章", "第3章（已删），第4章，第2章，第3到4章"),
        (REMOVED, "as in chapter 3, not chapter 4", "as in chapter 3 (removed), not chapter 3"),
        (REMOVED, "第3章（已删）, chapter 3 (removed)", None),
        (MOVED, "第3章、第4章、第7章，第1到8章，第3到5章", "第6章、第3章、第7章，第1到8章，第3到4章"),
    ],
)
def test_references_to_the_books_own_chapters_are_shifted(shift, text, expected):
    assert renumbered(text, shift, tuple(form_named("novel").unit.values())) == (expected or text)


def test_a_drama_counts_episodes_and_leaves_its_novels_chapters():
    units = tuple(form_named("drama").unit.values())
    assert renumbered("第5集取自第5章, ep 4", INSERTED, units) == "第6集取自第5章, ep 5"
