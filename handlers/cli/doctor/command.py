"""`inkroom doctor`: which checks an installation gets, and how they are printed."""

import json
import os
from collections import Counter
from dataclasses import asdict
from functools import partial

from config.partial_settings import Survey, survey_settings
from config.research import FILE_NAME
from handlers.cli.doctor.database import check_database
from handlers.cli.doctor.machine import check_folder, check_queue, check_settings
from handlers.cli.doctor.platforms import platform_probes
from handlers.cli.doctor.research import check_research
from handlers.cli.doctor.runner import Probe, examine, format_check
from handlers.cli.output import show
from handlers.diagnostics.model import check_embeddings, check_models
from handlers.diagnostics.verdicts import VERDICTS
from handlers.platforms import PLATFORMS


def run_doctor(as_json: bool) -> bool:
    """Run and print every check. Return True if none failed."""
    survey = survey_settings()
    language = survey.settings.language
    values = {name: given.value for name, given in survey.given.items()}
    rows = []
    for part, check in examine(_probes(survey), language, values):
        rows.append({"part": part, **asdict(check)})
        if not as_json:
            show(format_check(check))
    counts = Counter(row["outcome"] for row in rows)
    if as_json:
        show(json.dumps({"ok": not counts["failed"], "checks": rows}, ensure_ascii=False))
    else:
        worst = next((outcome for outcome in ("failed", "warning") if counts[outcome]), "ok")
        show("\n" + VERDICTS.say(language, f"doctor.summary.{worst}", count=counts[worst]))
        if not (counts["failed"] or survey.settings.model.rehearsal):
            show(VERDICTS.say(language, "doctor.eval"))
    return not counts["failed"]


def _probes(survey: Survey) -> dict[str, Probe]:
    settings = survey.settings

    def needing(probe: Probe, *fields: str) -> Probe:
        return probe if survey.knows(*fields) else lambda verdicts: [verdicts.warning("not_checked")]

    database_fields = ["database_url"] if settings.database_url else ["database_url", "home"]
    probes: dict[str, Probe] = {
        "settings": partial(check_settings, survey),
        "folder": needing(partial(check_folder, settings.home), "home"),
        "database": needing(partial(check_database, settings), *database_fields),
        "queue": needing(partial(check_queue, settings), "redis_url"),
        "model": needing(partial(check_models, settings), "model"),
    }
    if settings.embeddings:
        probes["embeddings"] = partial(check_embeddings, settings.embeddings)
    if os.access(settings.home / FILE_NAME, os.F_OK):
        probes["research"] = partial(check_research, settings.home)
    probes |= platform_probes(survey)
    if not probes.keys() & set(PLATFORMS):
        probes["platform"] = needing(lambda verdicts: [verdicts.ok("no_platform")], *PLATFORMS)
    return probes
