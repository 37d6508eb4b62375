"""Telling a chapter from what models wrap round one, or send instead of one."""

import re

from core.errors import Problem
from core.numbers import NUMBER
from core.text import fold, length_of, letters_of, paragraphs_of, shorten

_NUMBERING = re.compile(
    rf"^[#*\s]*(?:第\s*{NUMBER}\s*[章回卷]|(?:chapter|volume)\s+\w+(?=\s*(?:[:.：—*-]|$)))[\s:：.、—*-]*", re.IGNORECASE
)
_WRAPPING = re.compile(
    r"```\w*|[（(【\[]?(?:本章完|未完待续|全文完|the end|end of chapter\s*\w*)[）)】\]]?", re.IGNORECASE
)
_PREAMBLE = re.compile(
    r"(?:好的|当然|以下是|下面是|sure|certainly|here is|here's).{0,60}(?:章|正文|续写|chapter).{0,40}[:：]",
    re.IGNORECASE,
)
# A character may be sorry too, but says so inside quotation marks and not about "this request".
_REFUSAL = re.compile(
    r"[^“「\"]{0,40}(?:"
    r"(?:无法|不能|不便|没办法)(?:为你|为您|帮你|帮您|继续)?(?:提供|生成|创作|撰写|续写|协助|满足|完成|回答|写)"
    r".{0,20}(?:内容|请求|要求|章节|这一章|问题|任务|话题)"
    r"|作为(?:一个|一名)?(?:ai|人工智能|语言模型)"
    r"|\bi(?: can['’]?t| cannot| can not| won['’]t| am unable to| am not able to|['’]m unable to|['’]m not able to)"
    r" (?:help|assist|write|continue|create|generate|provide|produce|fulfil|comply)"
    r"|\bas an ai\b)"
)
_LONGEST_REFUSAL = {"zh": 400, "en": 200}
_SHORTEST_CHAPTER = {"zh": 50, "en": 30}


def bare_title(title: str) -> str:
    return shorten(_NUMBERING.sub("", title).strip('#*《》"“” '), 60)


def unwrapped(text: str, title: str = "") -> str:
    """Without a greeting, a heading or a code fence. Paragraphs are parted by one blank line."""
    paragraphs = [paragraph for paragraph in paragraphs_of(text) if not _WRAPPING.fullmatch(paragraph)]
    while paragraphs and _is_heading(paragraphs[0], title):
        del paragraphs[0]
    return "\n\n".join(paragraphs)


def _is_heading(line: str, title: str) -> bool:
    if _PREAMBLE.fullmatch(line):
        return True
    repeats_title = bool(title) and letters_of(line) == letters_of(title)
    looks_like_one = line.startswith("#") or (_NUMBERING.match(line) and line[-1] not in "。！？”")
    return len(line) < 80 and bool(repeats_title or looks_like_one)


def check_not_refused(text: str, language: str) -> None:
    if length_of(text, language) <= _LONGEST_REFUSAL[language] and _REFUSAL.match(fold(text)):
        raise Problem("draft_refused", said=shorten(text, 120))


def recites(text: str, prompt: str) -> bool:
    """It hands back the prompt's own headings, notes or instructions. One such line may be chance."""
    markup = {line for line in paragraphs_of(prompt) if line.startswith(("## ", "- "))}
    return len(markup.intersection(paragraphs_of(text))) > 1


def check_is_a_chapter(text: str, language: str, prompt: str) -> None:
    check_not_refused(text, language)
    if length_of(text, language) < _SHORTEST_CHAPTER[language] or text.startswith('{"') or recites(text, prompt):
        raise Problem("draft_not_prose", said=shorten(text, 120))


def joined(text: str, more: str, *, mid_sentence: bool) -> str:
    """`text` carried on by `more`, less whatever `more` says again."""
    known = set(paragraphs_of(text))
    fresh = paragraphs_of(more)
    while fresh and fresh[0] in known:
        del fresh[0]
    more = "\n\n".join(fresh)
    if not more:
        return text
    overlap = next((size for size in range(min(len(text), len(more), 2000), 3, -1) if text.endswith(more[:size])), 0)
    if overlap:
        return text + more[overlap:]
    if not mid_sentence or text[-1] in "。！？”.!?":
        return f"{text}\n\n{more}"
    return text + (" " if text[-1].isascii() and more[0].isalnum() else "") + more
