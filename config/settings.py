"""Every setting, with its default. A description is its line in the manual, and the fix shown when it is wrong."""

import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, Literal, Self
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, SecretStr, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from config.prices import YUAN_PER_DOLLAR, read_hours, read_price
from config.providers import profile_for

_A_PRICE = "Give the price of a million tokens of input, of output and of cached input, such as 4.5,13.5,0.15."
_A_MODEL = "The label or the name of a configured model, such as main or light."


class MissingSetting(ValueError):
    """One setting of a group is needed because another is set."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.name = name


def _address(*schemes: str) -> AfterValidator:
    def check(value: str) -> str:
        try:
            parts = urlsplit(value)
        except ValueError:  # its own words would quote the password
            raise ValueError("it is not a URL; percent-encode any odd character in a password") from None
        if parts.scheme.split("+")[0] not in schemes or "://" not in value:
            raise ValueError(f"it must start with {' or '.join(f'{scheme}://' for scheme in schemes)}")
        try:
            _ = parts.port
        except ValueError:
            raise ValueError("its port is not a number") from None
        if parts.scheme.startswith("http") and not parts.hostname:
            raise ValueError("it names no host")
        return value

    return AfterValidator(check)


def _time_zone(name: str) -> str:
    try:
        ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        raise ValueError("there is no such time zone") from None
    return name


def _aes_key(key: SecretStr) -> SecretStr:
    text = key.get_secret_value()
    if len(text) != 43 or not (text.isascii() and text.isalnum()):
        raise ValueError("it must be exactly 43 letters and digits")
    return key


def _readable(read: Callable[[str], object]) -> AfterValidator:
    def check(text: str) -> str:
        read(text)
        return text

    return AfterValidator(check)


PriceText = Annotated[str, _readable(read_price)]
WebAddress = Annotated[str, _address("http", "https")]
Secret = Annotated[SecretStr, Field(min_length=1)]
Lowered = BeforeValidator(lambda value: value.lower() if isinstance(value, str) else value)
# WeCom's ids are the same in either case, and Feishu's are always in lower case.
Ids = Annotated[
    tuple[str, ...],
    NoDecode,
    BeforeValidator(lambda ids: re.findall(r"[\w.@-]+", ids.lower()) if isinstance(ids, str) else ids),
]


class Group(BaseModel):
    model_config = ConfigDict(
        extra="forbid", frozen=True, coerce_numbers_to_str=True, hide_input_in_errors=True, allow_inf_nan=False
    )


class CommonModelSettings(Group):
    base_url: WebAddress | None = Field(None, description="An OpenAI-compatible endpoint.")
    api_key: SecretStr | None = Field(None, description="The provider's API key. A local server may need none.")
    name: str | None = Field(None, description="The model's name, as the provider spells it.")
    provider: Annotated[str, Lowered] | None = Field(
        None,
        description="A profile from config/providers.toml, which may supply the address. Unset, the address tells it.",
    )
    window: int | None = Field(
        None,
        ge=2048,
        description="The context window in tokens, 2048 or more. Unset, the profile or the server tells it.",
    )
    deadline_seconds: float = Field(900, gt=0, description="Seconds that one call may take, retries included.")
    price: PriceText | None = Field(None, description=_A_PRICE)
    peak_factor: float | None = Field(None, gt=0, description="What multiplies the price in peak hours, such as 2.")
    peak_hours: Annotated[str, _readable(read_hours)] | None = Field(
        None, description="The peak hours of Monday to Friday, such as 9-12,14-18."
    )
    concurrency: int | None = Field(None, ge=1, description="The most calls to its provider at once, 1 or more.")
    calls_per_minute: int | None = Field(None, ge=1, description="The most calls to its provider in a minute.")
    tokens_per_minute: int | None = Field(None, ge=1, description="The most tokens at its provider in a minute.")


class ModelSettings(CommonModelSettings):
    light_name: str | None = Field(None, description="A cheaper model at the same provider, for easy work.")
    light_price: PriceText | None = Field(None, description=_A_PRICE)
    rehearsal_seconds: float = Field(1, ge=0, description="Seconds that one rehearsal call takes.")

    @property
    def rehearsal(self) -> bool:
        return not (self.base_url or self.provider)

    @property
    def address(self) -> str:
        """Its own address, or else its provider's."""
        return self.base_url or profile_for(self.provider, None, "").base_url or ""

    @model_validator(mode="before")
    @classmethod
    def _usual_names(cls, given: Any) -> Any:
        if isinstance(given, dict) and not given.get("name"):
            with suppress(ValueError):  # a wrong provider or address is told of by its own check
                profile = profile_for(str(given.get("provider") or "").lower(), str(given.get("base_url") or ""), "")
                return {"light_name": profile.light_model, **given, "name": profile.main_model}
        return given

    @model_validator(mode="after")
    def _complete(self) -> Self:
        # Half a configuration must not quietly turn into a rehearsal.
        if self.rehearsal and (self.api_key or self.name or self.light_name):
            raise MissingSetting("base_url")
        if not self.rehearsal and not self.name:
            raise MissingSetting("name")
        return self


