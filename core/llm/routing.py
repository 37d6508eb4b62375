"""Which model a step asks, and which it turns to when that one fails."""

import logging
from collections.abc import Callable, Mapping
from typing import TypeVar

from config.model_configs import LIGHT, MAIN, ModelConfig, find_model, models_in
from config.settings import Settings
from core.llm.interface import ModelError
from core.text.errors import UserError

T = TypeVar("T")

log = logging.getLogger(__name__)

# A step that is not here is planning.
_STEPS = {
    "planning": (),
    "drafting": ("load_context", "brainstorm", "draft", "repair"),
    "review": ("review", "audit", "impact", "locate"),
    "extraction": ("extract_memory", "catch_up", "read_chapters", "read_notes", "compare", "roll_up"),
    "conversation": ("understand", "answer"),
}
ROLES = tuple(_STEPS)
_EASY = ("review", "extraction", "conversation")
MOVED_UP = "moved_up"

_OUTAGES: tuple[str, ...] = ("model_unreachable", "model_busy", "model_broken_off", "model_deadline", "model_web_page")
_OUTAGES += ("model_balance", "model_quota", "model_period_limit")
# A mistake in the settings must be seen and mended, and what moderation blocked is never sent again unchanged.
_FINAL = ("model_key", "model_name", "model_rejected", "model_moderation")


def role_of_step(step: str) -> str:
    return next((role for role, steps in _STEPS.items() if step in steps), "planning")


class Routing:
    def __init__(self, settings: Settings) -> None:
        self.offers = models_in(settings)
        self.main = self.offers[MAIN]
        self._settings = settings.routing
        self.fallbacks = [config for name in settings.routing.fallbacks if (config := find_model(self.offers, name))]

    def usual(self, role: str) -> ModelConfig:
        by_default = LIGHT if role in _EASY else MAIN
        return find_model(self.offers, getattr(self._settings, role) or by_default) or self.main

    def offer_for(self, role: str, chosen: Mapping[str, str]) -> ModelConfig:
        """Return the model chosen for a role, or the default if that one is no longer configured."""
        return self.offers.get(chosen.get(role, "")) or self.usual(role)

    def route(self, step: str, chosen: Mapping[str, str]) -> "Route":
        return Route([self.offer_for(role_of_step(step), chosen), self.main, *self.fallbacks])


class Route:
    """One step's models, in order. The step stays on the first that is up, which keeps the provider's cache warm."""

    def __init__(self, offers: list[ModelConfig]) -> None:
        self.offers = list({config.label: config for config in offers}.values())
        self._left = self.offers
        self._outage = ""

    def take(self, attempt: Callable[[ModelConfig, str], T]) -> T:
        """Call `attempt` with each model, and the reason for any detour to it, until it raises no `UserError`."""
        config, detour, first_outage = self._left[0], self._outage, None
        tried = set[str]()
        while True:
            tried.add(config.label)
            try:
                return attempt(config, detour)
            except UserError as problem:
                if isinstance(problem, ModelError) and config.label != MAIN:
                    problem.details |= {"model": config.name, "group": config.group}
                if problem.code in _OUTAGES:
                    first_outage = first_outage or problem
                    if not (spare := self._fall_back(config, problem, tried)):
                        raise first_outage from None
                    config, detour = spare, self._outage
                    continue
                stronger = next((one for one in self._left if one.label == MAIN), None)
                if config.label != LIGHT or problem.code in _FINAL or stronger is None or MAIN in tried:
                    raise
                # Only for this request: one hard chapter must not put a whole book's reading on the dear model.
                config, detour = stronger, MOVED_UP

    def _fall_back(self, failed: ModelConfig, problem: UserError, tried: set[str]) -> ModelConfig | None:
        broke = failed.account if problem.code == "model_balance" else None
        up = [config for config in self._left if config is not failed and config.account != broke]
        spare = next((config for config in up if config.label not in tried), None)
        if spare:
            log.warning("%s failed (%s); falling back on %s", failed.name, problem.code, spare.name)
            self._left, self._outage = up, problem.code
        return spare
