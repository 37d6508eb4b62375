"""The button, note and card for a chapter that awaits approval."""

from bot.cards import Button, Card, Text
from bot.views.view import View
from core.agents import approval
from core.book.chapters import current_version, number_of
from core.book.history import changes_to
from core.book.tables.audience import Audience
from core.book.tables.manuscript import Chapter, Version
from core.tasks.tables import Task


def approve_button(view: View, version: Version) -> Button | None:
    """Return a button that names the version, so that nobody approves a text that they were not shown."""
    chapter = view.book.get(Chapter, version.chapter_id)
    if chapter.current_version_id != version.id or not approval.awaits(view.book, chapter):
        return None
    return view.say.button("approve", f"/approve S{chapter.id}v{version.number}", "primary")


def approval_note(view: View, version: Version) -> Text | None:
    chapter = view.book.get(Chapter, version.chapter_id)
    if chapter.approved_version_id != version.id:
        return view.say.note("approval.awaited") if approve_button(view, version) else None
    history = changes_to(view.book.visible_to(Audience.FULL), chapter)  # readers may know who approved
    made = [one for one, change in history if "approved_version_id" in change.after]
    return view.say.note("approval.by", name=view.actor_of(made[-1]), when=view.when(made[-1].created_at))


def awaiting_card(view: View, task: Task) -> Card | None:
    chapter = approval.held_up_by(view.book, task) if approval.is_waiting(task) else None
    version = chapter and current_version(view.book, chapter)
    if not (chapter and version):
        return None
    say, number = view.say, chapter.number or 0
    return say.card(
        "",
        say.text("approval.holds_up", chapter=number, next=number_of(view.book, task.chapter_id)),
        buttons=(say.button("read", f"/read {number or f'S{chapter.id}'}", "primary", chapter=number),),
        tone="warning",
    ).shown_to(Audience.READER)
