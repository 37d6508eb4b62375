"""Cards that list, compare and announce versions of a chapter."""

from typing import Literal

from bot.cards import Block, Button, Card, Item, Text
from bot.views.approval import approve_button
from bot.views.entries import entry_item
from bot.views.review import broken_rules
from bot.views.view import View
from core.agents.revision.adopting import changeset_of, removes_much
from core.agents.revision.payloads import Revised, Selection
from core.agents.revision.takes import own_passage, selection_drawn
from core.agents.variants import drawn_by
from core.book.chapters import current_version, version_at_hand
from core.book.tables.entries import Entry
from core.book.tables.manuscript import Chapter, Version, VersionStatus
from core.db.base import Json
from core.memory.undo import undoer_of
from core.tasks import queue
from core.tasks.tables import Task
from core.text.diff import Difference, differences
from core.text.strings import length_of, paragraphs_of, shorten

_DIFFERENCES_A_PAGE, _MOST_NAMED = 4, 8


def handle(chapter: Chapter) -> str:
    """Return a chapter reference for a button, which must mean the same chapter after a renumbering."""
    return f"S{chapter.id}"


def exact(chapter: Chapter, version: Version) -> str:
    return f"{handle(chapter)}v{version.number}"


def chapter_name(view: View, chapter: Chapter) -> str:
    if chapter.number:
        return view.say("chapter", chapter=chapter.number)
    version = version_at_hand(view.book, chapter)
    return (version and version.title) or handle(chapter)


def chapter_names(view: View, chapters: list[Chapter]) -> str:
    names = [chapter_name(view, chapter) for chapter in chapters[:_MOST_NAMED]]
    listed = view.say.listed(names)
    return view.say("versions.and_more", names=listed, count=len(chapters)) if len(chapters) > len(names) else listed


def number_ranges(numbers: list[int]) -> list[str]:
    """Return rising numbers as runs, such as 1–3 and 7."""
    runs: list[tuple[int, int]] = []
    for number in numbers:
        runs.append((runs.pop()[0] if runs and runs[-1][1] == number - 1 else number, number))
    return [f"{first}–{last}" if first < last else str(first) for first, last in runs]


def read_button(view: View, chapter: Chapter, version: Version) -> Button | None:
    return view.say.button("read_version", f"/read {chapter.number}v{version.number}") if chapter.number else None


def _use_button(view: View, chapter: Chapter, version: Version) -> Button | None:
    usable = version.status != VersionStatus.CURRENT and not chapter.published
    return view.say.button("pick", f"/use {exact(chapter, version)}") if usable else None


def version_item(view: View, chapter: Chapter, version: Version) -> Item:
    say = view.say
    origin = say(f"versions.origin.{version.origin}", who=view.name_of(version.author_id))
    compared = chapter.current_version_id not in (None, version.id)
    buttons = (
        read_button(view, chapter, version),
        say.button("diff", f"/diff {exact(chapter, version)}") if compared else None,
        _use_button(view, chapter, version),
    )
    return Item(
        text=say("versions.line", version=version.number, status=say(f"versions.status.{version.status}")),
        note=" · ".join((origin, view.length(version.length), view.when(version.created_at))),
        buttons=tuple(filter(None, buttons)),
    )


def _difference(view: View, difference: Difference, where: str = "") -> list[Block]:
    say, (was, now), limit = view.say, difference.narrowed(), view.glance * 8
    place = (difference.now_at if difference.now else difference.was_at) + 1
    kind = "changed" if was and now else "added" if now else "removed"
    return [
        Text(text=f"{where} {say(f'diff.{kind}', paragraph=place)}".strip(), style="note"),
        *([Text(text=say("diff.was", text=shorten(was, limit)), style="quote")] if was else []),
        *([say.text("diff.now", text=shorten(now, limit))] if now else []),
    ]


