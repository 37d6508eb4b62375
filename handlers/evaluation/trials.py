"""A trial for each role. Each scores what the product made of the model's answers, and never their wording."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path

from sqlalchemy import select

from bot import chat_history, chats
from bot.agent.intent import ask_a_model
from bot.agent.task import TALK, understood_key
from bot.command_text import parsed
from bot.context import WriteContext
from bot.inbound import InboundMessage, Inference
from bot.task_kinds import KINDS
from core.agents.chapter import CHAPTER
from core.agents.drafting.length import TOLERANCE
from core.agents.payloads import ChapterArguments, Drafted, Reviewed
from core.agents.review.checks import checked_by_code
from core.agents.review.task import REVIEW, ReviewArguments
from core.book.chapters import add_candidate, chapter_numbered
from core.book.directory import OPERATOR
from core.book.scope import Book
from core.book.tables.entries import LATEST, Entry, Kind, Status, Subkind
from core.book.tables.workspaces import Role
from core.memory.entities import find_entity
from core.memory.outline import planned_between
from core.memory.plan_lines import lines_of
from core.memory.preferences import target_length
from core.memory.recall import Labels
from core.memory.sheets.lines import Sheets, is_death
from core.tasks.messages.tables import InboxItem
from core.text.catalog import Catalog
from core.text.strings import fold, language_of, length_of, shorten
from handlers.evaluation.sandbox import Sandbox
from handlers.evaluation.scores import Score
from handlers.evaluation.story import PlainRequest, WrittenChapter, matches

WORDS = Catalog(Path(__file__).with_name("locales"))

Checks = Iterator[tuple[str, object]]

_POINTER = re.compile(r"¶(\d+)(?:-(\d+))?")


def _say(box: Sandbox, key: str, **values: object) -> str:
    return WORDS.say(box.settings.language, f"check.{key}", **values)


def extraction(box: Sandbox) -> list[Score]:
    """Read each chapter into a memory that has the ones before it."""
    facts, sheets = list[tuple[str, object]](), list[tuple[str, object]]()
    for number, written in enumerate(box.story.chapters, 1):
        box.new_book(unread=number)
        ran = box.run_steps(CHAPTER, ChapterArguments(), number + 1, "catch_up")
        with box.book() as (_, book):
            lines = _remembered_from(book, number)
            facts += [(name, any(matches(line, wanted) for line in lines)) for name, wanted in written.facts.items()]
            sheets += [(words, held and not ran.problem) for words, held in _sheet_checks(box, book, number, written)]
    return [Score.of("facts", facts), Score.of("sheets", sheets)]


def _remembered_from(book: Book, number: int) -> list[str]:
    """Return the entries whose quotations were found in a chapter, each with those that it is about."""
    read = select(Entry).where(Entry.chapter_id == chapter_numbered(book, number).id, Entry.status == Status.ACTIVE)
    entries = book.all(read.where(Entry.kind != Kind.SUMMARY))
    labels = Labels(book, entries)
    return [f"{labels.subject(one)} {labels.other(one)} {one.attribute} {one.text}" for one in entries]


def _sheet_checks(box: Sandbox, book: Book, number: int, written: WrittenChapter) -> Checks:
    sheets = Sheets(book, LATEST)

    def lines_about(name: str) -> list[Entry]:
        return sheets.entries_of([found.id] if (found := find_entity(book, name)) else [])

    for subkind, figure in ((Subkind.AMOUNT, written.money), (Subkind.DEBT, written.debt)):
        if figure is not None:
            balances = [sheets.balance(line) for line in lines_about(box.story.lead) if line.subkind == subkind]
            is_right = any(figure in balance.sums.values() for balance in balances)
            yield _say(box, subkind, chapter=number, figure=figure), is_right
    if written.alive:
        yield _say(box, "alive", name=written.alive), not any(map(is_death, lines_about(written.alive)))


def review(box: Sandbox) -> list[Score]:
    """Review a sound draft and the faulty ones. Only a finding that would send a chapter back counts."""
    story, number = box.story.next, len(box.story.chapters) + 1
    errors, alarms, flagged = list[tuple[str, object]](), list[tuple[str, object]](), set[int]()
    for draft, text in enumerate(story.drafts):
        box.new_book()
        with box.book() as (_, book):
            version = add_candidate(book, chapter_numbered(book, number), title=story.title, text=text, origin="draft")
        ran = box.run_steps(REVIEW, ReviewArguments(version=version.id), number, "review")
        serious = [one for one in Reviewed.of(ran.step).findings if one.serious]
        placed = {one.paragraph: one for one in serious if one.placed}
        planted = {at: error for at, one in enumerate(story.paragraphs) if (error := one.error_in(draft))}
        errors += [(error.name, at in placed) for at, error in planted.items()]
        alarms += [(shorten(one.problem, 40), at in planted) for at, one in placed.items()]
        alarms += [(shorten(one.problem, 40), False) for one in serious if not one.placed]
        flagged |= set(range(len(story.paragraphs)) if ran.problem else placed)
    decoys = [(one.decoy, at not in flagged) for at, one in enumerate(story.paragraphs) if one.decoy]
    return [Score.of("errors", errors), Score.of("decoys", decoys), Score.of("alarms", alarms)]


def conversation(box: Sandbox) -> list[Score]:
    """Put requests in plain words to the agent. The commands that it picks are not run."""
    return [Score.of("tools", [(one.name, _meets(_understood(box, one.message), one)) for one in box.story.requests])]


def _understood(box: Sandbox, message: str) -> Inference:
    box.new_book()
    platform, app, user = OPERATOR
    with box.book() as (tx, book):
        incoming = InboundMessage(
            kind="message",
            platform=platform,
            app=app,
            dedupe_key="",
            chat=book.id,
            is_group=False,
            sender=user,
            text=message,
        )
        chats.open_in(tx, incoming, book.workspace, box.settings)
        chat, person = chats.chat_for(tx, incoming, box.settings), chats.speaker(tx, incoming)
        line = chat_history.record_said(book, chat.key, person.id, message)
        ask_a_model(WriteContext(tx, box.settings, incoming, chat, person, book, Role.OWNER, 0, KINDS), line.id)
    ran = box.run_submitted(TALK)
    with box.database.read() as tx:
        payload = tx.scalar(select(InboxItem.payload).where(InboxItem.dedupe_key == understood_key(ran.task.id)))
    return Inference.model_validate(payload["inference"]) if payload else Inference()


def _meets(inference: Inference, request: PlainRequest) -> bool:
    def is_right(text: str) -> bool:
        command, call = parsed(text) or (None, None)
        pointed = _POINTER.search(text) if request.paragraph else None
        if pointed and request.paragraph not in range(int(pointed[1]), int(pointed[2] or pointed[1]) + 1):
            return False
        return bool(command and call and command.name in request.commands and matches(text, request.having))

    return any(map(is_right, inference.commands)) or bool(request.reply and matches(inference.reply, [request.reply]))


def planning(box: Sandbox) -> list[Score]:
    """Plan the next two chapters."""
    first, language = len(box.story.chapters) + 1, box.settings.language
    box.new_book(planned=False)
    box.run_steps(CHAPTER, ChapterArguments(), first, "plan")
    with box.book() as (_, book):
        plans = {number: entry.text for number, entry in planned_between(book, first, first + 1).items()}
    whole = "\n".join(plans.values())
    checks: list[tuple[str, object]] = [
        (_say(box, "scenes", chapter=number), lines_of(language, plans.get(number, ""), "scene", "key_scene"))
        for number in (first, first + 1)
    ]
    follows = language_of(whole) == language and fold(box.story.lead) in fold(whole)
    return [Score.of("plan", [*checks, (_say(box, "follows"), follows)])]


def drafting(box: Sandbox) -> list[Score]:
    """Draft the next chapter, with the further calls that bring a draft to its length."""
    story, number = box.story.next, len(box.story.chapters) + 1
    box.new_book()
    ran = box.run_steps(CHAPTER, ChapterArguments(instruction=story.instruction), number, "load_context", "draft")
    text = "" if ran.problem else Drafted.of(ran.step).text
    with box.book() as (_, book):
        chapter = chapter_numbered(book, number)
        asked, length = target_length(book, chapter.opens, story.instruction), length_of(text, book.language)
        is_clean = text and not any(
            one.serious for one in checked_by_code(book, chapter, story.title, text, rehearsal=False)
        )
    told = [(_say(box, "mention", name=name), matches(text, [pattern])) for name, pattern in story.mentions.items()]
    is_near = abs(length - asked) <= asked * TOLERANCE * 2
    return [
        Score.of("prose", [(_say(box, "clean"), is_clean), *told]),
        Score.of("length", [(_say(box, "length", asked=asked, length=length), is_near)]),
    ]


def json_format(box: Sandbox) -> Score:
    """Score the trials so far on whether their JSON could be used without asking again."""
    roles = {"catch_up": "extraction", "review": "review", "plan": "planning"}
    return Score.of(
        "format",
        [
            (_say(box, f"json.{role}"), not ran.problem and sum(call.outcome == "ok" for call in ran.calls) <= 1)
            for ran in box.runs
            if (role := roles.get(ran.step.name))
        ],
    )


TRIALS: dict[str, Callable[[Sandbox], list[Score]]] = {
    "extraction": extraction,
    "review": review,
    "conversation": conversation,
    "planning": planning,
    "drafting": drafting,
}
