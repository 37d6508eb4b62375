"""`inkroom eval`: quote, ask, try each model, and say what it is fit for. It never opens the data folder."""

import sys
from contextlib import redirect_stdout
from dataclasses import replace
from functools import partial
from typing import NoReturn

import typer

from bot.locales import Translator
from bot.views.amounts import money, tokens
from config.files import BadSetting
from config.loading import load_settings
from config.settings import Settings
from core.db.base import Json
from core.llm.routing import ROLES, Routing
from core.tasks.billing.amounts import Amount
from core.text.strings import json_line
from handlers.channel import Check
from handlers.cli.doctor.runner import format_check
from handlers.cli.logs import Log, without_password
from handlers.cli.output import remark, show
from handlers.cli.setup.questions import Asker
from handlers.evaluation.evaluate import USUAL_CALLS, Evaluation, evaluate, quote, role_name
from handlers.evaluation.scores import Score
from handlers.evaluation.story import story_in
from handlers.evaluation.trials import WORDS

_MOST_MISSES_SHOWN = 4


def run_eval(as_json: bool, yes: bool) -> bool:
    """Return True if every model could be tried, and each role goes to one that is fit for it."""
    log = Log()
    try:
        settings = load_settings()
    except BadSetting as error:
        _stop(str(error), as_json, 2)
    log.follow(settings)
    say = partial(WORDS.say, settings.language)
    if settings.model.rehearsal:
        _stop(say("rehearsal"), as_json)
    routing, story, evaluations = Routing(settings), story_in(settings.language), list[Evaluation]()
    remark(say("about"))
    for config in routing.offers.values():
        remark(say("quote", name=config.name, calls=USUAL_CALLS, cost=_cost(settings, quote(config, story))))
    try:
        if not (yes or _agrees(settings.language)):
            _stop(say("declined"), as_json)
        for config in routing.offers.values():
            found = evaluate(settings, config, story, partial(_tell_progress, settings, config.name))
            evaluations.append(replace(found, problem=without_password(found.problem)))
            if not as_json:
                show("\n".join(["", *_scorecard(settings, evaluations[-1]), ""]))
    except KeyboardInterrupt:
        _stop(say("interrupted"), as_json, 130)
    roles = [_casting(settings, routing, role, evaluations) for role in ROLES]
    ok = all(one["ok"] for one in roles) and not any(one.problem for one in evaluations)
    if as_json:
        show(json_line(_as_json(ok, settings, evaluations, roles)))
    else:
        show("\n".join(_verdict(ok, settings, evaluations, roles)))
    return ok


def _stop(reason: str, as_json: bool, status: int = 1) -> NoReturn:
    remark(reason)
    if as_json:
        show(json_line({"ok": False, "problem": reason, "scores": [], "models": [], "roles": []}))
    raise typer.Exit(status)


def _agrees(language: str) -> bool:
    """Ask at a terminal. A script has nobody to ask, and meant what it ran."""
    if not sys.stdin.isatty():
        return True
    try:
        with redirect_stdout(sys.stderr):
            return Asker(language).confirm("go_on")
    except EOFError:
        return False


def _tell_progress(settings: Settings, name: str, role: str) -> None:
    remark(WORDS.say(settings.language, "trying", name=name, role=role_name(settings.language, role)))


def _cost(settings: Settings, cost: Amount) -> str:
    say, key = Translator(settings.language), "unknown" if cost.money is None else "known"
    figures = {"money": money(cost.money or 0, settings.money.currency), "tokens": tokens(say, cost.tokens or 0)}
    return say(f"money.spent.{key}", **figures)


def _scorecard(settings: Settings, evaluation: Evaluation) -> list[str]:
    language, config = settings.language, evaluation.config
    say, listed = partial(WORDS.say, language), Translator(language).listed

    def line(score: Score) -> str:
        missed = list(dict.fromkeys(score.missed))
        shown = say("separator").join(missed[:_MOST_MISSES_SHOWN]) + "…" * (len(missed) > _MOST_MISSES_SHOWN)
        told = f"{score.passed}/{score.total}" + ("" if score.ok else say("needed", needed=score.needed))
        told += say("missed", missed=shown) if missed else ""
        return format_check(Check(say(f"score.{score.name}"), "ok" if score.ok else "failed", told))

    lines = [f"{config.name} ({config.label})", *(line(score) for score in evaluation.scores if score.total)]
    lines += [f"! {note}" for note in evaluation.notes]
    if evaluation.calls:
        cost = _cost(settings, evaluation.cost)
        lines.append(say("spent", seconds=round(evaluation.seconds), calls=evaluation.calls, cost=cost))
    if evaluation.problem:
        return [*lines, "✗ " + say("not_tried", why=evaluation.problem)]
    roles = listed([role_name(language, role) for role in evaluation.fit_for])
    return [*lines, say("fit_for", roles=roles) if roles else say("fit_for_nothing")]


def _casting(settings: Settings, routing: Routing, role: str, evaluations: list[Evaluation]) -> Json:
    """Say whether a role's model is fit for it, and if not, what to set."""
    config = routing.usual(role)
    own = next(one for one in evaluations if one.config.label == config.label)
    fit = [one.config.label for one in evaluations if role in one.fit_for]
    values = {"name": config.name, "setting": f"INKROOM_ROUTING__{role.upper()}", "label": next(iter(fit), "")}
    key = "fit" if config.label in fit else "not_tried" if own.problem else "switch" if fit else "add"
    message = WORDS.say(settings.language, f"role.{key}", **values)
    return {"role": role, "model": config.label, "ok": config.label in fit, "message": message}


def _verdict(ok: bool, settings: Settings, evaluations: list[Evaluation], roles: list[Json]) -> list[str]:
    language = settings.language
    if all(one.problem for one in evaluations):
        return [WORDS.say(language, "summary.not_tried")]
    checks = [Check(role_name(language, one["role"]), "ok" if one["ok"] else "failed", one["message"]) for one in roles]
    key = "ok" if ok else "not_tried" if any(one.problem for one in evaluations) else "failed"
    lacks_one = key == "failed" and set(ROLES) - {role for one in evaluations for role in one.fit_for}
    return [*map(format_check, checks), "", WORDS.say(language, f"summary.{'lacking' if lacks_one else key}")]


def _as_json(ok: bool, settings: Settings, evaluations: list[Evaluation], roles: list[Json]) -> Json:
    fields = ("name", "ok", "passed", "total", "needed", "missed")
    return {
        "ok": ok,
        "problem": next((one.problem for one in evaluations if one.problem), ""),
        "scores": [
            {"model": one.config.label} | {field: getattr(score, field) for field in fields}
            for one in evaluations
            for score in one.scores
        ],
        "models": [
            {
                "label": one.config.label,
                "name": one.config.name,
                "fit_for": one.fit_for,
                "seconds": round(one.seconds, 1),
                "calls": one.calls,
                "tokens": one.cost.tokens,
                "cost": one.cost.money,
                "currency": settings.money.currency,
                "problem": one.problem,
                "notes": one.notes,
            }
            for one in evaluations
        ],
        "roles": roles,
    }
