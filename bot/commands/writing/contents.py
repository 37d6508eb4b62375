"""The list of chapters, and reading a chapter by its title."""

from collections.abc import Collection

from bot.actions import Call, query
from bot.cards import Card, Document, Item
from bot.commands.command import Request
from bot.context import ReadContext, Usage
from bot.parsing import plain, take_chapters, take_page
from bot.views.chapter import chapter_title
from bot.views.view import PAGE_SIZE
from bot.views.waiting import task_item
from core.agents.chapter import is_held
from core.agents.review.reports import unreviewed_versions
from core.book.chapters import ContentsRow, table_of_contents
from core.book.tables.manuscript import Version
from core.tasks import queue
from core.text.errors import UserError
from core.text.strings import file_stem, letters_of


def _handle(row: ContentsRow) -> str:
    """Return what /read takes for a chapter. Titles can repeat, so an unnumbered one goes by its id."""
    return str(row.number) if row.number else f"S{row.chapter_id}"


def _item(ctx: ReadContext, row: ContentsRow, unreviewed: Collection[int] = ()) -> Item:
    length = ctx.view.length(row.length)
    length = ctx.say("half.length", length=length) if row.unfinished else length
    length = f"{length} · {ctx.say('stock.mark')}" if row.rehearsal else length
    return Item(
        text=chapter_title(ctx.view, row.number, row.title) if row.number else row.title or _handle(row),
        note=ctx.say("report.unreviewed", length=length) if row.version_id in unreviewed else length,
        buttons=(ctx.say.button("read_it", f"/read {_handle(row)}"),),
    )


def parse(request: Request) -> Call:
    page_number, rest = take_page(request.text)
    asked, rest = take_chapters(rest)
    if rest:
        raise Usage
    return show(page_number, asked.first if asked else None)


@query("contents.show", reply="filtered")
def show(ctx: ReadContext, page_number: int = 1, chapter: int | None = None) -> Card:
    """List the written chapters, at a page or at the page that has a chapter."""
    say, rows = ctx.say, table_of_contents(ctx.book)
    held = [task_item(ctx.view, task) for task in queue.unfinished_book_work(ctx.book) if is_held(task)]
    if not rows:
        return say.card("", say.text("contents.none"), *held, buttons=() if held else (ctx.view.write_next_button(),))
    if chapter is not None:
        place = next((at for at, row in enumerate(rows) if (row.number or 0) >= chapter), len(rows))
        page_number = place // PAGE_SIZE + 1
    page, unreviewed = ctx.view.page(rows, page_number, "/contents"), unreviewed_versions(ctx.book)
    return say.card(
        say("contents.title", book=say.title_of(ctx.book.workspace)),
        *(_item(ctx, row, unreviewed) for row in page.items),
        *held,
        page.position,
        say.note("contents.hint") if page.position else None,
        buttons=page.buttons,
    )


@query("chapters.read_by_title", reply="filtered")
def read_by_title(ctx: ReadContext, title: str, as_file: bool = False, page_number: int = 1) -> Card:
    """Show an unnumbered section such as 楔子, or list the chapters whose titles contain some words."""
    say, rows, name = ctx.say, table_of_contents(ctx.book), plain(title)
    wanted = letters_of(name)
    found = [row for row in rows if wanted and wanted in (_handle(row).lower(), letters_of(row.title))]
    found = found or [row for row in rows if wanted and wanted in letters_of(row.title)]
    if not found:
        raise UserError("no_such_section", name=title[:30])
    if len(found) > 1 or found[0].number:
        page = ctx.view.page(found, page_number, f"/read {name}")
        items = (_item(ctx, row) for row in page.items)
        return say.card(say("contents.which"), *items, page.position, buttons=page.buttons)
    [row] = found
    version, following = ctx.book.get(Version, row.version_id), rows[rows.index(row) + 1 :]
    file_name = file_stem(f"{ctx.book.workspace.title} {row.title}")
    return say.card(
        row.title,
        say.note("read.current", length=ctx.view.length(version.length), version=version.number),
        Document(file_name=f"{file_name}.txt", text=version.text, as_file=as_file),
        buttons=(
            say.button("read_on", f"/read {_handle(following[0])}") if following else None,
            say.button("contents", "/contents"),
        ),
    )
