import pytest

from core.memory import ledger
from core.text.speakers import attributed_lines
from tests.core.memory.desk import fact

CAST = [fact("沈舟", "营生", "沈舟是摆渡人"), fact("林晚", "营生", "林晚是账房")]


@pytest.mark.parametrize(
    ("paragraph", "speaker"),
    [
        ("沈舟低声道：“坐稳。”", "沈舟"),
        ("雾起了。林晚皱了皱眉：“坐稳。”", "林晚"),
        ("「坐稳。」沈舟说。", "沈舟"),
        ("“坐稳。”林晚笑了笑，又说，“要开了。”", "林晚"),
        ("沈舟师父说：“坐稳。”", None),
        ("沈舟听见她说：“坐稳。”", None),
        ("船夫对沈舟说：“坐稳。”", None),
        ("“坐稳。”沈舟没有回答。", None),
        ("“坐稳。”沈舟说不出话。", None),
        ("船夫道：“我记得。沈舟说：「坐稳。」”", None),
        ('"Sit still," Mara said.', "Mara"),
        ("“Sit still,” said Mara softly.", "Mara"),
        ('"Sit still," said Mara\'s brother.', None),
        ('"Sit still," he told Mara.', None),
    ],
)
def test_a_line_is_somebodys_only_when_its_tag_says_so(paragraph, speaker):
    language = "en" if "Mara" in paragraph else "zh"
    found = [name for _, name, _ in attributed_lines(paragraph, ["沈舟", "林晚", "Mara"], language)]
    assert found == ([speaker] if speaker else [])


def voices(desk, number, plan="沈舟开船"):
    return desk.prompt(number, plan).material["memory"]["voices"]


def test_samples_are_of_those_in_the_chapter_from_before_it_and_then_stay(lone_desk):
    lone_desk.write(1, *CAST)
    said = ["水不等人，上不上随你。", "死人的钱，我嫌它凉。", "少打听，命能长一截。", "篙在我手里，轮不到你。"]
    for number, line in enumerate(said, 2):
        lone_desk.write(number, text=f"沈舟说：“好。”\n沈舟道：“{line}”\n林晚问：“这笔账该记在谁头上？”")
    samples = [f"- 沈舟：“{line}”" for line in said]
    assert voices(lone_desk, 3) == samples[:1]
    assert voices(lone_desk, 5) == voices(lone_desk, 6) == samples[:3]
    assert voices(lone_desk, 6, "林晚对账") == ["- 林晚：“这笔账该记在谁头上？”"]
    assert "不要重复这些句子" in lone_desk.shown(6, "沈舟开船")


def test_a_sample_brings_back_no_secret_and_nothing_corrected(lone_desk):
    home = fact("沈舟", "住处", "沈舟住在青石镇", quote="我就住在青石镇的桥洞底下")
    lone_desk.write(1, *CAST, home, text="沈舟是摆渡人\n林晚是账房\n沈舟说：“我就住在青石镇的桥洞底下。”")
    lone_desk.write(2, text="沈舟说：“三皇子也得排队上船。”\n沈舟说：“水不等人，上不上随你。”")
    assert len(voices(lone_desk, 3)) == 3
    lone_desk.edit(ledger.correct, "沈舟住在青石镇", "沈舟住在白水城")
    lone_desk.set("林晚是账房", secret_until_id=lone_desk.chapter_id(9), giveaways=["三皇子"])
    assert voices(lone_desk, 3) == ["- 沈舟：“水不等人，上不上随你。”"]