class FurtherModel(CommonModelSettings):
    """An additional model. With no address or provider of its own, it uses the main model's."""

    name: str = Field(description="The model's name, as the provider spells it.")


class RoutingSettings(Group):
    planning: str | None = Field(None, description=_A_MODEL)
    drafting: str | None = Field(None, description=_A_MODEL)
    review: str | None = Field(None, description=_A_MODEL)
    extraction: str | None = Field(None, description=_A_MODEL)
    conversation: str | None = Field(None, description=_A_MODEL)
    fallback: str = Field("", description="The models to try in an outage, by label or name, parted by commas.")

    @property
    def fallbacks(self) -> list[str]:
        return re.findall(r"[^\s,，、]+", self.fallback)


class MoneySettings(Group):
    currency: Annotated[str, AfterValidator(str.upper)] = Field(
        "CNY", pattern="^[A-Za-z]{3}$", description="The currency of all prices and caps, such as CNY or USD."
    )
    daily_cap: float = Field(500, ge=0, description="The most that all workspaces together spend in a day, a number.")
    daily_tokens: int | None = Field(
        None, ge=0, description="The most tokens that all workspaces use in a day. Unset means any."
    )
    usd_rate: float | None = Field(
        None,
        gt=0,
        description=f"A US dollar in that currency, for list prices. Unset, {YUAN_PER_DOLLAR} for CNY, 1 for USD.",
    )
    unknown_price: PriceText = Field(
        "40,200", description=f"What the daily cap counts where a price is unknown. {_A_PRICE}"
    )
    confirm_above: float = Field(20, ge=0, description="A batch with no cap that is quoted above this is asked about.")

    @property
    def rates(self) -> dict[str, float]:
        """What a dollar and a yuan are in the installation's currency, where that is known."""
        dollar = self.usd_rate or {"USD": 1, "CNY": YUAN_PER_DOLLAR}.get(self.currency)
        return ({"USD": dollar, "CNY": dollar / YUAN_PER_DOLLAR} if dollar else {}) | {self.currency: 1}


class EmbeddingSettings(Group):
    base_url: WebAddress = Field(description="An OpenAI-compatible embeddings endpoint. It makes search hybrid.")
    name: str = Field(description="The embedding model's name.")
    api_key: SecretStr | None = Field(None, description="That endpoint's API key, if it needs one.")
    price: float | None = Field(None, ge=0, description="The price of a million tokens, a number. Unset, the list's.")


class TranscriptionSettings(Group):
    base_url: WebAddress = Field(description="An OpenAI-compatible transcription endpoint, for voice messages.")
    name: str = Field(description="The transcription model's name.")
    api_key: SecretStr | None = Field(None, description="That endpoint's API key, if it needs one.")
    price: float | None = Field(None, ge=0, description="The price of a minute, a number. A cap in money needs it.")


