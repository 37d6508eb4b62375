"""Cards for the parts of the plan, each as one document with the next step under it."""

from sqlalchemy import select

from bot.cards import Block, Button, Card, Document, Form, Item, Text
from bot.views.entries import entry_item, statement
from bot.views.templates import template_item
from bot.views.view import View
from config.forms import NOVEL
from core.agents.payloads import Instructed
from core.agents.planning.arcs import first_unplanned
from core.agents.planning.design import design_of, entries_of
from core.agents.planning.directions import PROPOSE
from core.agents.planning.documents import as_text
from core.agents.planning.outline_text import outline_text
from core.agents.planning.payloads import PlanArguments, PlanChanges
from core.agents.planning.task import foundations_missing
from core.book.chapters import chapter_to_look_from, last_written_number, number_of
from core.book.forms import form_of
from core.book.tables.entries import LATEST, Entry, Subkind
from core.book.tables.history import Changeset
from core.memory.guidance.templates import GENERAL, template_named, template_of
from core.memory.outline import beats_from, is_past_the_end, part_of_plan, planned_end, premise_of, stretches_of
from core.memory.plan_lines import MAX_PLAN, lines_of
from core.memory.preferences import target_length
from core.tasks import queue
from core.tasks.tables import Task
from core.text.lint.stock_names import stock_names
from core.text.strings import shorten

_PAGE = 5


def _next_step(view: View) -> Button:
    missing = foundations_missing(view.book)
    if missing:
        return view.say.button(f"plan_{missing[0]}", f"/plan {missing[0]}", "primary")
    if last_written_number(view.book) == 0 and first_unplanned(view.book) == 1:
        return view.say.button("plan_outline", "/plan 1", "primary")
    return view.write_next_button()


def _what_changed(view: View, done: PlanChanges | None) -> list[Block]:
    if done is None:
        return []
    counts = {"changed": len(done.changed), "added": len(done.added), "removed": len(done.removed)}
    told = [view.say(f"plan.{name}", count=count) for name, count in counts.items() if count]
    kept = [view.book.get(Entry, entry_id) for entry_id in done.kept[:3]]
    return [
        *([Text(text=" · ".join(told), style="note")] if told else []),
        *([view.say.note("plan.kept")] if kept else []),
        *(entry_item(view, entry) for entry in kept),
    ]


def _revision_form(view: View, part: str) -> Form:
    say = view.say
    return Form(
        label=say("plan.form_label"),
        submit=say("button.revise"),
        command=f"/{part}",
        hint=say("plan.form_hint", part=say(f"plan.called.{part}")),
    )


def part_card(view: View, part: str, done: PlanChanges | None = None, undo: Changeset | None = None) -> Card:
    book, say = view.book, view.say
    if part == "brief":
        brief = premise_of(book)
        text, stock = brief.text if brief else "", list[str]()
        shown = [brief] if brief else []
    else:
        shown = entries_of(book, part)
        design = design_of(book, part, shown)
        text, stock = as_text(design, part, book.language), stock_names(list(design.people))
    onward, written = _next_step(view), last_written_number(book)
    touched = [book.get(Entry, one) for one in done.changed + done.added] if done else []
    # After a small revision, the whole document would hide what changed.
    changed: list[Block] = (
        [entry_item(view, one, limit=view.glance * 3) for one in touched]
        if len(touched) <= _PAGE and undo and undo.task_id
        else []
    )
    title = say(f"plan.title.{part}", book=say.title_of(book.workspace))
    return say.card(
        title,
        *(
            changed
            or [
                Document(file_name=f"{say(f'plan.called.{part}')}.txt", text=text)
                if text
                else say.text("plan.none", part=say(f"plan.called.{part}"))
            ]
        ),
        *_what_changed(view, done),
        template_item(view, template_of(book)) if part == "brief" else None,
        say.note("plan.stock_names", names=say.listed(stock)) if stock and not written else None,
        say.note("plan.chapters_untouched") if undo and written else None,
        say.note("plan.at_opening", kind=say("kind.character" if part == "cast" else "kind.world"))
        if written and not undo and part != "brief"
        else None,
        _revision_form(view, part) if text else None,
        view.note_if_stock(shown),
        buttons=(
            onward,
            say.button("whole", f"/{part}") if changed else None,
            say.button("impact_of_plan", f"/impact C{undo.number}") if undo and written and part != "brief" else None,
            None if onward.command.startswith("/write") else say.button("write_now", "/write 1"),
            say.undo_button(undo),
        ),
        asks=not written,
    )


def _estimate(view: View) -> Text | None:
    volumes, length = stretches_of(view.book, Subkind.VOLUME), target_length(view.book, LATEST, "")
    if not volumes:
        return None
    chapters = volumes[-1].last
    values = {"volumes": len(volumes), "chapters": chapters, "length": view.length(length)}
    return view.say.note(
        "outline.estimate", **values, total=f"{chapters * length:,}", myriads=f"{chapters * length / 10_000:.4g}"
    )


def _plan_item(view: View, entry: Entry, *, in_full: bool) -> Item:
    """Show a plan's first line, and under it the rest, or only what it pays and ends on if it is in scenes."""
    language, (first, _, rest) = view.book.language, statement(view, entry).partition("\n")
    if in_full:
        rest = rest[:MAX_PLAN]
    elif lines_of(language, rest, "scene"):
        rest = "\n".join(shorten(line, view.glance) for line in lines_of(language, rest, "pays", "hook"))
    else:
        rest = rest[: view.glance * 3]
    return entry_item(view, entry).model_copy(
        update={"text": f"{entry.label} {shorten(first, view.glance * 5)}", "note": rest}
    )


