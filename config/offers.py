"""The models that the operator offers, each with its settings and price worked out."""

import hashlib
from dataclasses import dataclass, replace
from functools import cached_property

from config.prices import FREE, Price, read_hours, read_price
from config.providers import profile_for
from config.settings import ModelSettings, Settings

MAIN, LIGHT = "main", "light"
REHEARSAL = "rehearsal"


@dataclass(frozen=True)
class Offer:
    label: str
    settings: ModelSettings
    # How the names of its settings begin.
    group: str
    # None is unknown.
    price: Price | None

    @property
    def name(self) -> str:
        return self.settings.name or REHEARSAL

    @cached_property
    def account(self) -> str:
        """Models at one address and with one key share their provider's limits, and its balance."""
        model = self.settings
        address = model.base_url or profile_for(model.provider, None, "").base_url or ""
        key = model.api_key.get_secret_value() if model.api_key else ""
        return hashlib.sha256(f"{address.rstrip('/')} {key}".encode(errors="replace")).hexdigest()[:12]


def offers_in(settings: Settings) -> dict[str, Offer]:
    """By label, the main model first."""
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
    return {label: Offer(label, model, group, _price(model, settings)) for label, (model, group) in models.items()}


def find_offer(offers: dict[str, Offer], called: str) -> Offer | None:
    """By its label or by its model's name."""
    called = called.strip().lower()
    return offers.get(called) or next((offer for offer in offers.values() if offer.name.lower() == called), None)


def _price(model: ModelSettings, settings: Settings) -> Price | None:
    if model.rehearsal:
        return FREE
    profile = profile_for(model.provider, model.base_url, model.name or "")
    figures = model.price or (profile.price if profile.currency == settings.money.currency else None)
    if figures is None:
        return None
    hours = model.peak_hours or profile.peak_hours
    return replace(
        read_price(figures),
        peak_factor=model.peak_factor or profile.peak_factor,
        peak_hours=read_hours(hours) if hours else (),
        peak_zone=profile.peak_zone or settings.time_zone,
    )
