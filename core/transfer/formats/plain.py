"""Plain text, laid out as publishing sites take it."""

import re

from core.memory.blurb import Blurb
from core.text.strings import paragraphs_and_breaks
from core.transfer import limits
from core.transfer.headings import kind_of
from core.transfer.locales import WORDS
from core.transfer.manuscript import About, Line, Manuscript

_BLURB_WITHIN = 5000


def read(text: str) -> list[Line]:
    limits.check_lines(text.count("\n"))
    return list(map(Line, text.split("\n")))


def take_about(text: str) -> tuple[About, str]:
    """Take the blurb from the front of a text, if it is laid out as `write` does."""
    for language in WORDS.phrases:
        heading, tags = (re.escape(WORDS.say(language, key)) for key in ("blurb", "tags"))
        found = re.match(rf"{heading}\n((?:.+\n)+?)(?:{tags}(.*)\n)?\n\n", text[:_BLURB_WITHIN])
        if found and "chapter" not in map(kind_of, found[1].splitlines()):
            return About(Blurb.of(found[1], [found[2] or ""])), text[found.end() :]
    return About(), text


def _front_matter(manuscript: Manuscript) -> list[str]:
    if (blurb := manuscript.blurb) is None:
        return []
    tags = [WORDS.say(manuscript.language, "tags") + ", ".join(blurb.tags)] if blurb.tags else []
    return ["\n".join([WORDS.say(manuscript.language, "blurb"), blurb.text, *tags])]


def write(manuscript: Manuscript) -> bytes:
    indent, gap = ("\u3000\u3000", "\n") if manuscript.language == "zh" else ("", "\n\n")

    def laid_out(text: str) -> str:
        return gap.join(paragraph and indent + paragraph for paragraph in paragraphs_and_breaks(text))

    sections = ("\n\n".join(filter(None, (heading, laid_out(text)))) for _, heading, text in manuscript.outline())
    # The byte order mark keeps a Chinese system from reading it as GBK.
    return ("\n\n\n".join([*_front_matter(manuscript), *sections]) + "\n").encode("utf-8-sig")
