"""Saying what a command would do, for a person who must decide whether to run it."""

from contextlib import suppress

from bot import chat_history
from bot.actions import Call
from bot.command_text import call_in
from bot.commands.chapter_lookup import chapter_meant
from bot.commands.command import Command
from bot.commands.memory.history import change_named, changeset_in_words
from bot.commands.planning.brainstorm import round_named
from bot.commands.revising.places import find_place
from bot.commands.revising.replace import is_marked_unfinished
from bot.context import ReadContext, Refusal, Usage
from bot.locales import PHRASES
from bot.views.help import as_typed_here, in_words
from bot.views.versions import chapter_name
from core.agents.brainstorm.task import OFFER
from core.book.tables.audience import Audience
from core.tasks import queue
from core.text.errors import UserError
from core.text.strings import shorten

_LINES_SEARCHED, _LONGEST_COMMAND, _LONGEST_NAMED = 12, 300, 40


def described(ctx: ReadContext, command: Command, text: str) -> str:
    """Return what a command does, above the command as it is typed. Its help speaks only for its main action."""
    call = call_in(text)
    label, does = (_label(ctx, call), _does(ctx, call)) if call else ("", "")
    if not (label or does):
        return in_words(ctx.say, command.key, text)
    told = ctx.say("about", about=label, text=does) if label and does and label not in does else does or label
    return f"{told}\n{as_typed_here(ctx.say, command.key, text, _LONGEST_COMMAND)}"


def _label(ctx: ReadContext, call: Call) -> str:
    """Return the label of a recent button for this call. The agent's own, such as "Do it", say nothing."""
    say = ctx.say
    empty = {say("button.confirm"), say("talk.do_it"), *(say("talk.do_number", number=n) for n in range(1, 10))}
    for line in chat_history.latest_lines(ctx.visible_book, ctx.chat.key, _LINES_SEARCHED):
        for button in line.buttons:
            if button["label"] not in empty and call_in(button["command"]) == call:
                return str(button["label"])
    return ""


def _does(ctx: ReadContext, call: Call) -> str:
    if ctx.audience == Audience.FULL:
        with suppress(UserError, Refusal, Usage):  # running it will say what is wrong
            if resolved := _resolved(ctx, call):
                return resolved
    key = f"does.{call.action.name}"
    return ctx.say(key) if key in PHRASES.phrases[ctx.say.language] else ""


def _resolved(ctx: ReadContext, call: Call) -> str:
    """Describe a call whose arguments are ids or marks by what they stand for."""
    say, given = ctx.say, call.arguments

    def chapter() -> str:
        return chapter_name(ctx.view, chapter_meant(ctx, find_place(ctx, given["place"]).chapter))

    match call.action.name:
        case "history.undo" if given.get("change"):
            return say("resolved.undo", change=changeset_in_words(ctx.view, change_named(ctx, given["change"])))
        case "versions.use" if given["place"].version:
            return say("resolved.use", name=chapter(), version=given["place"].version)
        case "chapter.replace" if is_marked_unfinished(given["text"]):
            return say("resolved.half", name=chapter())
        case "find.replace":
            old, new = (shorten(given[name], _LONGEST_NAMED) for name in ("old", "new"))
            return say("resolved.replace" if new else "resolved.delete", old=old, new=new)
        case "brainstorm.keep":
            choices = queue.output_of(ctx.book, round_named(ctx, given["task_id"]), OFFER).choices
            if 1 <= given["place"] <= len(choices):
                text = " ".join(choices[given["place"] - 1].text.split())
                return say("resolved.keep", text=shorten(text, _LONGEST_NAMED))
    return ""
