"""Adapting a range of a book's chapters to another form, in a new book."""

from bot.actions import Plan, mutation
from bot.cards import Card
from bot.commands.books.source_books import check_may_copy, editable_book_named
from bot.commands.books.workspaces import open_another
from bot.commands.writing.write import MAX_BATCH
from bot.context import ReadContext, WriteContext
from bot.locales import PHRASES
from bot.parsing import Chapters, plain
from config.forms import form_named
from core.agents.planning.payloads import PlanArguments
from core.agents.planning.task import PLAN
from core.book.directory import MAX_TITLE
from core.book.long_changes import whole
from core.book.scope import Book
from core.book.tables.entries import Kind, Origin, Subkind
from core.memory.adaptation import add_sources, shares_of, written_between
from core.memory.guidance.templates import apply_template, built_in, copy_parts
from core.memory.ledger import add_entry
from core.memory.outline import add_stretch
from core.text.errors import UserError


@mutation("template.adapt", scope="chat", switches_book=True)
def adapt(ctx: ReadContext, key: str, chapters: Chapters | None = None, title: str = "") -> Plan:
    """Start a book from chapters of the chat's own, or of the one named. Only its first units are planned at once."""
    source = editable_book_named(ctx, plain(title) or ctx.book.id)
    if source is None:
        raise UserError("adaptation_source")
    check_may_copy(ctx, source)
    template = next(one for one in built_in(source.language) if one.key == key)
    form = form_named(template.form)
    name = form.names[source.language][0]
    if not form.adaptation or form is source.form:
        raise UserError("adaptation_form", name=name)
    if chapters is None:
        raise UserError("adaptation_range", name=name)
    first, last, length = chapters.first, chapters.last, form.adaptation[source.language].source_length

    def shares_in(original: Book) -> list[str]:
        return shares_of(original, written_between(original, first, last), length)

    count = len(shares_in(whole(Book(ctx.tx, source.id, locked=False))))

    def apply(ctx: WriteContext) -> Card:
        original = whole(Book(ctx.tx, source.id, locked=False))
        open_another(ctx)
        book = ctx.book
        book.workspace.language = source.language
        book.workspace.title = PHRASES.say(
            source.language, "adapt.title", title=source.title[: MAX_TITLE - 20], name=name
        )
        idea = PHRASES.say(
            source.language, "adapt.idea", title=source.title, count=count, unit=form.unit[source.language].name
        )
        with ctx.changing("template", name=source.title) as changes:
            apply_template(changes, template)
            copied = copy_parts(
                changes, original, ("world", "cast"), written_between(original, first, first)[0][0].opens
            )
            add_entry(changes, Kind.OUTLINE, idea, Origin.PERSON, subkind=Subkind.IDEA)
            add_sources(changes, shares_in(original))
            add_stretch(changes, Subkind.VOLUME, source.title, idea, range(1, count + 1), Origin.PLAN)
        book.workspace.options = book.workspace.options | {"planned": sorted(copied.parts)}
        ctx.submit(PLAN, PlanArguments(part="outline", first=1, through=1))
        say, batch = ctx.say, min(count, MAX_BATCH)
        return say.card(
            say("adapt.started", book=say.title_of(book.workspace)),
            say.text(
                "adapt.body",
                book=say.title_of(source),
                first=first,
                last=last,
                count=count,
                unit=form.unit[say.language].name,
            ),
            say.note("adapt.carried", count=copied.entries),
            say.note("adapt.left_behind", count=copied.left_behind) if copied.left_behind else None,
            buttons=(say.button("adapt_all", f"/write 1-{batch}", count=batch),),
            tone="success",
        )

    return Plan(apply)
