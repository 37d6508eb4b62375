"""Provider profiles, read from providers.toml."""

import tomllib
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path
from typing import Any, Literal
from urllib.parse import urlsplit

from pydantic import BaseModel, ConfigDict

GENERIC = "generic"

Format = Literal["json_schema", "json_object", "text"]


class Profile(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    name: str
    base_url: str | None = None
    # The models used when the settings name none.
    main_model: str | None = None
    light_model: str | None = None
    # As the settings of the same names. The price is used only where its currency is the installation's.
    price: str | None = None
    currency: str = "CNY"
    peak_factor: float = 1
    peak_hours: str | None = None
    peak_zone: str | None = None
    # Globs of a host, or of host:port, by which a base URL is known to be this provider's.
    addresses: tuple[str, ...] = ()
    # Without a window the server is asked, and if it does not say, the assumed one is used.
    window: int | None = None
    assumed_window: int
    # It tells the windows of its loaded models at /api/ps, as Ollama does. `window` then serves only if it does not.
    lists_loaded_models: bool = False
    # It answers a prompt that is too long with an error, and never drops part of it.
    refuses_overflow: bool = False
    cap_parameter: Literal["max_tokens", "max_completion_tokens"]
    max_cap: int | None = None
    fixed_sampling: bool = False
    max_temperature: float
    # Request fields that turn thinking off, or as low as it goes.
    thinking: dict[str, Any] = {}
    always_thinks: bool = False
    # Without them, or once the server has refused them, tools are described and called in the text.
    native_tools: bool = True
    # Request fields that replace those of `thinking` when tools are sent.
    thinking_with_tools: dict[str, Any] = {}
    # Its cache matches an earlier request whole, and may miss one that only begins alike.
    caches_whole_requests: bool = False
    # Ways to ask for JSON, best first.
    formats: tuple[Format, ...]
    # An outcome, and globs of the finish reasons that mean it. Any other reason means that the answer broke off.
    finish_reasons: dict[str, tuple[str, ...]]
    # A failure and a regular expression, searched for in "code=… type=… message details". The first match counts.
    errors: tuple[tuple[str, str], ...]
    # Searched for likewise. It tells a limit on calls at once from the other reasons to be busy.
    too_many_at_once: str
    # Searched for in a refusal's message. It tells that the model takes no tools at all.
    no_tools: str


def provider_names() -> list[str]:
    return list(_tables())


def profile_for(provider: str | None, base_url: str | None, model: str) -> Profile:
    """The named profile, else the one that the address belongs to, with the model's own exceptions applied."""
    tables = _tables()
    name = provider or _provider_at(base_url or "")
    if name not in tables:
        raise ValueError(f"there is no provider called {name!r}; choose one of {', '.join(tables)}")
    table = tables[GENERIC] | tables[name]
    for glob, exceptions in table.pop("models", {}).items():
        if fnmatchcase(model.lower(), glob):
            table |= exceptions
    table["errors"] = [
        (failure, "|".join(patterns))
        for source in dict.fromkeys([name, GENERIC])
        for failure, patterns in tables[source].get("errors", {}).items()
    ]
    return Profile(name=name, **table)


def _provider_at(base_url: str) -> str:
    parts = urlsplit(base_url)
    spellings = (parts.hostname or "", f"{parts.hostname}:{parts.port}")
    for name, table in _tables().items():
        if any(fnmatchcase(spelling, glob) for glob in table.get("addresses", ()) for spelling in spellings):
            return name
    return GENERIC


@cache
def _tables() -> dict[str, dict[str, Any]]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
