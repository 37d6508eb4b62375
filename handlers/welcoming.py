"""Greeting and letting in the person whose scan created the bot."""

from contextlib import suppress
from pathlib import Path

from config.files import BadSetting
from config.loading import TOML_NAME, Given, gather, settings_from
from config.saving import SettingsFile
from handlers.channel import ChannelError
from handlers.description import Platform
from handlers.registration import Registered, admitting, say


def welcome(platform: Platform, registered: Registered, file: SettingsFile, language: str) -> list[str]:
    """Do both as far as the platform says who they are, and return what to tell them."""
    chat = ""
    if registered.person:
        own = {name: Given(value, TOML_NAME) for name, value in registered.settings.items() if value}
        with suppress(ChannelError):
            chat = platform.greet(settings_from(own), registered.person, say(language, "greeting"))
    told = [say(language, "greeted" if chat else "not_greeted")]
    lists = {name: one for name, one in gather(lambda _: None).items() if name.startswith("INKROOM_ACCESS__")}
    try:
        access = settings_from(lists).access
    except BadSetting:
        return told
    if access.people or access.chats:
        name = "INKROOM_ACCESS__PEOPLE" if access.people else "INKROOM_ACCESS__CHATS"
        ours = Path(lists[name].where).resolve() == file.path.resolve()
        if ours and (changes := admitting(access, registered.person, chat)):
            file.save(changes)
        else:
            told.append(say(language, "not_admitted", name=name))
    return told
