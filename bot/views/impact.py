"""Cards for the impact report, and for memory changes after a changed chapter is read again."""

from bot.cards import Block, Button, Card, Item, Text
from bot.views.amounts import quote_in_words
from bot.views.entries import entry_item, unverified_items
from bot.views.versions import chapter_name, chapter_names, exact, number_ranges
from bot.views.view import View
from config.settings import Settings
from core.agents.estimates import Work, price_of
from core.agents.extraction.extract import is_unread
from core.agents.payloads import Remembered
from core.agents.revision import impact_reports
from core.agents.revision.impact_reading import ASKED_TOKENS, UNASKED_TOKENS, within_tokens
from core.agents.revision.impact_reports import Dependant
from core.agents.revision.payloads import Impact
from core.book.history import entries_withdrawn_by, text_changes
from core.book.tables.entries import Entry, Kind
from core.book.tables.history import Changeset
from core.book.tables.manuscript import Chapter
from core.tasks import queue
from core.tasks.tables import Step, StepStatus, Task
from core.text.strings import shorten

_A_PAGE, _MOST_CHANGES, _MOST_ENTRIES = 6, 3, 4


def impact_card(view: View, settings: Settings, task: Task) -> Card | None:
    steps = {step.name: step for step in queue.steps_of(view.book, task)}
    report = steps["impact"]
    if report.status != StepStatus.COMPLETED:
        return None
    changeset = _changeset(view, report)
    card = report_card(view, settings, report, 1, everything=False)
    # The chapter loop has a card of its own for what it remembered.
    if changeset is None or "extract_memory" not in steps or "report" in steps:
        return card
    memory, again = _memory(view, changeset, steps["extract_memory"])
    if not Impact.of(report).ahead:
        return view.say.card(view.say("impact.memory_title"), *memory, buttons=again) if memory else None
    return card.model_copy(update={"blocks": (*card.blocks, *memory), "buttons": (*card.buttons, *again)})


def _changeset(view: View, report: Step) -> Changeset | None:
    changeset_id = Impact.of(report).changeset
    return view.book.get(Changeset, changeset_id) if changeset_id else None


def _memory(view: View, changeset: Changeset, step: Step) -> tuple[list[Block], tuple[Button, ...]]:
    book, say = view.book, view.say
    withdrawn = book.all(entries_withdrawn_by(changeset))
    added = [book.get(Entry, entry_id) for entry_id in Remembered.of(step).added]
    added, withdrawn = ([entry for entry in group if entry.kind != Kind.SUMMARY] for group in (added, withdrawn))
    cherished = [entry for entry in withdrawn if entry.pinned or entry.vouched]
    unread = [change for change in text_changes(book, changeset) if is_unread(book, change.chapter)]
    blocks: list[Block] = []
    if step.problem and unread:
        why = say.problem(step.problem)
        blocks.append(say.text("impact.unread", names=chapter_names(view, [one.chapter for one in unread]), why=why))
    elif step.status == StepStatus.COMPLETED or withdrawn:
        counts = {"what": say.counted(withdrawn=len(withdrawn), added=len(added)), "number": changeset.number}
        blocks.append(say.note("impact.memory" if withdrawn or added else "impact.memory_same", **counts))
    if cherished:
        blocks += [say.text("remembered.cherished"), *(entry_item(view, entry) for entry in cherished[:_MOST_ENTRIES])]
    blocks += unverified_items(view, Remembered.of(step).unverified)
    again = [say.button("reread", f"/use {exact(change.chapter, change.now)}") for change in unread[:1] if change.now]
    return blocks, tuple(again if step.problem else ())


def report_card(view: View, settings: Settings, report: Step, number: int, *, everything: bool) -> Card:
    book, say, output = view.book, view.say, Impact.of(report)
    changeset, found = _changeset(view, report), impact_reports.dependants(book, report)
    affected = [one for one in found if one.affected]
    # The rehearsal's picks are guesses, so the likeliest stay first.
    affected = affected if output.rehearsal else sorted(affected, key=lambda one: one.order)
    unjudged = [one for one in found if one.affected is None]
    cleared = [one for one in found if one.affected is False]
    listed = [*affected, *unjudged, *cleared] if everything else affected + (unjudged if report.problem else [])
    command = f"/impact #{report.task_id}"
    page = view.page(listed, number, f"{command} all" if everything else command, size=_A_PAGE)
    undone = impact_reports.is_outdated(book, report)
    patches = impact_reports.patches_for([] if undone else affected)
    patchable, (calls, tokens) = bool(patches.edits or patches.plans), impact_reports.cost_of(book, patches)
    what = say.counted(chapters=len(patches.edits), plans=len(patches.plans))
    hidden = len(found) - len(listed)
    more, reading = within_tokens(book, [] if undone else output.unread, ASKED_TOKENS)
    # A patch's own report reads chapters too.
    checking = within_tokens(book, output.read, UNASKED_TOKENS)[1]
    price = _price(view, settings, Work("repair", tokens * 0.85, 0, tokens * 0.15), _reading(checking))
    return say.card(
        say("impact.title", change=view.reason_of(changeset)) if changeset else say("impact.title_statement"),
        say.text("problem.report_outdated") if undone else None,
        *(_summary(view, report, affected, unjudged) if number == 1 else ()),
        *(_item(view, one) for one in page.items),
        page.position,
        *(_coverage(view, output) if number == 1 else ()),
        say.note("impact.reading_price", count=len(more), cost=_price(view, settings, _reading(reading)))
        if more
        else None,
        say.note("impact.price", cost=price, what=what) if calls else None,
        view.rehearsal_note() if output.rehearsal else None,
        buttons=(
            say.button("patch", f"/patch #{report.task_id}", "primary") if patchable else None,
            *page.buttons,
            say.button("read_more", f"{command} more", count=len(more)) if more else None,
            say.button("also_mentioned", f"{command} all", count=hidden) if hidden else None,
            say.button("trace_again", f"/impact C{changeset.number} again") if changeset and report.problem else None,
            say.undo_button(changeset) if affected and not undone else None,
        ),
        tone="warning" if affected or report.problem else "success",
    )


