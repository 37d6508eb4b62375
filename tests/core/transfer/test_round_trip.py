import random

from core.transfer.round_trip import Part, lines_of, restored, split


def test_only_the_edited_line_changes_whatever_the_spacing():
    rng = random.Random(1)
    for _ in range(200):
        gaps, indents = ["\n", "\n\n", "\r\n", "\n　\n", "\u2028"], ["", "　　", "\t"]
        base = "".join(f"{rng.choice(indents)}第{n}段  有空格。{rng.choice(gaps)}" for n in range(rng.randint(1, 6)))
        shown = "\n".join(lines_of(base))
        assert restored(base, shown, shown.replace("  ", " ")) == base
        assert restored(base, shown, shown.replace("第0段", "第0节")) == base.replace("第0段", "第0节")


def test_what_the_export_tidied_is_not_taken_for_an_edit():
    assert restored("**雾**起了。\n船来了。", "雾起了。\n船来了。", "雾起了。\n船走了。") == "**雾**起了。\n船走了。"


def test_a_lone_chapter_needs_no_heading_even_under_a_volume():
    parts = [Part(heading="第一卷", shown=""), Part(heading="第1章 雾", shown="雾起了。", chapter=1)]
    for text in ("第一卷\n雾散了。", "雾散了。", "第1章 雾\n雾散了。"):
        (_, chapter), stray = split(parts, text)
        assert (chapter.heading, chapter.shown, stray) == ("第1章 雾", "雾散了。", [])
