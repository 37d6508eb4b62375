"""`inkroom setup`: ask, test, save, and say what comes next."""

import shlex
import shutil
import sys
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path

from config.files import BadSetting
from config.loading import ENVIRONMENT, TOML_NAME, Given, known_settings, settings_from
from config.partial_settings import Survey, field_of, survey_settings
from config.saving import SettingsFile
from handlers.channel import Check
from handlers.cli.doctor.database import server_running
from handlers.cli.doctor.machine import explain, place
from handlers.cli.doctor.platforms import platform_probes
from handlers.cli.doctor.runner import Probe, examine, format_check, unlogged
from handlers.cli.output import remark, show
from handlers.cli.setup.draft import Draft
from handlers.cli.setup.model import ask_model
from handlers.cli.setup.platforms import CHOICES, NONE, SCANS, choose_platform, next_steps
from handlers.cli.setup.questions import Asker
from handlers.cli.setup.scan import scan
from handlers.description import Platform
from handlers.diagnostics.model import FixableCheck, check_model
from handlers.diagnostics.verdicts import Verdicts
from handlers.platforms import PLATFORMS
from handlers.registration import ScanFailed, say
from handlers.welcoming import welcome

_LANGUAGE, _HOME = "INKROOM_LANGUAGE", "INKROOM_HOME"
_NUMBERS = ("INKROOM_MODEL__WINDOW", "INKROOM_WECOM__AGENT_ID")


def run_setup() -> int:
    """Run the questions, and return the exit status."""
    survey = survey_settings()
    asker = Asker(survey.settings.language)
    try:
        if not survey.knows("home"):
            raise BadSetting("\n".join(survey.faults))
        return 0 if _Setup(survey, asker).run() else 2
    except BadSetting as fault:
        remark(asker.say("cannot_save", fault=fault))
        return 2
    except (EOFError, KeyboardInterrupt) as leaving:
        remark("\n" + asker.say("left"))
        return 1 if isinstance(leaving, EOFError) else 130


