"""The style lock: showing it, learning it and lifting it."""

from bot.actions import Call, Plan, mutation, query
from bot.cards import Card
from bot.commands.command import Request
from bot.context import ReadContext, WriteContext
from bot.parsing import OFF, plain, take_chapters
from bot.views.style import style_card
from core.agents.analysis.style import LEAST_SAMPLE, MOST_CHAPTERS, STYLE, StyleArguments, unlock
from core.book.chapters import find_chapter
from core.book.tables.entries import Subkind
from core.memory.guidance.files import guidance_of
from core.text.errors import UserError
from core.text.strings import language_of, length_of

_UNLOCK = (*OFF, "unlock", "解锁")


def parse(request: Request) -> Call:
    asked, rest = take_chapters(request.text)
    if plain(request.text) in _UNLOCK:
        return lift()
    if asked and not rest:
        return learn_from_chapters(asked.first, asked.last)
    return learn_from_sample(sample) if (sample := request.enclosed or request.text) else show()


@query("style.show")
def show(ctx: ReadContext) -> Card:
    """Show the style that the book is locked to."""
    return style_card(ctx.view)


@mutation("style.unlock")
def lift(ctx: ReadContext) -> Plan | Card:
    """Lift the style lock."""
    if not guidance_of(ctx.book, Subkind.STYLE):
        return ctx.say.card("", ctx.say.text("style.none"))

    def apply(ctx: WriteContext) -> Card:
        with ctx.changing("unlock_style") as changes:
            unlock(changes)
        undo = ctx.say.undo_button(changes.changeset)
        return ctx.say.card("", ctx.say.text("style.unlocked"), buttons=(undo,))

    return Plan(apply)


@mutation("style.learn_from_chapters")
def learn_from_chapters(ctx: ReadContext, first: int, last: int) -> Plan:
    """Lock the style to that of a range of chapters."""
    numbers = range(first, last + 1)
    chosen = (find_chapter(ctx.book, one) for one in numbers[:: max(1, -(-len(numbers) // MOST_CHAPTERS))])
    versions = [chapter.current_version_id for chapter in chosen if chapter and chapter.current_version_id]
    if not versions:
        raise UserError("not_written", chapter=first)
    return Plan(lambda ctx: _learn(ctx, StyleArguments(versions=versions)))


@mutation("style.learn_from_sample")
def learn_from_sample(ctx: ReadContext, sample: str) -> Plan:
    """Lock the style to that of a sample of prose."""
    language = language_of(sample) or ctx.book.language
    if length_of(sample, language) < LEAST_SAMPLE[language]:
        raise UserError("sample_too_short", least=ctx.say(f"length.{language}", count=LEAST_SAMPLE[language]))
    return Plan(lambda ctx: _learn(ctx, StyleArguments(versions=[], sample=sample)))


def _learn(ctx: WriteContext, arguments: StyleArguments) -> Card:
    ctx.submit(STYLE, arguments)
    return ctx.say.card("", ctx.say.text("style.learning"))
