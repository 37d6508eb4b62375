"""Lines of speech whose speaker the narration names beyond doubt. Most lines have none, and are passed over."""

import re
from collections.abc import Collection, Iterator

from core.text.strings import paragraphs_of

# Only listed words may stand between a name and its verb: 沈舟师父说 and 沈舟听见她说 are somebody else's lines.
_MANNER = (
    r"(?:[又才便就却也忙先只]|连忙|忽然|终于|这才|随口|接着"
    r"|[低轻沉冷小大厉柔高朗]声|淡淡|缓缓|冷冷|慢慢|轻轻|[笑哭]着|地)"
)
_GESTURE = (
    r"(?:[抬点摇低回转][了起过点摇]{0,2}[头身眼]|[皱挑][了起皱挑]{0,2}眉头?|[冷苦嗤]?笑(?:了笑|了一?声|一声|了)?"
    r"|叹了?口?气|哼了一声|[想顿愣]了(?:[想顿愣]|一下)|咬了?咬?牙|摆了?摆?手)"
)
_VERB = r"(?:(?:说|问|答|喊|骂|叫|嚷|喝|叹|开口|反问|嘀咕)道?|道)"
_TAG = rf"{_MANNER}*(?:{_GESTURE}，?)?{_MANNER}*{_VERB}"
_ZH_LINE = r"[“「](?P<line>[^“”「」]+)[”」]"
_EN_LINE = r'[“"](?P<line>[^“”"]+)[”"]'
_EN_VERB = r"(?:said|says|asked|asks|replied|answered|muttered|whispered|shouted|snapped)"
_FORMS = {
    "zh": (
        rf"(?:^|[。！？])(?P<name>NAMES)(?:{_TAG}[：，]|{_MANNER}*{_GESTURE}：){_ZH_LINE}",
        rf"^{_ZH_LINE}(?P<name>NAMES){_TAG}[。，]",
    ),
    "en": (
        rf"^(?P<name>NAMES) {_EN_VERB}(?: \w+ly)?[,:] {_EN_LINE}",
        rf"^{_EN_LINE} (?P<name>NAMES) {_EN_VERB}(?: \w+ly)?[.,]",
        rf"^{_EN_LINE} {_EN_VERB} (?P<name>NAMES)(?: \w+ly)?[.,]",
    ),
}


def attributed_lines(text: str, names: Collection[str], language: str) -> Iterator[tuple[int, str, str]]:
    """Yield the paragraph, the speaker's name and the words of each line that is tagged with one of these names."""
    anyone = "|".join(map(re.escape, sorted(names)))
    forms = [re.compile(form.replace("NAMES", anyone)) for form in _FORMS[language]] if names else []
    for index, paragraph in enumerate(paragraphs_of(text)):
        for found in filter(None, (form.search(paragraph) for form in forms)):
            before = paragraph[: found.start("name")]
            if sum(map(before.count, "“「")) == sum(map(before.count, "”」")):  # not inside another's speech
                yield index, found["name"], found["line"].rstrip(",，")