def diff_card(view: View, chapter: Chapter, old: Version, new: Version, number: int) -> Card:
    say, found = view.say, differences(old.text, new.text)
    page = view.page(found, number, f"/diff {exact(chapter, old)} v{new.number}", size=_DIFFERENCES_A_PAGE)
    lengths = {"was": view.length(old.length), "now": view.length(new.length)}
    choices = [(version, _use_button(view, chapter, version)) for version in dict.fromkeys((old, new))]
    return say.card(
        say("diff.title", name=chapter_name(view, chapter), old=old.number, new=new.number),
        say.note("diff.sum", count=len(found), **lengths) if found else say.text("diff.same"),
        say.text("diff.retitled", was=old.title, now=new.title) if old.title != new.title else None,
        *(block for difference in page.items for block in _difference(view, difference)),
        page.position,
        buttons=(
            *page.buttons,
            *(say.button("use_version", use.command, version=version.number) for version, use in choices if use),
        ),
    )


def large_cut_card(view: View, chapter: Chapter, version: Version, text: str, command: str = "") -> Card | None:
    """Return the question to ask before a version that would remove much of a chapter goes in, or None.

    `text` is what the chapter would then be, and `command` confirms it, if not a plain /use.
    """
    say, current = view.say, current_version(view.book, chapter)
    if current is None or not removes_much(view.book, current, text):
        return None
    left = length_of(text, view.book.language)
    figures = {"was": view.length(current.length), "now": view.length(left), "lost": view.length(current.length - left)}
    command = command or f"/use {exact(chapter, version)} confirm"
    return say.card(
        say("large_cut.title", name=chapter_name(view, chapter)),
        say.text("large_cut.figures", **figures, percent=round(100 - 100 * left / current.length)),
        say.note("large_cut.held", version=version.number),
        buttons=(
            say.button("confirm_cut", command, "danger"),
            say.button("diff", f"/diff {exact(chapter, version)}"),
            say.button("withdraw_cut", f"/use {exact(chapter, version)} cancel"),
        ),
        tone="warning",
        asks=True,
    )


def revised_card(view: View, task: Task) -> Card | None:
    book, say = view.book, view.say
    step = next(step for step in queue.steps_of(book, task) if step.name == "repair")
    output = Revised.of(step)
    pairs = [(book.get(Version, one.base), book.get(Version, one.version)) for one in output.revised]
    changeset = changeset_of(book, task)
    if changeset and undoer_of(book, changeset):  # while the card waited to be sent
        return None
    undo = say.undo_button(changeset)
    rehearsal = view.note_if_stock(version for _, version in pairs)
    if task.chapter_id is None:
        return _patched_card(view, output, pairs, step.problem, undo, rehearsal)
    [(old, new)], chapter = pairs, book.get(Chapter, task.chapter_id)
    is_held = new.status == VersionStatus.CANDIDATE and chapter.current_version_id == old.id
    if is_held and (question := large_cut_card(view, chapter, new, new.text)):
        return question
    card = diff_card(view, chapter, old, new, 1)
    turning = tuple(button for button in card.buttons if button.command.startswith("/diff"))
    return say.card(
        say("revise.done" if changeset else "revise.drafted", name=chapter_name(view, chapter), version=new.number),
        *card.blocks,
        *broken_rules(view, new),
        None if changeset else say.note("revise.not_in_book"),
        rehearsal,
        buttons=(
            undo or _use_button(view, chapter, new),
            *turning,
            read_button(view, chapter, new),
            approve_button(view, new),
        ),
        tone="success",
    )


