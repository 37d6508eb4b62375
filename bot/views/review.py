"""Review findings, each with its quotation and the memory that it contradicts."""

from collections.abc import Iterable

from bot.cards import Block, Card, Item, Text
from bot.views.entries import statement
from bot.views.view import View
from core.agents.findings import Finding
from core.agents.payloads import GeneratedOutput
from core.agents.review.checks import rule_breaches
from core.agents.review.reports import Report, report_of
from core.agents.review.waivers import unwaived
from core.agents.sourcing import unverified_in
from core.book.chapters import number_of
from core.book.tables.manuscript import Chapter, Version
from core.db.base import Json
from core.memory.ledger import entry_cited
from core.tasks import queue
from core.tasks.tables import Step, Task
from core.text.strings import shorten


def finding_item(view: View, task: Task, report: Report, number: int) -> Item:
    say, finding = view.say, report.numbered[number]
    is_open = number <= len(report.open)
    level = "serious" if finding.serious else "rule" if finding.kind == "rule" else "advice"
    level = level if is_open else "mended" if report.reviewed else "patched"
    told = "\n".join([finding.problem, finding.fix] if is_open else [finding.problem]).strip()
    quoted = (
        say("conflict.quotation", quotation=shorten(finding.quotation, view.glance * 2)) if finding.quotation else ""
    )
    quoted = "" if finding.kind == "secret" and not is_open else quoted
    if not finding.placed:
        misquoted = shorten(finding.misquotation, view.glance * 2)
        quoted = say("finding.misquoted", quotation=misquoted) if misquoted else say("finding.unquoted")
    return Item(
        text=say(f"finding.{level}", number=number, problem=told),
        note="\n".join(filter(None, (quoted, evidence_line(view, finding)))),
        buttons=(say.button("waive", f"/waive #{task.id} F{number}"),),
    )


def evidence_line(view: View, finding: Finding) -> str:
    entry = entry_cited(view.book, finding.memory)
    if entry is None:
        return ""
    if entry.secret_until_id:  # a chapter's card is no place to spell it out
        return view.say("finding.against_secret", entry=entry.label)
    against = view.say("finding.against", entry=entry.label, text=shorten(statement(view, entry), view.glance))
    place = {"chapter": number_of(view.book, entry.chapter_id), "quotation": shorten(entry.quotation, view.glance)}
    return view.say("finding.source", against=against, **place) if entry.quotation and entry.version_id else against


def standing_numbers(view: View, report: Report) -> list[int]:
    """Return the numbers of the findings that nobody has waived."""
    standing = unwaived(view.book, report.numbered.values())
    return [number for number, finding in report.numbered.items() if finding in standing]


def findings_in_brief(view: View, task: Task, report: Report, room: int = 3) -> list[Block]:
    """List every error and broken rule, and as many other findings as there is room for."""
    numbers = standing_numbers(view, report)
    still = [number for number in numbers if number <= len(report.open)]
    pressing = [number for number in still if report.numbered[number].serious or report.numbered[number].kind == "rule"]
    mended = [number for number in numbers if number not in still and report.numbered[number].serious]
    shown = list(dict.fromkeys([*pressing, *mended, *still]))[: max(len(pressing), room)]
    more = (
        [view.say.note("finding.more", count=len(numbers) - len(shown), task=task.id)] if numbers[len(shown) :] else []
    )
    return [*(finding_item(view, task, report, number) for number in sorted(shown)), *more]


def review_failure(steps: Iterable[Step]) -> Json | None:
    return next((step.problem for step in steps if step.name in ("review", "repair") and step.problem), None)


def reviewed_card(view: View, task: Task, page_number: int = 1) -> Card | None:
    book, say, report = view.book, view.say, report_of(view.book, task)
    if report is None:
        return None
    version, steps = book.get(Version, report.version_id), queue.steps_of(book, task)
    chapter, numbers = number_of(book, version.chapter_id), standing_numbers(view, report)
    page = view.page(numbers, page_number, f"/review #{task.id}", size=5)
    failed = None if report.reviewed else review_failure(steps)
    mendable = any(number <= len(report.open) and report.numbered[number].cited for number in numbers)
    mendable &= not book.get(Chapter, version.chapter_id).published
    return say.card(
        say("review.title", chapter=chapter, version=version.number),
        Text(text=say("review.code_only", why=say.problem(failed))) if failed else None,
        *(finding_item(view, task, report, number) for number in page.items),
        *unverified_figures(view, version),
        page.position if numbers or not report.reviewed else say.text("review.nothing"),
        view.rehearsal_note() if any(GeneratedOutput.of(step).rehearsal for step in steps) else None,
        buttons=(
            say.button("repair", f"/repair #{task.id}", "primary") if mendable else view.write_next_button(),
            *page.buttons,
            say.button("read", f"/read {chapter}v{version.number}", chapter=chapter),
        ),
        tone="warning" if report.holds_chapter(book) else "info",
    )


def unverified_figures(view: View, version: Version) -> list[Text]:
    """List a text's figures that have no source as the book now stands, whether or not the text marks them."""
    say = view.say
    if not (figures := list(dict.fromkeys(one.figure.text for one in unverified_in(view.book, version.text)))):
        return []
    listed, chapter = shorten(say("figures.separator").join(figures), 400), number_of(view.book, version.chapter_id)
    return [
        say.text("figures.unverified", chapter=chapter, count=len(figures), figures=listed),
        say.note("figures.hint"),
    ]


def broken_rules(view: View, version: Version) -> list[Text]:
    """Report the rules broken by a model's text that gets no review. A person's own text is not checked."""
    if version.origin in ("person", "import"):
        return []
    found = unwaived(view.book, rule_breaches(view.book, view.book.get(Chapter, version.chapter_id), version.text))
    chapter = number_of(view.book, version.chapter_id)
    breaches = [view.say.text("finding.unreviewed_breach", chapter=chapter, problem=one.problem) for one in found]
    return [*breaches, *unverified_figures(view, version)]
