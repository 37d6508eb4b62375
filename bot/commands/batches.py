"""What a request for chapters says about its size and its cap."""

import re
from collections.abc import Callable

from bot.parsing import plain, rest_after
from bot.turn import Refusal, Turn
from bot.views import amounts
from bot.views.models import quote_in_words
from core.money.amounts import AMOUNT, Amount, amount_in, has_unit
from core.money.quotes import quote_chapters
from core.numbers import NUMBER, read_number
from core.tasks.tables import Batch

_NEVER_ASKED_ABOUT = 3
_AT_MOST = "(?:以内|之内|封顶)"
# It is a clause of its own, so that "他身上最多20块" and "最多3000字" stay instructions.
_CAP = re.compile(
    r"(?:^|(?<=[\s,;、。章])|(?<=\d))(?:一共|总共|花费|费用|每次|每晚)?"
    r"(?:(?:最多|至多|不超过|别超过|不要超过|控制在)(?:只能)?[花用]?|(?:预算|上限|限额)[是为]?"
    rf"|(?<!\d)(?=[\w.]{{1,12}}[块元]钱?{_AT_MOST})"
    rf"|(?:spend(?:ing)? )?(?:at most|no more than|up to)|budget|cap|max)\s*:?\s*{AMOUNT}{_AT_MOST}?"
    r"(?:就[行好]了?|吧)?(?:\s*$|\s*[,;、。]|\.(?!\d)|(?P<space>\s))"
)
_OF_LENGTH = re.compile(r"(?:每一?章|单章|字数|篇幅|each chapter|length)\s*$")
_COUNT = re.compile(
    rf"next\s+({NUMBER})(?:\s+chapters?\b|(?=\s*(?:$|[,;:])))|(?:接下来|后面|往后|再写?|连写)\s*({NUMBER})\s*章"
)


def take_cap(text: str) -> tuple[Amount, str]:
    """最多20块, "at most 20" or 最多50万token, from anywhere on the first line. Of several, the lowest holds."""
    cap, line = Amount(), plain(text.partition("\n")[0])
    for found in reversed(list(_CAP.finditer(line))):
        # In "at most 20 people" and 每章最多3000 the number is not money.
        counts_something = found["space"] or _OF_LENGTH.search(line[: found.start()])
        if (has_unit(found) or not counts_something) and (amount := amount_in(found)):
            before, after = text[: found.start()].rstrip(" ,，;；、"), rest_after(text, found.end())
            cap, text = cap | amount, f"{before} {after}".strip()
    return cap, text


def typed(cap: Amount) -> str:
    """As a button's command says it."""
    return f"{amounts.typed(cap, 'max ')}," if cap else ""


def take_count(text: str) -> tuple[int | None, str]:
    """From the front: "next 5" or 接下来五章."""
    found = _COUNT.match(plain(text[:40]))
    count = read_number(found[1] or found[2]) if found else None
    return (count, rest_after(text, found.end())) if found and count is not None else (None, text)


def confirm_if_dear(turn: Turn, count: int, with_cap: Callable[[str], str], label: str = "write_capped") -> None:
    """For chapters asked for with no cap, by somebody who can answer. `with_cap` makes the command that asks again."""
    say, settings = turn.say, turn.settings
    if count <= _NEVER_ASKED_ABOUT or turn.incoming.kind == "due":
        return
    quote, basis = quote_chapters(turn.book, settings, count)
    if quote.money and quote.money > settings.money.confirm_above:
        cap = Amount(amounts.round_up(quote.money * (1.5 + 3 / count)))
        words = amounts.cap_in_words(say, cap, settings.money.currency)
        go = say.button(label, with_cap(typed(cap)).strip(), "primary", cap=words)
        told = say.text("quote.confirm", quote=quote_in_words(turn.view, settings, count, quote, basis))
        raise Refusal(say.card("", told, buttons=(go,), asks=True))


def open_batch(turn: Turn, cap: Amount, chapters: int) -> Batch:
    batch = Batch(person_id=turn.person.id, money_cap=cap.money, token_cap=cap.tokens, created_at=turn.tx.now())
    if chapters:
        quote, basis = quote_chapters(turn.book, turn.settings, chapters)
        batch.quote = {"chapters": chapters, "money": quote.money, "tokens": quote.tokens, "basis": basis}
    return turn.book.add(batch)