def _patched_card(
    view: View,
    output: Revised,
    pairs: list[tuple[Version, Version]],
    problem: Json | None,
    undo: Button | None,
    note: Text | None,
) -> Card:
    book, say = view.book, view.say
    chapters = [book.get(Chapter, new.chapter_id) for _, new in pairs]
    found = [
        (chapter, difference)
        for chapter, (old, new) in zip(chapters, pairs, strict=True)
        for difference in differences(old.text, new.text)
    ]
    shown = found[:_DIFFERENCES_A_PAGE]
    unseen = dict.fromkeys(chapter for chapter, _ in found[len(shown) :])
    waiting = [
        chapter for chapter, (_, new) in zip(chapters, pairs, strict=True) if new.status == VersionStatus.CANDIDATE
    ]
    failed = chapter_names(view, [book.get(Chapter, chapter_id) for chapter_id in output.failed])
    return say.card(
        say("patch.done", what=say.counted(chapters=len(pairs), plans=len(output.plans))),
        *(note for _, new in pairs for note in broken_rules(view, new)),
        *(block for chapter, one in shown for block in _difference(view, one, chapter_name(view, chapter))),
        *(
            Item(
                text=say("patch.more", name=chapter_name(view, chapter)),
                buttons=(say.button("diff", f"/diff {handle(chapter)}"),),
            )
            for chapter in unseen
        ),
        *(entry_item(view, book.get(Entry, plan.entry), limit=300) for plan in output.plans[:_MOST_NAMED]),
        say.text("patch.waiting", names=chapter_names(view, waiting)) if waiting else None,
        say.text("patch.failed", names=failed, why=say.problem(problem)) if problem else None,
        note,
        buttons=(undo,),
        tone="warning" if problem or waiting else "success",
    )


def drawn_card(view: View, task: Task) -> Card:
    say, chapter, drawn = view.say, view.book.get(Chapter, task.chapter_id or 0), drawn_by(view.book, task)
    if selection := selection_drawn(view.book, task):
        return _takes_card(view, chapter, selection, drawn)
    items = []
    for version in drawn:
        text = "\n".join(paragraphs_of(version.text))
        limit = view.glance * 2
        buttons = (_use_button(view, chapter, version), read_button(view, chapter, version))
        glimpse = text if len(text) <= limit else f"{text[: limit // 2]}……{text[-limit // 2 :]}"
        items.append(
            Item(
                text=say("draw.line", version=version.number, text=glimpse),
                note=view.length(version.length),
                buttons=tuple(filter(None, buttons)),
            )
        )
    return say.card(
        say("draw.chapters", name=chapter_name(view, chapter), count=len(drawn)),
        *items,
        say.note("draw.hint", place=chapter.number or handle(chapter), version=drawn[0].number),
        view.note_if_stock(drawn),
        buttons=(say.button("versions", f"/versions {handle(chapter)}"),),
    )


def _takes_card(view: View, chapter: Chapter, selection: Selection, drawn: list[Version]) -> Card:
    """Show each take's passage in full, under its version's number, which it keeps on every other card.

    The card has no button but theirs, so that "the second" presses the second.
    """
    say, book, items, buttons = view.say, view.book, [], []
    old, place = book.get(Version, selection.version).text[slice(*selection.span)], chapter.number or handle(chapter)
    for version in drawn:
        text = "\n".join(paragraphs_of(version.text[slice(*own_passage(book, version) or (None,))]))
        length = view.length(length_of(text, book.language))
        items += [
            say.heading("draw.take", version=version.number, length=length),
            Text(text=text),
        ]
        command = f"/use {exact(chapter, version)} passage"
        style: Literal["default", "primary"] = "default" if drawn[1:] else "primary"
        buttons.append(say.button("use_version", command, style, version=version.number))
    kind = "endings" if drawn[0].origin == "ending" else "passages" if old else "insertions"
    was = say("draw.was", length=view.length(length_of(old, book.language)), text=shorten(old, view.glance))
    return say.card(
        say(f"draw.{kind}", name=chapter_name(view, chapter), count=len(drawn)),
        Text(text=was, style="quote") if old else None,
        *items,
        say.note("draw.take_hint", place=place, version=drawn[0].number),
        view.note_if_stock(drawn),
        buttons=tuple(buttons),
        asks=True,
    )