class _Setup:
    def __init__(self, survey: Survey, asker: Asker) -> None:
        self._survey = survey
        self._asker = asker
        self._file = SettingsFile(survey.settings.home.absolute() / TOML_NAME)
        with unlogged():
            self._present = self._file.values() | {name: given.value for name, given in survey.given.items()}

    def run(self) -> bool:
        """Ask and save. Return whether the settings now let the server start."""
        asker = self._asker
        asker.language = asker.choose("which_language", {"zh": "中文", "en": "English"}, asker.language)
        show("")
        asker.tell("welcome", path=self._file.path)
        with unlogged():
            broken = self._file.broken_lines()
        if broken:
            asker.tell("broken_lines", numbers=", ".join(map(str, broken)))
        self._save({_LANGUAGE: asker.language})

        self._settle(Draft(asker, self._present), "model", ask_model)

        draft, steps = Draft(asker, self._present), []
        while (choice := choose_platform(draft)) in SCANS:
            platform = SCANS[choice]
            replaces = any(field_of(name) == platform.field for name in self._present)
            if (not replaces or asker.confirm("replace")) and (told := self._scan(platform)):
                guide = asker.say("next.guide", guide=asker.say(f"guide.{choice}"))
                return self._finish([*told, guide], picked_up=not replaces)
        if choice == NONE:
            self._offer_to_disconnect()
        elif self._settle(draft, CHOICES[choice].field, partial(CHOICES[choice].ask, choice=choice)):
            steps = next_steps(draft, choice)
        return self._finish(steps)

    def _scan(self, platform: Platform) -> list[str]:
        """Create the bot by a scan, and return the next steps, or none if it failed."""
        language = self._asker.language
        try:
            with unlogged():
                registration = platform.begin_scan(self._survey.settings.model_copy(update={"language": language}))
                registered = scan(registration, platform.field, language)
        except ScanFailed as failure:
            show(f"✗ {failure.told(language)}")
            return []
        self._save(registered.settings)  # before anything slow, since the secret is given only once
        show(say(language, "created"))
        with unlogged():
            told = welcome(platform, registered, self._file, language)
        self._test(platform.field, registered.settings)
        return told

    def _settle(self, draft: Draft, field: str, ask: Callable[[Draft], None]) -> bool:
        """Asks until the answers are saved, or skipped."""
        while True:
            ask(draft)
            checks = self._test(field, draft.answers)
            then = "keep"
            if any(check.outcome == "failed" for check in checks):
                # A new app cannot pass: some of the console's steps need a running server.
                if field in PLATFORMS and checks[0].outcome == "ok":
                    self._asker.tell("console_later")
                labels = {key: self._asker.say(f"then.{key}") for key in ("again", "keep", "skip")}
                then = self._asker.choose("what_now", labels, "again")
            if then == "keep":
                self._save(draft.answers)
                self._asker.tell("saved")
            if then != "again":
                return then == "keep"
            fixes = [check.better for check in checks if isinstance(check, FixableCheck)]
            draft.start_over(
                {f"INKROOM_{field}__{key}".upper(): normalise[key] for normalise in fixes for key in normalise}
            )

    def _test(self, field: str, answers: Mapping[str, str]) -> list[Check]:
        """Run the checks on the answers alone. Settings that override them are reported separately."""
        given = {name: Given(value, TOML_NAME) for name, value in answers.items() if value}
        answered = settings_from(given)
        fields = {field_of(name) for name in answers} | set(PLATFORMS)
        settings = self._survey.settings.model_copy(update={name: getattr(answered, name) for name in fields})
        trial = replace(self._survey, given=given, settings=settings, unknown=self._survey.unknown - fields)
        probes: dict[str, Probe] = platform_probes(trial)
        if field == "model" and not settings.model.rehearsal:
            probes["model"] = partial(check_model, settings.model)
        if probes:
            self._asker.tell("testing")
        checks = []
        for _, check in examine(probes, self._asker.language, answers):
            show(format_check(check))
            checks.append(check)
        return checks

    def _save(self, answers: Mapping[str, str]) -> None:
        changes = {
            name: int(value) if value.isdigit() and name in _NUMBERS else value for name, value in answers.items()
        }
        with unlogged():
            self._file.save({name: value or None for name, value in changes.items()})
        verdicts = Verdicts(self._asker.language, "settings")
        for name, given in survey_settings().given.items():
            if name in answers and given.value != answers[name]:
                self._asker.tell("overridden", name=name, place=place(given.where, verdicts))

    def _offer_to_disconnect(self) -> None:
        verdicts = Verdicts(self._asker.language, "platform")
        for platform in sorted(PLATFORMS):
            present = [name for name in self._present if field_of(name) == platform]
            if present and self._asker.confirm("disconnect", platform=verdicts.say(f"subject.{platform}")):
                every = [name for name in known_settings() if field_of(name) == platform]
                self._save(dict.fromkeys([*present, *every], ""))

    def _finish(self, steps: list[str], *, picked_up: bool = False) -> bool:
        asker, survey = self._asker, survey_settings()
        show("")
        asker.tell("done", path=self._file.path)
        for fault in survey.faults:
            asker.tell("still_wrong", fault=explain(fault, survey, Verdicts(asker.language, "settings")))
        inkroom = _command(survey)
        running = "next.picked_up" if picked_up else "next.restart"
        start = asker.say(running if server_running(survey) else "next.start", inkroom=inkroom)
        check = asker.say("next.doctor", inkroom=inkroom)
        trial = [] if survey.settings.model.rehearsal else [asker.say("next.eval", inkroom=inkroom)]
        for number, step in enumerate([start, *(steps or [asker.say("next.page")]), *trial, check], 1):
            show(f"{number:>4}. " + step.replace("\n", "\n        "))
        return not survey.faults


def _command(survey: Survey) -> str:
    """Return the `inkroom` command as it must be typed to find this installation again."""
    program = Path(sys.argv[0])
    words = [shlex.quote(str(program)) if program.name == "inkroom" and not shutil.which("inkroom") else "inkroom"]
    if (home := survey.given.get(_HOME)) and home.where == ENVIRONMENT:
        words.insert(0, f"{_HOME}={shlex.quote(str(survey.settings.home.absolute()))}")
    return " ".join(words)
