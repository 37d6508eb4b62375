"""Checks of the model and the embeddings: one small call each and, when it fails, a search for the reason."""

import socket
import ssl
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, field, replace
from typing import Any
from urllib.parse import urlsplit

from pydantic import SecretStr
from rapidfuzz import fuzz, process

from config.model_configs import LIGHT, ModelConfig, models_in
from config.providers import Profile, profile_for
from config.settings import EmbeddingSettings, ModelSettings, Settings
from core.llm.dialect import Dialect
from core.llm.embeddings import Embedder
from core.llm.endpoint import Endpoint
from core.llm.errors import Fault
from core.llm.interface import Message, ModelError, Request
from core.llm.reply import Reply
from core.llm.window import LISTING_SECONDS, Window
from core.text.strings import shorten
from handlers.channel import Check
from handlers.diagnostics.verdicts import Verdicts

CALL_SECONDS = 40.0
# Half of a window is kept for the answer, and a chapter of 3,000 characters takes about 4,000 tokens.
LEAST_WINDOW = 8192
AMPLE_WINDOW = 16_384

_ANSWER_TOKENS = 16
_NEAR_NAMES = 5


@dataclass(frozen=True)
class FixableCheck(Check):
    """A failed check, with the setting values that would probably fix it."""

    better: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Server:
    base_url: str
    key: SecretStr | None
    profile: Profile

    @property
    def host(self) -> str:
        return urlsplit(self.base_url).netloc.rpartition("@")[2]

    def listing(self) -> Any:
        """Return the server's answer at /models, or None."""
        with closing(Endpoint(self.base_url, self.key, self.profile)) as endpoint:
            try:
                return endpoint.run(lambda client: client.list_models(), threading.Event(), LISTING_SECONDS)
            except (Fault, ValueError):
                return None

    def model_names(self) -> list[str]:
        listing = self.listing()
        rows = listing.get("data") if isinstance(listing, dict) else None
        names = [row.get("id") for row in rows if isinstance(row, dict)] if isinstance(rows, list) else []
        return [name for name in names if isinstance(name, str) and name.isprintable() and 0 < len(name) < 200]

    def neighbours(self) -> list["Server"]:
        """Return other likely API addresses. All are on the same host, so the key goes nowhere new."""
        parts = urlsplit(self.base_url)
        path = parts.path.rstrip("/").removesuffix("/chat/completions").removesuffix("/embeddings")
        usual = urlsplit(self.profile.base_url or "").path or "/v1"
        paths = dict.fromkeys([path.removesuffix("/v1") if path.endswith("/v1") else f"{path}/v1", usual])
        origin = f"{parts.scheme}://{parts.netloc}"
        return [Server(origin + other, self.key, self.profile) for other in paths if other != path]


def check_models(settings: Settings, verdicts: Verdicts) -> list[Check]:
    configs = models_in(settings).values()
    with ThreadPoolExecutor(len(configs)) as executor:
        found = executor.map(lambda config: check_configured(config, settings, verdicts), configs)
        return [check for checks in found for check in checks]


def check_configured(config: ModelConfig, settings: Settings, verdicts: Verdicts) -> list[Check]:
    checks = check_model(config.settings, verdicts)
    return [replace(one, message=with_own_settings(one.message, config, settings)) for one in checks]


def with_own_settings(message: str, config: ModelConfig, settings: Settings) -> str:
    """Replace the main model's setting names in a verdict with those of this model."""
    if config.label == LIGHT and settings.model.light_name:
        return message.replace("INKROOM_MODEL__NAME", "INKROOM_MODEL__LIGHT_NAME")
    return message.replace("INKROOM_MODEL__", config.group)


def check_model(settings: ModelSettings, verdicts: Verdicts) -> list[Check]:
    if settings.rehearsal:
        return [verdicts.warning("model.rehearsal")]
    name = str(settings.name)
    profile = profile_for(settings.provider, settings.base_url, name)
    server = Server(str(settings.base_url or profile.base_url), settings.api_key, profile)
    request = Request("doctor", verdicts.language, (Message("user", verdicts.say("model.prompt")),), _ANSWER_TOKENS, 1)

    def call(server: Server) -> None:
        _greet(server, name, request, min(CALL_SECONDS, settings.deadline_seconds))

    try:
        call(server)
    except ModelError as error:
        return [_diagnose(error, server, name, call, verdicts)]
    return [_judge_window(settings, server, verdicts)]


