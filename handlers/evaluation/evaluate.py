"""Putting one model through every trial: what that should cost, and what came of it."""

import time
from collections.abc import Callable
from dataclasses import dataclass

from bot.locales import Translator, explain
from config.model_configs import ModelConfig
from config.settings import Settings
from core.llm.routing import role_of_step
from core.tasks.billing.amounts import Amount
from core.text.errors import UserError
from handlers.diagnostics.model import check_configured, with_own_settings
from handlers.diagnostics.verdicts import Verdicts
from handlers.evaluation.sandbox import CannotTry, open_sandbox
from handlers.evaluation.scores import Score, roles_earned
from handlers.evaluation.story import Story
from handlers.evaluation.trials import TRIALS, WORDS, json_format

USUAL_CALLS = 13


@dataclass(frozen=True)
class Evaluation:
    config: ModelConfig
    scores: list[Score]
    seconds: float
    calls: int
    cost: Amount
    # Why it could not be tried to the end. It is then fit for nothing.
    problem: str
    # What went wrong on the way, in words.
    notes: list[str]

    @property
    def fit_for(self) -> list[str]:
        return [] if self.problem else roles_earned(self.scores)


def quote(config: ModelConfig, story: Story) -> Amount:
    """Estimate one model's trials, with no cache and no thinking. The amount has no money if the price is unknown."""
    read, written = story.tokens.input, story.tokens.output
    one_call = config.price.of(read / USUAL_CALLS, 0, written / USUAL_CALLS, time.time()) if config.price else None
    return Amount(None if one_call is None else one_call * USUAL_CALLS, read + written)


def evaluate(settings: Settings, config: ModelConfig, story: Story, beginning: Callable[[str], None]) -> Evaluation:
    """Run the trials. `beginning` is told each one's role."""
    language, started = settings.language, time.monotonic()
    scores, fault = list[Score](), None
    with open_sandbox(settings, config, story) as box:
        try:
            for role, trial in TRIALS.items():
                beginning(role)
                scores += trial(box)
            scores.append(json_format(box))
        except CannotTry as stopped:
            fault = stopped.problem
        spendings = box.spending()
    prices = [one.money for one in spendings]
    cost = Amount(None if None in prices else sum(filter(None, prices)), sum(one.tokens for one in spendings))
    failures = [ran for ran in box.runs[: -1 if fault else None] if ran.problem]
    notes = dict.fromkeys(
        WORDS.say(
            language, "failure", role=role_name(language, role_of_step(ran.step.name)), why=explain(language, why)
        )
        for ran in failures
        if (why := ran.problem)
    )
    return Evaluation(
        config,
        scores,
        time.monotonic() - started,
        sum(one.calls for one in spendings),
        cost,
        _why_not(fault, config, settings) if fault else "",
        [with_own_settings(note, config, settings) for note in notes],
    )


def role_name(language: str, role: str) -> str:
    return Translator(language)(f"models.role.{role}")


def _why_not(fault: UserError, config: ModelConfig, settings: Settings) -> str:
    """Explain why a model cannot be tried, as the doctor does if it finds the fault too."""
    if fault.code.startswith("cap_"):
        return WORDS.say(settings.language, "capped")
    [check] = check_configured(config, settings, Verdicts(settings.language, "model"))
    if check.outcome == "failed":
        return check.message
    return with_own_settings(explain(settings.language, fault), config, settings)
