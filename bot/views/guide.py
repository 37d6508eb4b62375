"""The welcome and the help."""

import re

from bot.cards import Button, Card
from bot.views.view import View
from bot.wording import Voice
from config.settings import Settings
from core.text import shorten

_WHAT_IT_DOES = re.compile(r"(?:（/[^）]+）| · )([^。；;.\n]+)")


def welcome_card(say: Voice, settings: Settings, *, in_group: bool) -> Card:
    on_both = settings.feishu and (settings.wecom or settings.wecom_bot)
    return say.card(
        say("welcome.title"),
        say.text("welcome.body"),
        say.note("welcome.in_group") if in_group else None,
        say.note("welcome.elsewhere") if on_both and not in_group else None,
        say.note("rehearsal") if settings.model.rehearsal else None,
        buttons=(
            say.button("sample", "/sample", "primary"),
            say.button("templates", "/template"),
            say.button("help", "/help"),
        ),
    )


def help_card(say: Voice, topics: list[str]) -> Card:
    buttons = tuple(Button(label=say(f"topic.{topic}"), command=f"/help {topic}") for topic in topics)
    return say.card(say("help.title"), say.text("help.body"), buttons=buttons)


def topic_card(view: View, topic: str, command_keys: list[str], number: int) -> Card:
    say, page = view.say, view.page(command_keys, number, f"/help {topic}", size=10)
    lines = [say.text(f"command.{key}") for key in page.items]
    return say.card(say(f"topic.{topic}"), *lines, page.position, buttons=(*page.buttons, say.button("help", "/help")))


def in_words(say: Voice, command_key: str, text: str, limit: int = 300) -> str:
    """The first clause of a command's help, over the command itself."""
    does = _WHAT_IT_DOES.search(say(f"command.{command_key}"))
    return f"{does[1]}\n{shorten(text, limit)}" if does else shorten(text, limit)