def check_embeddings(settings: EmbeddingSettings, verdicts: Verdicts) -> list[Check]:
    server = Server(settings.base_url, settings.api_key, profile_for(None, settings.base_url, settings.name))

    def call(server: Server) -> None:
        with closing(Embedder(settings.model_copy(update={"base_url": server.base_url}))) as embedder:
            embedder.embed([verdicts.say("model.prompt")])

    try:
        call(server)
    except ModelError as error:
        return [_diagnose(error, server, settings.name, call, verdicts)]
    return [verdicts.ok("model.embeds", name=settings.name, host=server.host)]


def _greet(server: Server, name: str, request: Request, seconds: float) -> None:
    """Make one small call, built as a chapter's would be but with no retries, since somebody is waiting."""
    deadline = time.monotonic() + seconds
    dialect = Dialect.of(server.profile)

    def ask(body: dict[str, Any]) -> None:
        reply = Reply(server.profile, name, request)
        endpoint.run(lambda client: reply.receive(client, body), threading.Event(), deadline - time.monotonic())
        # A greeting may be all reasoning, or one word with no full stop to show that it is whole.
        if not (reply.reached_cap or (reply.closed and reply.text)):
            reply.answer()

    with closing(Endpoint(server.base_url, server.key, server.profile)) as endpoint:
        while True:
            try:
                return ask(dialect.body(name, request, _ANSWER_TOKENS))
            except Fault as fault:
                if not (plainer := dialect.after(fault, request)):
                    raise endpoint.error(fault) from None
                dialect = plainer


def _diagnose(
    error: ModelError, server: Server, name: str, call: Callable[[Server], None], verdicts: Verdicts
) -> Check:
    fault, said = error.code.removeprefix("model_"), error.details["said"]

    def failed(key: str, better: dict[str, str] | None = None, **values: object) -> Check:
        group = f"INKROOM_{verdicts.part.upper()}__"
        check = verdicts.failed(f"model.{key}", group=group, name=name, host=server.host, **values)
        quoted = verdicts.say("model.said", said=said) if said and not better else ""
        return FixableCheck(check.subject, check.outcome, check.message + quoted, better or {})

    if fault == "key":
        return failed("key" if server.key else "no_key")
    if fault in ("balance", "quota", "period_limit", "busy", "deadline", "overflow"):
        return failed(fault)
    if fault == "unreachable" and not said:
        return failed(_why_unreachable(error, server))
    names = server.model_names()
    if names and name not in names:
        near = [match[0] for match in process.extract(name, names, scorer=fuzz.WRatio, processor=str.lower)]
        return failed("near_names", {"name": near[0]}, names=verdicts.say("comma").join(near[:_NEAR_NAMES]))
    for other in server.neighbours() if fault in ("name", "malformed", "web_page") else []:
        if (not names and other.model_names()) or _works(call, other):
            return failed("wrong_path", {"base_url": other.base_url}, url=shorten(other.base_url, 200))
    if fault == "name":
        return failed("not_open" if names else "name")
    if fault == "web_page":
        return failed(fault)
    return failed("down" if fault == "unreachable" else "odd")


def _works(call: Callable[[Server], None], server: Server) -> bool:
    try:
        call(server)
    except ModelError:
        return False
    return True


def _why_unreachable(error: BaseException | None, server: Server) -> str:
    while error:
        if isinstance(error, socket.gaierror):
            return "no_such_host"
        if isinstance(error, ssl.SSLError):
            return "certificate"
        error = error.__cause__ or error.__context__
    return "not_started" if urlsplit(server.base_url).hostname in ("localhost", "127.0.0.1", "::1") else "unreachable"


def _judge_window(settings: ModelSettings, server: Server, verdicts: Verdicts) -> Check:
    with closing(Endpoint(server.base_url, server.key, server.profile)) as endpoint:
        asked = Window(endpoint, server.profile, str(settings.name), settings.window)
        asked.ask(threading.Event(), CALL_SECONDS)
        served, known = asked.served, asked.known(threading.Event(), CALL_SECONDS)
    window = known or server.profile.assumed_window
    values = {"name": settings.name, "host": server.host, "window": window, "served": served}
    if served and window > served:
        return verdicts.failed("model.window_overstated", **values)
    if window >= AMPLE_WINDOW:
        return verdicts.ok("model.answers" if known else "model.window_assumed", **values)
    set_too_low = settings.window and settings.window != served and settings.window == window
    fix = "setting" if set_too_low else "ollama" if server.profile.name == "ollama" else "server"
    verdict, key = (verdicts.failed, "too_small") if window < LEAST_WINDOW else (verdicts.warning, "tight")
    return verdict(f"model.window_{key}", fix=verdicts.say(f"model.enlarge.{fix}"), **values)