class FeishuSettings(Group):
    app_id: str = Field(description="The App ID, under Credentials in Feishu's developer console.")
    app_secret: Secret = Field(description="The App Secret, under Credentials.")
    transport: Annotated[Literal["webhook", "socket"], Lowered] = Field(
        "webhook", description="webhook, or socket for the long connection, which needs no public address."
    )
    encrypt_key: Secret | None = Field(None, description="The Encrypt Key, under Events & Callbacks, Encryption.")
    verification_token: Secret | None = Field(
        None, description="The Verification Token, under Events & Callbacks, Encryption."
    )
    base_url: WebAddress = Field(
        "https://open.feishu.cn",
        description="The open platform's address, or a proxy's. For Lark, https://open.larksuite.com.",
    )
    monthly_calls: int = Field(
        10_000, ge=0, description="API calls that the bot may count on a month. 0 means any, as in a paid edition."
    )

    @model_validator(mode="after")
    def _complete(self) -> Self:
        for name in ("encrypt_key", "verification_token") if self.transport == "webhook" else ():
            if getattr(self, name) is None:
                raise MissingSetting(name)
        return self


class WecomSettings(Group):
    corp_id: str = Field(description="The company ID, under My Company in WeCom's admin console.")
    agent_id: int = Field(description="The app's AgentId, a number.")
    secret: Secret = Field(description="The app's Secret.")
    token: Secret = Field(description="The Token on the app's Receive Messages page.")
    aes_key: Annotated[SecretStr, AfterValidator(_aes_key)] = Field(
        description="The EncodingAESKey on the app's Receive Messages page."
    )
    base_url: WebAddress = Field(
        "https://qyapi.weixin.qq.com/cgi-bin/", pattern=r"/cgi-bin/?$", description="The API's address, to /cgi-bin/."
    )
    cards: bool = Field(True, description="true, or false to send plain text for people who read in WeChat.")


class WecomBotSettings(Group):
    id: str = Field(description="The AI bot's Bot ID, shown when it is set to use a long connection.")
    secret: Secret = Field(description="The Secret beside the Bot ID.")
    name: str = Field(
        "", description="The bot's name. Set it if it has a space: WeCom does not say where a mention ends."
    )
    url: Annotated[str, _address("wss", "ws")] = Field(
        "wss://openws.work.weixin.qq.com",
        description="The long connection's address, starting with wss://. A private deployment has its own.",
    )


class ScanSettings(Group):
    feishu_url: WebAddress | None = Field(
        None, description="Where a scan creates a Feishu app. Unset, it follows the open platform's address."
    )
    lark_url: WebAddress = Field("https://accounts.larksuite.com", description="Where it goes on for a Lark company.")
    wecom_url: WebAddress = Field("https://work.weixin.qq.com", description="Where a scan creates a WeCom AI bot.")


class AccessSettings(Group):
    people: Ids = Field((), description="The user ids that may use the bot, parted by commas. Unset means anyone.")
    chats: Ids = Field((), description="The ids of the groups that may use the bot, parted by commas. Unset means any.")
    external_groups: bool = Field(False, description="true lets in groups that have people from another company.")


class LimitSettings(Group):
    """Limits on each person but the operator."""

    messages_per_minute: int = Field(60, ge=0, description="Messages that one person may send a minute. 0 means any.")
    waiting_chapters: int = Field(500, ge=0, description="Unfinished chapters that one person may have. 0 means any.")
    waiting_tasks: int = Field(50, ge=0, description="Other unfinished tasks that one person may have. 0 means any.")


