"""Amounts of money and tokens, and how people type them."""

import re
from dataclasses import dataclass

from core.numbers import read_number

_DIGITS = r"(?:\d{1,3}(?:,\d{3})+|\d{1,12})(?:\.\d{1,6})?"
_SCALES = {"k": 1e3, "千": 1e3, "w": 1e4, "万": 1e4, "m": 1e6, "百万": 1e6, "million": 1e6, "千万": 1e7, "亿": 1e8}
_LARGEST = 1e12
# To be matched in folded text.
AMOUNT = (
    rf"(?P<sign>[¥$])?\s*(?:(?P<digits>{_DIGITS})(?:\s*(?P<scale>百万|千万|[千万亿]|(?:million|[kwm])(?![a-su-z])))?"
    r"|(?P<numeral>[零一二两三四五六七八九十百千万]{1,12}))"
    r"(?:\s*(?:(?P<tokens>个?\s*tokens?|词元)|(?P<dimes>[毛角]钱?)"
    r"|(?P<money>块钱|[块元](?P<tenths>[1-9一二三四五六七八九半](?![\d章]))?[毛角]?|美元|(?:yuan|rmb|cny|usd|dollars?)\b)))?"
)


@dataclass(frozen=True)
class Amount:
    """As a cap, None is no limit."""

    money: float | None = None
    tokens: int | None = None

    def __bool__(self) -> bool:
        return self.money is not None or self.tokens is not None

    def __or__(self, other: "Amount") -> "Amount":
        """Both caps at once."""
        return Amount(
            min((one for one in (self.money, other.money) if one is not None), default=None),
            min((one for one in (self.tokens, other.tokens) if one is not None), default=None),
        )

    @property
    def is_zero(self) -> bool:
        return 0 in (self.money, self.tokens)


def has_unit(found: re.Match[str]) -> bool:
    return any(found[name] for name in ("sign", "tokens", "dimes", "money"))


def amount_in(found: re.Match[str]) -> Amount:
    """From a match of `AMOUNT`. Empty if its numerals make no number."""
    value = float(found["digits"].replace(",", "")) if found["digits"] else read_number(found["numeral"])
    if value is None:
        return Amount()
    value = min(value * _SCALES.get(found["scale"], 1), _LARGEST)
    if found["tokens"]:
        return Amount(tokens=round(value))
    tenths = 5 if found["tenths"] == "半" else read_number(found["tenths"] or "0") or 0
    return Amount(money=value / 10 if found["dimes"] else value + tenths / 10)