def _price(view: View, settings: Settings, *work: Work) -> str:
    """Estimate the cost from the chapters' length: every answer here is short beside its input."""
    return quote_in_words(view.say, price_of(view.book, settings, work), settings.money.currency)


def _reading(tokens: int) -> Work:
    return Work("impact", tokens * 1.1, 0, tokens * 0.02)


def _coverage(view: View, report: Impact) -> list[Text | None]:
    """Say which later chapters were read whole, and how many were only searched."""
    say = view.say
    if not report.unread:
        return [say.note("impact.read_all", count=len(report.read))] if report.read else []
    read = sorted(view.book.get_many(Chapter, report.read), key=lambda chapter: chapter.position)
    ranges = number_ranges([chapter.number for chapter in read if chapter.number])
    names = [say("impact.numbers", ranges=say.listed(ranges))] if ranges else []
    names += [chapter_name(view, chapter) for chapter in read if not chapter.number]
    return [
        say.note("impact.read", names=say.listed(names)) if names else None,
        say.note("impact.searched", count=len(report.unread)),
    ]


def _summary(view: View, report: Step, affected: list[Dependant], unjudged: list[Dependant]) -> list[Text | None]:
    say, output = view.say, Impact.of(report)
    told = [
        say(
            "impact.became" if one.was and one.now else "impact.is" if one.now else "impact.gone",
            was=shorten(one.was, view.glance),
            now=shorten(one.now, view.glance),
        )
        for one in output.changes[:_MOST_CHANGES]
    ]
    sentences = [one for one in affected if one.entry is None]
    plans = sum(bool(one.entry and one.entry.kind == Kind.OUTLINE) for one in affected)
    locked = sum(bool(one.chapter and one.chapter.published) for one in sentences)
    informed = [view.book.get(Chapter, chapter_id) for chapter_id in output.informed]
    if affected:
        entries = len(affected) - len(sentences) - plans
        verdict = say.text("impact.sum", what=say.counted(sentences=len(sentences), plans=plans, entries=entries))
    elif any(suspect.affected for suspect in output.suspects):
        verdict = say.text("impact.all_mended")
    else:
        verdict = say.text("impact.none" if told else "impact.wording_only" if output.ahead else "impact.nothing_ahead")
    problem = say.problem(report.problem)
    source = output.source
    return [
        Text(text="\n".join(told), style="quote") if told else None,
        say.note(
            "impact.source", name=chapter_name(view, view.book.get(Chapter, source.chapter_id or 0)), text=source.text
        )
        if source
        else None,
        verdict if affected or not unjudged else None,
        say.text("impact.model_failed", why=problem) if problem else None,
        say.note("impact.unjudged", count=len(unjudged)) if unjudged else None,
        say.note("impact.locked", count=locked) if locked else None,
        say.note("impact.informed", names=chapter_names(view, informed)) if informed else None,
    ]


def _item(view: View, one: Dependant) -> Item:
    say = view.say
    remark = one.why if one.affected else say("impact.unsure" if one.affected is None else "impact.cleared")
    if one.entry:
        fix = say("impact.plan_fix", text=shorten(one.fix, view.glance * 2)) if one.can_be_patched else ""
        return entry_item(view, one.entry, remark=" ".join(filter(None, (remark, fix))))
    assert one.chapter is not None
    place = {"name": chapter_name(view, one.chapter), "paragraph": (one.paragraph or 0) + 1}
    return Item(
        text=say("impact.sentence", text=shorten(one.text, view.glance * 2), **place),
        note=" · ".join(filter(None, (say("impact.published") if one.chapter.published else "", remark))),
    )
