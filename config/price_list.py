"""Vendors' list prices: those of the genai-prices package, and of price_list.toml where it has none."""

import re
import tomllib
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from typing import Any

from config.prices import Price, read_price

_SAMPLE_TOKENS = 1000


@dataclass(frozen=True)
class _Listed(Price):
    """A price that genai-prices works out for each call, since it may vary with the date, the hour and the prompt."""

    model: str = field(kw_only=True)
    address: str = field(kw_only=True)
    usd_rate: float = field(kw_only=True)
    profile: str = field(kw_only=True)

    def _before_peak(self, input_tokens: float, cached_tokens: float, output_tokens: float, at: float) -> float:
        tokens = round(input_tokens), round(cached_tokens), round(output_tokens)
        when = datetime.fromtimestamp(at, UTC)
        return _dollars(self.profile, self.model, self.address, *tokens, when) * self.usd_rate


def list_price(profile: str, address: str, model: str, usd_rate: float) -> Price | None:
    """Find the price by the vendor's address, never by the model's name alone: a relay charges what it likes."""
    try:
        now = datetime.now(UTC)
        samples = ((_SAMPLE_TOKENS, 0, 0), (0, 0, _SAMPLE_TOKENS), (_SAMPLE_TOKENS, _SAMPLE_TOKENS, 0))
        read, written, cached = (
            _dollars(profile, model, address, *one, now) * usd_rate * 1e6 / _SAMPLE_TOKENS for one in samples
        )
    except LookupError:
        regional = (table for pattern, table in _gaps()["at"].items() if re.search(pattern, address))
        if not (figures := next(regional, _gaps().get(profile, {})).get(model.lower())):
            return None
        price = read_price(figures)
        return Price(price.input * usd_rate, price.output * usd_rate, price.cached * usd_rate)
    # The list also has models with no price by the token, which does not make them free.
    listed = _Listed(read, written, cached, profile=profile, model=model, address=address, usd_rate=usd_rate)
    return listed if read else None


def _dollars(profile: str, model: str, address: str, read: int, cached: int, written: int, at: datetime) -> float:
    from genai_prices import Usage, calc_price  # takes a fifth of a second

    stored = read - cached if profile in _gaps()["writes_to_cache"] else 0
    usage = Usage(input_tokens=read, cache_read_tokens=cached, cache_write_tokens=stored, output_tokens=written)
    return float(calc_price(usage, model, provider_api_url=address, genai_request_timestamp=at).total_price)


@cache
def _gaps() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
