"""Telling an author's own prose from the request that comes with it."""

import re

from core.text.strings import language_of, length_of, paragraphs_of
from core.text.units import as_chapters
from core.transfer.pastes import own_text

# A line that holds only this parts a request from the text.
RULE = "\n---\n"
_RULE = re.compile(r"\n[^\S\n]*-{3,}[^\S\n]*(?:\n|\Z)")
_DIRECTS = re.compile(
    r"^(?:[-*•]\s|\d+[.、)）]|要求|注意|记得|请|让|别|不要|不能|要|希望|写|重点|加[上入一]|接下来|后面|最后[要让]"
    r"|(?:please|make|let|have|keep|end|write|add|show|avoid|do not|don.t)\b)"
    r"|[本这]一?章|[上下]一章|结尾|节奏|视角|文风|伏笔|主角|读者|\d字|\b(?:chapter|reader|scene|pacing|\d+ words)\b",
    re.IGNORECASE,
)
_SPEECH = re.compile(r"[“「\"][^”」\"]*[”」\"]")
_SENTENCE_END = re.compile(r"[。！？…]|[.!?](?:[\s”\"]|$)")
_SHORTEST = {"zh": 20, "en": 12}


def is_prose(text: str) -> bool:
    """Whether a text is plainly story: it has a heading or indents, or is sentences that mostly direct nobody."""
    if own_text(text).number or text.lstrip("\r\n").startswith("\u3000\u3000"):
        return True
    language, lines = language_of(text) or "zh", paragraphs_of(text)
    directing = sum(bool(_DIRECTS.search(_SPEECH.sub("“”", as_chapters(line)))) for line in lines)
    is_sentences = length_of(text, language) >= _SHORTEST[language] and _SENTENCE_END.search(text)
    return bool(is_sentences) and directing * 3 < len(lines)


def split_prose(message: str) -> tuple[str, str]:
    """Split a message into its request and the author's text, which is kept exactly."""
    first, _, rest = message.partition("\n")
    rule = _RULE.search(message)
    # After prose, a rule is a scene break.
    if rule and not (is_prose(before := message[len(first) + 1 : rule.start()]) and len(before) > 200):
        return message[: rule.start()], message[rule.end() :]
    return (first, rest) if is_prose(rest) else (message, "")
