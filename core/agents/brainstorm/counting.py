"""How many choices a brief asks for."""

import re

from core.text.numbers import NUMBER, read_number

# Not an ordinal (第二个), a length (三个字) or whom they are for (给一个老头起名).
_CHINESE = (
    rf"(?<![第这那每上下前后另\d一二两三四五六七八九十])({NUMBER})\s*[个版条份种](?![字章])"
    r"(?=[^\s,，。起取想]{0,8}?(?:名|标题|简介|文案|点子|出路|办法|方案|主意)|就[行好够]|[吧啊呀]|[\s,，。;；!！]|$)"
)
_ENGLISH = (
    r"(?<!chapter )\b(\d{1,3}|one|two|three|four|five|six|seven|eight|nine|ten) (?!words?\b|syllables?\b)"
    r"(?:\w+ )?(?:names?|titles?|blurbs?|ideas?|ways?|options?)\b"
)
_COUNT = re.compile(f"{_CHINESE}|{_ENGLISH}", re.IGNORECASE)


def count_wished(brief: str) -> int | None:
    """Return the last count that a brief states, if any."""
    counts = [read_number(chinese or english) for chinese, english in _COUNT.findall(brief)]
    return next(filter(None, reversed(counts)), None)