class LogSettings(Group):
    format: Annotated[Literal["text", "json"], Lowered] = Field("text", description="text, or json for JSON lines.")
    level: Annotated[Literal["debug", "info", "warning", "error"], Lowered] = Field(
        "warning", description="The least that is logged: debug, info, warning or error."
    )


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="INKROOM_",
        env_nested_delimiter="__",
        frozen=True,
        coerce_numbers_to_str=True,
        hide_input_in_errors=True,
        allow_inf_nan=False,
    )

    home: Annotated[Path, AfterValidator(Path.expanduser)] = Field(Path("~/.inkroom"), description="The data folder.")
    host: str = Field("127.0.0.1", description="The address to listen on.")
    port: int = Field(
        8700, ge=0, le=65535, description="The port to listen on, a number up to 65535. 0 picks a free one."
    )
    public_url: WebAddress | None = Field(None, description="The address used in links sent to people.")
    access_token: SecretStr | None = Field(
        None, min_length=16, description="The workbench's token, 16 characters or more. Unset, one is made and kept."
    )
    database_url: Annotated[str, _address("sqlite", "postgresql", "postgres")] | None = Field(
        None,
        repr=False,
        description="A URL such as postgresql://USER:PASSWORD@HOST:5432/NAME. Unset means SQLite in the data folder.",
    )
    redis_url: Annotated[str, _address("redis", "rediss", "unix")] | None = Field(
        None, repr=False, description="A URL such as redis://HOST:6379/0. Unset means a queue inside the process."
    )
    workers: int = Field(
        8,
        ge=0,
        le=512,
        description="Chapters that this process writes at once, 0 to 512. Above 0, four more threads take short tasks.",
    )
    lease_seconds: float = Field(
        10, ge=1, description="Seconds of silence after which a process counts as dead, and its work is resumed."
    )
    drain_seconds: float = Field(20, ge=0, description="Seconds that model calls in flight get to finish at SIGTERM.")
    language: Annotated[Literal["zh", "en"], Lowered] = Field(
        "zh", description="The language of a new chat and of the command line: zh or en."
    )
    time_zone: Annotated[str, AfterValidator(_time_zone)] = Field(
        "Asia/Shanghai", description="A new workspace's time zone, such as Asia/Shanghai."
    )
    context_tokens: int = Field(12_000, ge=1000, description="The most tokens in a drafting prompt, 1000 or more.")
    dream_idle_minutes: float = Field(
        30, ge=0, description="Quiet minutes before a much-changed memory is tidied. 0 turns that off."
    )
    git_mirror: Annotated[Path, AfterValidator(Path.expanduser)] | None = Field(
        None, description="A folder in which the server keeps a git repository of each book. Unset, it keeps none."
    )
    # At least a day, so that a dedupe key outlives every redelivery.
    keep_days: float = Field(30, ge=1, description="Days that old messages and prompts are kept, 1 or more.")

    access: AccessSettings = AccessSettings()
    limits: LimitSettings = LimitSettings()
    log: LogSettings = LogSettings()
    model: ModelSettings = ModelSettings()
    models: dict[str, FurtherModel] = {}
    routing: RoutingSettings = RoutingSettings()
    money: MoneySettings = MoneySettings()
    embeddings: EmbeddingSettings | None = None
    transcription: TranscriptionSettings | None = None
    feishu: FeishuSettings | None = None
    wecom: WecomSettings | None = None
    wecom_bot: WecomBotSettings | None = None
    scan: ScanSettings = ScanSettings()

    @property
    def database(self) -> str:
        return self.database_url or f"sqlite:///{self.home / 'inkroom.db'}"

    @property
    def backups(self) -> Path:
        """The folder of automatic backups, made before a migration or a restore."""
        return self.home / "backups"

    def take_models_from(self, newer: "Settings") -> None:
        """Replace the model settings in place, for all who share this object."""
        groups = {name: getattr(newer, name) for name in ("model", "models", "routing")}
        if any(getattr(self, name) != group for name, group in groups.items()):
            vars(self).update(groups)

    def take_platforms_from(self, newer: "Settings") -> None:
        """Take in place a new platform that needs no webhook, and who may use the bot.

        The lists stay if the newer settings have none, so a file that was emptied by mistake lets no stranger in.
        """
        kept = {} if newer.access.people or newer.access.chats else self.access.model_dump(include={"people", "chats"})
        feishu = newer.feishu if newer.feishu and newer.feishu.transport == "socket" else None
        vars(self).update(
            access=newer.access.model_copy(update=kept),
            feishu=self.feishu or feishu,
            wecom_bot=self.wecom_bot or newer.wecom_bot,
        )
