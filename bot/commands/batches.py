"""What a request for chapters says about its size and its cap."""

import re

from bot.parsing import plain, rest_after
from bot.turn import Turn
from core.money.amounts import AMOUNT, Amount, amount_in, has_unit
from core.numbers import NUMBER, read_number
from core.tasks.tables import Batch

# It is a clause of its own, so that "他身上最多20块" and "最多3000字" stay instructions.
_CAP = re.compile(
    r"(?:^|(?<=[\s,;、。章])|(?<=\d))(?:(?:最多|至多|不超过|别超过|不要超过)[花用]?|预算|上限|限额"
    rf"|(?:spend(?:ing)? )?(?:at most|no more than|up to)|budget|cap|max)\s*:?\s*{AMOUNT}(?:以内)?"
    r"(?:\s*$|\s*[,;、。]|\.(?!\d)|(?P<space>\s))"
)
_COUNT = re.compile(
    rf"next\s+({NUMBER})(?:\s+chapters?\b|(?=\s*(?:$|[,;:])))|(?:接下来|后面|往后|再写?|连写)\s*({NUMBER})\s*章"
)


def take_cap(text: str) -> tuple[Amount, str]:
    """最多20块, "at most 20" or 最多50万token, from anywhere on the first line."""
    cap = Amount()
    for found in reversed(list(_CAP.finditer(plain(text.partition("\n")[0])))):
        # In "at most 20 people" the number is not money.
        if (has_unit(found) or not found["space"]) and (amount := amount_in(found)):
            before, after = text[: found.start()].rstrip(" ,，;；、"), rest_after(text, found.end())
            cap, text = cap | amount, f"{before} {after}".strip()
    return cap, text


def typed(cap: Amount) -> str:
    """As a button's command says it."""
    money = f"max {cap.money:.6f}".rstrip("0").rstrip(".") + "," if cap.money is not None else ""
    return f"{money} max {cap.tokens} tokens,".strip() if cap.tokens is not None else money


def take_count(text: str) -> tuple[int | None, str]:
    """From the front: "next 5" or 接下来五章."""
    found = _COUNT.match(plain(text[:40]))
    count = read_number(found[1] or found[2]) if found else None
    return (count, rest_after(text, found.end())) if found and count is not None else (None, text)


def open_batch(turn: Turn, cap: Amount) -> Batch:
    batch = Batch(person_id=turn.person.id, money_cap=cap.money, token_cap=cap.tokens, created_at=turn.tx.now())
    return turn.book.add(batch)
