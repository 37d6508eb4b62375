"""Plain words that need no model: a button's label, a yes, an ordinal, or a line of `phrasings.yaml`."""

import re
from collections.abc import Callable
from functools import cache
from pathlib import Path

import yaml

from bot.parsing import plain
from bot.prose import RULE, is_prose
from core.tasks.messages.tables import ChatLine
from core.text.numbers import NUMBER, read_number
from core.text.strings import letters_of

_POLITE = re.compile(r"\s*(?:(?:请你?|麻烦你?|帮我|那就?(?=写|看|继续)|please\b)[,\s]*)*")
_CLOSING = re.compile(r"(?:[吧啊呀]|,?\s*(?:谢谢|please|thanks))?[\s。.!?~…]*$")
_YES = re.compile(
    r"(?:(?:好的?|可以|行|是的?|对|嗯|确定|确认|没问题|就这样|就这么办|同意"
    r"|ok|okay|yes|yep|sure|go ahead|do it)[,\s]*){1,4}"
)
_THIS_ONE = re.compile(
    r"(?:就|就?[用要选])[这那]一?[个版段稿]了?|就它了?|(?:use|take|keep) (?:it|(?:this|that)(?: one)?)"
)
_NO = re.compile(r"不|不用了?|不要了?|算了|不是|先不|那?(?:就|还是)?(?:先?别|不要?)删了?|no|no thanks|never mind")
_ORDINAL = re.compile(
    rf"(?:我?[选用要就]+)?\s*(?:第\s*)?({NUMBER})\s*个?|(?:use |take )?(?:the )?(first|second|third)(?: one)?"
)
_SURE = r"(?!.*(?:先别|别写|不急|等等|觉得|怎么|要不要|之前|吗|\?|not yet|should|do you|before))"
_DUE = r"(还?有?(哪些|什么|啥)(坑|伏笔)还?(该|没有?|要)(填|收|回收)了?)"
# "写下一章？" and "这是故意的？" are questions, and only what merely shows something may answer one.
_SHOWING = frozenset(
    "tasks threads why read impact diff versions outline cast world brief memory contents books help directions "  # noqa: SIM905
    "cost status history heartbeat audit sheet find".split()
)
# 这是我的设定, alone or before a colon, a new line or a long text.
_NOTES = re.compile(
    r"(?:(?:这些?|以下|下面|附件)是(?:我写?的|我们的|本书的|这本书的)?"
    r"(?P<zh>(?:(?:人物|角色|世界观?|故事|背景)?(?:设定集?|人设|[大细章总]纲|笔记)|世界观|人物[表卡]|伏笔表?|[和与、])+)"
    r"|(?:this is|these are|here is|here are|here['’]s) (?:my|our) "
    r"(?P<en>(?:(?:story )?(?:notes|bible)|world(?:building)?|outline"
    r"|cast|character sheets?|characters|threads| and | )+?))"
    r"(?:[。.!！]?[ \t]*(?:$|\n)|[:：][ \t]*\n?|[，,。.]\s?(?=.*\n|.{100}))",
    re.IGNORECASE,
)
# A long message is no stock phrase, and is not worth a slow pattern.
_LONGEST = 3500
_LONGEST_REQUEST = 200
_BUT = re.compile(r"[,，;；。]\s*(?:但是?|不过|另外|but\b)?[,，\s]*", re.IGNORECASE)
_CLAUSE = re.compile(r"[^?？,，;；。\s][^?？,，;；。]*")
_MOST_QUESTIONS = 4


@cache
def _phrasings() -> list[tuple[re.Pattern[str], str, str]]:
    def compiled(pattern: str) -> re.Pattern[str]:
        pattern = re.sub(r"(?<![<a-z])chapter(?:s\??)?", "ch(?:apters?)? *", pattern)  # as `as_chapters` may leave it
        pattern = pattern.replace("<due>", _DUE)
        return re.compile(
            pattern.replace("<sure>", _SURE).replace("<n>", NUMBER).replace(")<rest>", r")([,:;。\s]+(?P<rest>.+))?"),
            re.DOTALL,
        )

    lines = yaml.safe_load(Path(__file__).with_name("phrasings.yaml").read_text(encoding="utf-8"))
    return [(compiled(line["pattern"]), line["command"], line.get("when", "")) for line in lines]


def _core(text: str) -> tuple[str, int, int]:
    folded = plain(text)
    opening, closing = _POLITE.match(folded), _CLOSING.search(folded, max(0, len(folded) - 30))
    return folded, opening.end() if opening else 0, closing.start() if closing else len(folded)


