"""The operator's form for connecting a model: try it, save it, and use it from the next step on."""

import asyncio
import threading
from typing import Annotated
from urllib.parse import urlsplit

from aiohttp import web
from pydantic import BaseModel, ConfigDict, Field
from sqlalchemy import select

from config.files import BadSetting
from config.loading import ENVIRONMENT, TOML_NAME, Given, gather, settings_from
from config.providers import GENERIC, profile_for, provider_names
from config.saving import SettingsFile
from config.settings import Settings
from core.db.base import Json
from core.db.database import Database
from core.tasks.tables import Task, TaskStatus
from handlers.diagnostics.model import FixableCheck, check_model
from handlers.diagnostics.pasted_values import tidy, tidy_api_address
from handlers.diagnostics.verdicts import Verdicts
from handlers.web.access import VISITOR
from handlers.web.locales import WORDS
from handlers.web.messages import body_of
from handlers.web.model_source import FIELDS, GO_WITH_IT, GROUP, NAMES, outranking
from handlers.web.responses import data
from handlers.web.visitors import Visitor

_CAN_BE_MISTYPED = ("provider", "base_url", "name", "window")

Typed = Annotated[str, Field(max_length=2000)]


class Wanted(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, hide_input_in_errors=True)

    provider: Typed
    base_url: Typed = ""
    # Empty keeps the stored one, at the same host only.
    api_key: Typed = Field("", repr=False)
    name: Typed = ""
    window: Typed = ""


def _origin(address: str) -> str:
    """Return an address's scheme and host, without any user and password."""
    scheme, _, rest = address.partition("://")
    return f"{scheme}://{rest.partition('/')[0].rpartition('@')[2]}"


def _explained(fault: BadSetting, language: str) -> str:
    """Word a settings fault for the form. Each line starts with its setting's name."""

    def worded(line: str) -> str:
        field = next((one for one in _CAN_BE_MISTYPED if line.startswith(GROUP + one.upper())), None)
        return WORDS.say(language, f"model.wrong.{field}") if field else line

    return "\n".join(map(worded, str(fault).splitlines()))


class Connecting:
    def __init__(self, settings: Settings, database: Database) -> None:
        self._settings, self._database = settings, database
        self._file = SettingsFile(settings.home / TOML_NAME)
        self._one_at_a_time = threading.Lock()

    async def show(self, request: web.Request) -> web.Response:
        return data(await asyncio.to_thread(self._described, request[VISITOR]))

    async def connect(self, request: web.Request) -> web.Response:
        wanted = await body_of(request, Wanted)
        return data(await asyncio.to_thread(self._connect, request[VISITOR], wanted))

    async def disconnect(self, request: web.Request) -> web.Response:
        return data(await asyncio.to_thread(self._disconnect, request[VISITOR]))

    def _language(self, visitor: Visitor) -> str:
        with self._database.read() as tx:
            return visitor.language(tx, self._settings)

    def _described(self, visitor: Visitor) -> Json:
        """Describe the providers and the connected model, without the key."""
        model, language = self._settings.model, self._language(visitor)
        verdicts, address = Verdicts(language, "model"), model.address
        profiles = [profile_for(name, None, "") for name in sorted(provider_names(), key=lambda one: one == GENERIC)]
        return {
            "providers": [
                {
                    "id": one.name,
                    "label": verdicts.provider(one.name),
                    "base_url": one.base_url,
                    "name": one.main_model,
                }
                for one in profiles
            ],
            "connected": not model.rehearsal
            and {
                "provider": profile_for(model.provider, model.base_url, "").name,
                "base_url": _origin(address) + urlsplit(address).path,
                "name": model.name,
                "window": model.window,
                "has_key": bool(model.api_key),
            },
            "fixed": self._fixed(language),
            "other_workers": bool(self._settings.redis_url),
        }

    def _fixed(self, language: str) -> str:
        """Return why saving would change nothing, if a setting outranks the file that the form writes."""
        if not (found := outranking(self._settings)):
            return ""
        place = WORDS.say(language, "model.environment") if found[1] == ENVIRONMENT else found[1]
        return WORDS.say(language, "model.fixed", name=found[0], place=place)

    def _disconnect(self, visitor: Visitor) -> Json:
        language = self._language(visitor)
        with self._one_at_a_time:
            with self._database.read() as tx:
                # The rehearsal model would finish what a real one began.
                busy = tx.scalar(
                    select(Task.id).where(Task.status.in_((TaskStatus.PENDING, TaskStatus.RUNNING))).limit(1)
                )
            if why_not := self._fixed(language) or (busy and WORDS.say(language, "model.busy")):
                return {"outcome": "failed", "message": why_not}
            try:
                newer = settings_from({name: one for name, one in gather().items() if name not in NAMES})
                self._file.save(dict.fromkeys(NAMES))
            except BadSetting as fault:
                return {"outcome": "failed", "message": _explained(fault, language)}
            self._settings.take_models_from(newer)
        return {"outcome": "ok", "message": WORDS.say(language, "model.disconnected")}

    def _changes(self, wanted: Wanted) -> dict[str, str]:
        values = {field: tidy(getattr(wanted, field)) for field in FIELDS}
        model, provider = self._settings.model, values["provider"]
        usual = profile_for(provider, None, "").base_url if provider in provider_names() else None
        address = tidy_api_address(values["base_url"]) if values["base_url"] else usual or ""
        if _origin(address) != _origin(model.address):
            values |= dict.fromkeys(GO_WITH_IT, "")
        elif model.api_key and not values["api_key"]:
            values["api_key"] = model.api_key.get_secret_value()
        # What is left unsaid follows the profile when a later release corrects it.
        values["base_url"] = "" if address == usual else address
        values["provider"] = "" if provider == GENERIC and address else provider
        if provider in provider_names() and values["name"] == profile_for(provider, None, "").main_model:
            values["name"] = ""
        return {GROUP + field.upper(): value for field, value in values.items()}

    def _connect(self, visitor: Visitor, wanted: Wanted) -> Json:
        language, changes = self._language(visitor), self._changes(wanted)

        def answer(outcome: str, message: str, better: dict[str, str] | None = None) -> Json:
            if key := changes[f"{GROUP}API_KEY"]:
                message = message.replace(key, "…") if len(key) >= 8 else message
            for field in FIELDS:
                message = message.replace(GROUP + field.upper(), WORDS.say(language, f"model.named.{field}"))
            return {"outcome": outcome, "message": message, "better": better or {}}

        with self._one_at_a_time:
            try:
                given = gather()
                if fixed := self._fixed(language):
                    return {"outcome": "failed", "message": fixed, "better": {}}
                typed = {
                    name: Given(value, WORDS.say(language, "model.form")) for name, value in changes.items() if value
                }
                newer = settings_from({name: one for name, one in given.items() if name not in changes} | typed)
                if newer.model.rehearsal:
                    return answer("failed", WORDS.say(language, "model.wrong.base_url"))
                [check] = check_model(newer.model, Verdicts(language, "model"))
                if check.outcome != "failed":
                    saved: dict[str, str | int | None] = {name: value or None for name, value in changes.items()}
                    self._file.save(saved | {f"{GROUP}WINDOW": newer.model.window})
                    self._settings.take_models_from(newer)
            except BadSetting as fault:
                return answer("failed", _explained(fault, language))
        return answer(check.outcome, check.message, check.better if isinstance(check, FixableCheck) else None)
