"""The models that the operator offers, each with its settings and price worked out."""

import hashlib
import re
from dataclasses import dataclass, replace
from functools import cached_property
from urllib.parse import urlsplit

from config.price_list import list_price
from config.prices import FREE, Price, read_hours, read_price
from config.providers import Profile, profile_for
from config.settings import ModelSettings, MoneySettings, Settings

MAIN, LIGHT = "main", "light"
REHEARSAL = "rehearsal"
_SELF_HOSTED = ("ollama", "vllm", "llama.cpp")
# This machine, a private network or a container's name.
_LOCAL_HOST = re.compile(r"(?:127|10|192\.168|172\.(?:1[6-9]|2\d|3[01]))\.[\d.]+|::1|[\w-]+|.+\.(?:local|internal)")

# Speech is priced by its length, and caps count tokens.
TOKENS_A_MINUTE = 1000


@dataclass(frozen=True)
class ModelConfig:
    label: str
    settings: ModelSettings
    # How the names of its settings begin.
    group: str
    money: MoneySettings
    time_zone: str

    @cached_property
    def price(self) -> Price | None:
        """The model's price, or None if it is unknown."""
        return _price(self.settings, self.money, self.time_zone)

    @property
    def name(self) -> str:
        return self.settings.name or REHEARSAL

    @cached_property
    def account(self) -> str:
        """A digest of the address and key. Models that share them share the provider's limits and balance."""
        model = self.settings
        key = model.api_key.get_secret_value() if model.api_key else ""
        return hashlib.sha256(f"{model.address.rstrip('/')} {key}".encode(errors="replace")).hexdigest()[:12]


def models_in(settings: Settings) -> dict[str, ModelConfig]:
    """Return the configured models by label, the main model first."""
    main = settings.model
    models = {MAIN: (main, "INKROOM_MODEL__")}
    if main.light_name:
        light = main.model_copy(update={"name": main.light_name, "price": main.light_price})
        models[LIGHT] = (light, "INKROOM_MODEL__")
    for label, own in settings.models.items():
        # The main model's key goes to no other address.
        base = ModelSettings(deadline_seconds=main.deadline_seconds) if own.base_url or own.provider else main
        given = {name: getattr(own, name) for name in {*own.model_fields_set, "price"}}
        models[label] = (base.model_copy(update=given), f"INKROOM_MODELS__{label.upper()}__")
    return {label: ModelConfig(label, *model, settings.money, settings.time_zone) for label, model in models.items()}


def find_model(configs: dict[str, ModelConfig], called: str) -> ModelConfig | None:
    """Find a model by its label or its name."""
    called = called.strip().lower()
    return configs.get(called) or next((config for config in configs.values() if config.name.lower() == called), None)


def embedding_price(settings: Settings) -> Price | None:
    """Return the price of embeddings, or None if it is unknown or none are set up."""
    model = settings.embeddings
    if model is None:
        return None
    if model.price is not None:
        return Price(model.price, 0, model.price)
    return _usual_price(profile_for(None, model.base_url, model.name), model.base_url, model.name, settings.money)


def transcription_price(settings: Settings) -> Price | None:
    """Return the price of the tokens that speech is counted as, or None if it is unknown."""
    if settings.transcription is None or settings.transcription.price is None:
        return None
    of_a_million = settings.transcription.price * 1_000_000 / TOKENS_A_MINUTE
    return Price(of_a_million, 0, of_a_million)


def _price(model: ModelSettings, money: MoneySettings, time_zone: str) -> Price | None:
    if model.rehearsal:
        return FREE
    profile = profile_for(model.provider, model.base_url, model.name or "")
    figures = model.price or (profile.price if profile.currency == money.currency else None)
    price = read_price(figures) if figures else _usual_price(profile, model.base_url, model.name or "", money)
    if price is None:
        return None
    # A list price has its vendor's peak hours in it already.
    hours = model.peak_hours or (profile.peak_hours if figures else None)
    return replace(
        price,
        peak_factor=model.peak_factor or profile.peak_factor,
        peak_hours=read_hours(hours) if hours else (),
        peak_zone=profile.peak_zone or time_zone,
    )


def _usual_price(profile: Profile, base_url: str | None, name: str, money: MoneySettings) -> Price | None:
    """The list price at the address, or else at that of the named provider, whose proxy the address may be."""
    addresses = [one for one in (base_url, profile.base_url) if one]
    remote = [one for one in addresses if not _LOCAL_HOST.fullmatch(urlsplit(one).hostname or "")]
    if profile.name in _SELF_HOSTED and not remote:
        return FREE
    rate = money.rates.get("USD")
    return next(filter(None, (list_price(profile.name, one, name, rate) for one in remote)), None) if rate else None