def outline_card(view: View, number: int, done: PlanChanges | None = None, undo: Changeset | None = None) -> Card:
    """Show the outline from chapter `number`; with 0, the whole book's structure and the current chapters."""
    book, say, written = view.book, view.say, last_written_number(view.book)
    first = number or max(1, written)
    beats = beats_from(book, chapter_to_look_from(book, first).opens, _PAGE + 1)
    volume = [one.entry for one in stretches_of(book, Subkind.VOLUME) if one.first <= first <= one.last]
    whole = [] if number else list(filter(None, (None if written else part_of_plan(book, Subkind.ENDING), *volume)))
    if not beats and not whole:
        return say.card("", say.text("outline.none"), buttons=(_next_step(view),))
    later, unplanned = number_of(book, beats[_PAGE].chapter_id) if beats[_PAGE:] else 0, first_unplanned(book)
    can_go_on = not later and not is_past_the_end(book, unplanned)
    return say.card(
        say("outline.title", book=say.title_of(book.workspace)),
        None if number else _estimate(view),
        *(_plan_item(view, entry, in_full=bool(number) and entry is beats[0]) for entry in (*whole, *beats[:_PAGE])),
        *_what_changed(view, done),
        say.note("outline.hint"),
        view.note_if_stock((*whole, *beats[:_PAGE])),
        buttons=(
            view.write_next_button(),
            say.undo_button(undo),
            say.button("previous", f"/outline {max(1, first - _PAGE)}") if first > 1 else None,
            say.button("next", f"/outline {later}") if later else None,
            say.button("plan_on", f"/plan {unplanned}") if can_go_on else None,
            say.button("whole_outline", "/outline all"),
        ),
        asks=not written,
    )


def whole_outline_card(view: View, undo: Changeset | None = None) -> Card:
    say, text = view.say, outline_text(view.book)
    if not text:
        return outline_card(view, 0)
    return say.card(
        say("outline.title", book=say.title_of(view.book.workspace)),
        _estimate(view),
        Document(file_name=f"{say('plan.called.outline')}.txt", text=text),
        _revision_form(view, "outline"),
        buttons=(
            view.write_next_button(),
            say.undo_button(undo) or say.button("directions", "/directions"),
        ),
    )


def ended_card(view: View) -> Card:
    say = view.say
    return say.card(
        "",
        say.text("plan.ended", chapter=planned_end(view.book) or 0),
        buttons=(
            say.button("extend", "/extend"),
            say.button("directions", "/directions"),
            say.button("threads", "/threads"),
        ),
    )


def planned_card(view: View, task: Task) -> Card:
    arguments = PlanArguments.of(task)
    part = arguments.part
    made = view.book.first(select(Changeset).where(Changeset.task_id == task.id).order_by(Changeset.id.desc()))
    changes = {step.name: PlanChanges.of(step) for step in queue.steps_of(view.book, task)}
    own = changes.get(part, PlanChanges())
    own.kept = [entry_id for one in changes.values() for entry_id in one.kept]
    done, undo = (own, made) if arguments.revise or part == "volumes" else (None, None)
    if part == "volumes":
        return whole_outline_card(view, undo)
    if part == "outline":
        whole = arguments.whole or arguments.first == 1
        card = outline_card(view, 0 if whole else arguments.first, done, undo)
    else:
        card = part_card(view, part, done, undo)
    return card.ending_with(*_made_unasked(view, task, part))


def _made_unasked(view: View, task: Task, part: str) -> list[Text]:
    """Name the parts of the plan that were invented on the way to the one asked for."""
    reasons = view.book.all(select(Changeset.reason).where(Changeset.task_id == task.id))
    made = [one for one in ("brief", "world", "cast", "volumes") if one != part and f"plan_{one}" in reasons]
    names = view.say.listed([view.say(f"plan.unasked.{one}") for one in made])
    return [view.say.note("plan.also_made", parts=names)] if made else []


def invented_card(view: View, task: Task) -> Card:
    """Show in brief the plan that was made for an author who went straight to writing. The ending is a tap away."""
    book, say = view.book, view.say
    brief, cast = part_of_plan(book, Subkind.BRIEF), entries_of(book, "cast")
    lead = next((one for one in cast if one.entity_id), None)
    template = template_of(book) or (template_named(book.language, GENERAL) if form_of(book).key == NOVEL else None)

    def line(key: str, text: str, command: str) -> Item:
        told = say(f"invented.{key}", text=shorten(text, view.glance * 2))
        return Item(text=told, buttons=(say.button(f"see_{key}", command),))

    return say.card(
        say("invented.title", book=say.title_of(book.workspace)),
        line("premise", brief.text.partition("\n")[0], "/brief") if brief else None,
        line("lead", statement(view, lead), "/cast") if lead else None,
        template_item(view, template),
        line("ending", "", "/outline all") if part_of_plan(book, Subkind.ENDING) else None,
        say.note("invented.hint"),
        view.note_if_stock(filter(None, (brief, lead))),
    )


def directions_card(view: View, task: Task) -> Card:
    say, offered = view.say, queue.output_of(view.book, task, PROPOSE)
    numbered = list(enumerate(offered.directions, 1))
    return say.card(
        say("direction.title", chapter=offered.first),
        *(
            Item(
                text=f"{place}. {say('about', about=one.title, text=one.story)}",
                note=say("direction.threads", names=say.listed(one.threads)) if one.threads else "",
            )
            for place, one in numbered
        ),
        say.note("direction.hint"),
        view.rehearsal_note() if offered.rehearsal else None,
        buttons=(
            *(say.button("choose", f"/choose #{task.id} {place}", number=place) for place, _ in numbered),
            say.button("other_directions", f"/directions {Instructed.of(task).instruction}".strip()),
        ),
        asks=True,
    )