def bare(text: str) -> str:
    """Return a text without its polite opening and closing."""
    _, start, end = _core(text)
    return text[start:end]


def phrased(text: str, holds: Callable[[str], bool]) -> str | None:
    """Return the command that these words are a common way of saying. `holds` answers a line's `when`."""
    if notes := _NOTES.match(text.strip()):
        return f"/notes add {notes['zh'] or notes['en']}\n{text.strip()[notes.end() :]}"
    first, _, body = text.strip().partition("\n")
    # A chapter may follow the words that bring it, and must arrive untouched.
    if (
        body.strip()
        and len(first) < 30
        and (opener := phrased(first.rstrip(":："), holds) or "").startswith("/replace")
    ):
        return f"{opener}\n{body}"
    if with_prose := _continuing(text):
        return with_prose
    folded, start, end = _core(text)
    asks = "?" in folded[end:]
    for pattern, command, when in _phrasings() if len(text) <= _LONGEST else ():
        found = pattern.fullmatch(folded, start, end)
        if found and (not asks or command.split()[0][1:] in _SHOWING) and (not when or holds(when)):
            groups = {name: text[slice(*found.span(name))] for name in found.groupdict()}
            return " ".join(command.format_map(groups).split(" ")).strip()
    return None


def in_parts(text: str, lines: list[ChatLine], holds: Callable[[str], bool]) -> list[str] | None:
    """Return the commands for several questions in one message, or for a choice with a "but" after it."""
    if len(text) > _LONGEST_REQUEST:
        return None
    choice, *proviso = _BUT.split(text, maxsplit=1)
    chosen = pressed(choice, lines) if proviso and _ORDINAL.fullmatch(plain(bare(choice))) else None
    if chosen and (also := phrased(proviso[0], holds)):
        return [*chosen, also]
    asked = list(dict.fromkeys(phrased(part, holds) or "" for part in _CLAUSE.findall(text)))
    if all(command.partition(" ")[0][1:] in _SHOWING for command in asked):
        return asked[:_MOST_QUESTIONS] or None
    return None


def _continuing(text: str) -> str | None:
    """Return the command for a paste with 接着写 or the like on its first or last line. The paste is kept exactly."""
    first, _, below = text.lstrip().partition("\n")
    above, _, last = text.rstrip().rpartition("\n")
    opening, *after_colon = re.split("[:：]", text.lstrip(), maxsplit=1)
    inline = after_colon[0] if after_colon and "\n" not in opening and is_prose(first[len(opening) + 1 :]) else ""
    for request, prose in ((opening, inline), (first, below), (last, above)):
        if prose.strip() and len(request) < _LONGEST_REQUEST:
            command = phrased(request.strip().strip("（）()【】[]:："), lambda when: when == "quoting") or ""
            if command.startswith("/append") and is_prose(prose):
                return (
                    command + RULE + (prose.removeprefix(RULE[1:]) if prose is below else prose.removesuffix(RULE[:-1]))
                )
    return None


def pressed(text: str, lines: list[ChatLine]) -> list[str] | None:
    """Return the commands of the buttons that these words press, given the lines before them, newest first.

    A yes or an ordinal answers only a card that asks and that nobody has spoken after. A no presses only a
    button that says no.
    """
    folded, start, end = _core(text)
    if "?" in folded[end:]:
        return None
    words = folded[start:end]
    for button in [button for line in lines for button in line.buttons]:
        if letters_of(button["label"]) == letters_of(text) != "":
            return [button["command"]]
    if not (lines and lines[0].asks):
        return None
    buttons = lines[0].buttons
    if _NO.fullmatch(words):
        return [button["command"] for button in buttons if _NO.fullmatch(plain(button["label"]))][:1]
    if _YES.fullmatch(words):
        return [button["command"] for button in buttons if button["style"] != "default"] or None
    if _THIS_ONE.fullmatch(words) and len(buttons) == 1:
        return [buttons[0]["command"]]
    if ordinal := _ORDINAL.fullmatch(words):
        place = read_number(ordinal[1] or "") or ("", "first", "second", "third").index(ordinal[2] or "")
        # Where the buttons have numbers of their own, as versions do, a bare number is one of those.
        named = [one["command"] for one in buttons if re.findall(r"\d+", one["label"]) == [str(place)]]
        if len(named) == 1 and ordinal[1] and not words.endswith("个"):
            return named
        return [buttons[place - 1]["command"]] if 1 <= place <= len(buttons) else None
    return None
