"""From a person's plain words to commands: by rule, or else by asking a model."""

from contextlib import suppress

from sqlalchemy import func, select

from bot import chat_history
from bot.agent import phrasings
from bot.agent.task import TALK, TalkArguments
from bot.chats import is_blank
from bot.commands.books.afresh import ask_first
from bot.context import ReadContext, WriteContext
from bot.locales import Translator
from bot.schedules.orders import sounds_like_an_order
from bot.sums import take_cap, with_terms
from bot.views.progress import task_name
from bot.views.view import View
from core.agents.chapter import CHAPTER
from core.agents.planning.interview import open_round
from core.agents.revision.passages import chapters_quoted
from core.book.chapters import chapter_at_hand, first_half_written, last_written_number
from core.book.tables.audience import Audience
from core.memory.entities import named_in
from core.memory.journal import local_time
from core.tasks import queue
from core.tasks.messages.tables import Upload
from core.text.errors import UserError
from core.transfer.pastes import own_text, uploaded_text

CARDS_IN_REACH = 3
# In bytes.
_LARGEST_DISCUSSED = 100_000


def commands_without_a_model(ctx: ReadContext, line_id: int) -> list[str] | None:
    """Return the commands that the sender's own words mean by rule, or None. Quoted text is never read."""
    book, text = ctx.book, ctx.incoming.text

    def holds(condition: str) -> bool:
        if condition == "timed":
            return sounds_like_an_order(phrasings.bare(text), local_time(book, book.now()))
        if condition == "unaided":
            return ctx.settings.model.rehearsal and f"《{book.workspace.title}》" not in text
        if condition == "naming":
            return bool(named_in(ctx.visible_book, text))
        if condition == "writing":
            return any(task.kind == CHAPTER.name for task in queue.unfinished_tasks(book))
        if condition == "quoting":
            return bool(ctx.incoming.quoted_text) and not ctx.incoming.forwarded
        return bool(open_round(book))

    lines = chat_history.lines_before(book, ctx.chat.key, line_id, CARDS_IN_REACH)
    commands = phrasings.pressed(text, lines)
    if commands is None and (command := phrasings.phrased(text, holds)):
        return [command]
    if commands is None and (several := phrasings.in_parts(text, lines, holds)):
        return several
    cap, rest = take_cap(phrasings.bare(text), ctx.settings.money.rates)
    return [with_terms("/budget", cap)] if commands is None and cap and not rest else commands


def file_to_discuss(ctx: ReadContext) -> str:
    """Return the text of a file of one chapter at most that came with words. Any other file is for importing."""
    if ctx.settings.model.rehearsal or not (ctx.incoming.text.strip() and last_written_number(ctx.book)):
        return ""
    size = ctx.tx.scalar(select(func.sum(func.length(Upload.content))).where(Upload.inbox_id == ctx.inbox_id))
    with suppress(UserError):
        if size and size <= _LARGEST_DISCUSSED:
            text = uploaded_text(ctx.tx, ctx.inbox_id).text
            return "" if own_text(text).others else text
    return ""


def ask_a_model(ctx: WriteContext, line_id: int, file: str = "") -> None:
    ask_first(ctx, ctx.incoming.text)
    arguments = TalkArguments(
        incoming=ctx.incoming,
        line=line_id,
        state=_state(ctx),
        interviewing=open_round(ctx.visible_book) is not None,
        private=not ctx.chat.is_group,
        sees_secrets=ctx.audience == Audience.FULL,
        file=file,
        uploads=ctx.inbox_id if file else None,
    )
    ctx.submit(TALK, arguments)


def _state(ctx: ReadContext) -> list[str]:
    book, say = ctx.visible_book, Translator.about(ctx.book.workspace, ctx.book.language)
    view, current = View(ctx.tx, book, say), open_round(book)
    tasks = queue.unfinished_book_work(book)[:3]
    lines = [say("book.written", chapters=last_written_number(book))]
    lines += [f"#{task.id} {task_name(view, task)} · {say(f'task.status.{task.status}')}" for task in tasks]
    lines += [say("talk.state.no_book")] if is_blank(ctx.book.workspace) else []
    if (at_hand := chapter_at_hand(book)) and at_hand.number:
        lines.append(say("talk.state.at_hand", chapter=at_hand.number))
    for chapter in chapters_quoted(book, ctx.incoming.quoted_text)[:3] if ctx.incoming.quoted_text else ():
        lines.append(say("talk.state.quoted", chapter=chapter.number or 0))
    if half := first_half_written(book):
        lines.append(say("talk.state.half_written", chapter=half.number or 0))
    if current:
        lines.append(
            say("talk.state.interviewing", questions=" ".join(one.question for one in current.asked.questions))
        )
    return lines
