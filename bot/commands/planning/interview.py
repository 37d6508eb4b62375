"""Starting and answering the interview."""

import re

from bot.actions import Call, Confirmation, Plan, mutation, query
from bot.cards import Card
from bot.commands.books.workspaces import keep_idea
from bot.commands.command import Request
from bot.context import ReadContext, Refusal, Usage, WriteContext
from bot.parsing import plain, rest_after
from bot.views.interview import LETTERS, round_card
from bot.views.planning import part_card
from bot.views.templates import with_template
from core.agents.planning import interview as interviewing
from core.agents.planning.interview import INTERVIEW, InterviewArguments, Round
from core.book.tables.entries import Subkind
from core.memory.guidance.genres import choose_template
from core.memory.outline import part_of_plan
from core.tasks import queue
from core.tasks.tables import UNFINISHED
from core.text.strings import language_of

_ROUND = re.compile(r"#(\d{1,12})\s*")
_CHOICE = re.compile(r"(?:我?选 ?)?(?:([1-9]) ?)?([a-c?])(?![a-z])[\s,;、]*")
_NUMBERED_CHOICE = re.compile(r"(?<![\da-z])([1-9])[ .]?([a-c])(?![a-z\d])(?! [a-z])")
_NUMBERED = re.compile(r"([1-9])(?:[.、:]\s*(?!\d)|\s+(?![章卷万]|chapters))")


def parse_interview(request: Request) -> Call:
    return describe(request.text) if request.text else begin()


@mutation("interview.begin", confirmation=Confirmation.NONE)
def begin(ctx: ReadContext) -> Call:
    """Show the interview's open questions, or start the interview."""
    return describe("")


@mutation("interview.describe", confirmation=Confirmation.OWN_WORDS)
def describe(ctx: ReadContext, idea: str) -> Plan | Card | Call:
    """Add to the book's idea and start the interview. While a round is open, the words answer it."""
    book, say = ctx.book, ctx.say
    if not interviewing.is_undefined(book):
        return part_card(ctx.view, "brief")
    if interviewing.open_round(book):
        return parse_answer(Request(idea))
    earlier, last = part_of_plan(book, Subkind.IDEA), interviewing.latest_turn(book)
    if not (idea or earlier or book.workspace.title):
        raise Refusal(say.card("", say.text("write.no_idea"), tone="warning"))
    card = say.card("", say.text("interview.thinking"))
    if gone_ahead := queue.unfinished_book_work(book):
        card = say.card("", say.text("interview.gone_ahead"), buttons=(say.button("tasks", "/tasks"),))
    starts = not (gone_ahead or (last and last.status in UNFINISHED))

    def apply(ctx: WriteContext) -> Card:
        if idea:
            book.workspace.language = book.language if earlier else language_of(idea) or book.language
            keep_idea(ctx, "\n".join([earlier.text, idea]) if earlier else idea)
        chosen = None if gone_ahead else choose_template(book, ctx.actor)
        if starts:
            ctx.submit(INTERVIEW, InterviewArguments(round=InterviewArguments.of(last).round if last else 1))
        return with_template(ctx.view, card, chosen)

    return Plan(apply) if idea or starts else card


def parse_answer(request: Request) -> Call:
    named = _ROUND.match(plain(request.text))
    text, round_id = (request.text[named.end() :], int(named[1])) if named else (request.text, None)
    return answer(text, round_id) if text else show_round(round_id)


@query("interview.show")
def show_round(ctx: ReadContext, round_id: int | None = None) -> Card:
    """Show the interview's open questions."""
    return round_card(ctx.view, _open_round(ctx, round_id, ""))


@mutation("interview.answer", confirmation=Confirmation.OWN_WORDS)
def answer(ctx: ReadContext, text: str, round_id: int | None = None) -> Plan:
    """Answer the interview's open questions, with choices such as 1A or in free words."""
    current = _open_round(ctx, round_id, text)
    answers = _answers_in(ctx, current, text)

    def apply(ctx: WriteContext) -> Card:
        with ctx.changing("answer") as changes:
            for index, said in answers.items():
                interviewing.record_answer(changes, current, index, said)
        chosen = choose_template(ctx.book, ctx.actor)
        answered = interviewing.round_of(ctx.book, current.task) or current
        finished = None in answers or not answered.unanswered
        if finished:
            ctx.submit(INTERVIEW, InterviewArguments(round=current.number + 1))
        ctx.in_place = True
        return with_template(ctx.view, round_card(ctx.view, answered, finished=finished), chosen)

    return Plan(apply)


def _open_round(ctx: ReadContext, round_id: int | None, text: str) -> Round:
    current = interviewing.open_round(ctx.book)
    if current is None or round_id not in (None, current.task.id):
        raise Refusal(_too_late(ctx, current, text if round_id is None else ""))
    return current


def _too_late(ctx: ReadContext, current: Round | None, text: str) -> Card:
    say = ctx.say
    if current:
        card = round_card(ctx.view, current)
        return card.opening_with(say.text("interview.round_over"))
    keep = say.button("keep_it", f"/remember {text}") if len(text) > 5 else None
    return say.card(
        "", say.text("interview.nothing_open"), buttons=(keep, say.button("go_on", "/resume")), tone="warning"
    )


def _answers_in(ctx: ReadContext, current: Round, text: str) -> dict[int | None, str]:
    """Return the answers by question: 1A and 2C anywhere, B for the first open question, or 2 and some words.

    Anything else answers the whole round, under the key None.
    """
    questions, folded = current.asked.questions, plain(text)
    answers: dict[int | None, str] = {}
    only_choices = not _CHOICE.sub("", folded).strip()
    choices = list((_CHOICE if only_choices else _NUMBERED_CHOICE).finditer(folded))
    for choice in choices:
        index = int(choice[1]) - 1 if choice[1] else next((one for one in current.unanswered if one not in answers), -1)
        options = (
            dict(zip(LETTERS.lower(), questions[index].options, strict=False)) if 0 <= index < len(questions) else None
        )
        if options is not None and choice[2] in (*options, "?"):
            answers[index] = options.get(choice[2]) or ctx.say("interview.left_to_me")
        elif only_choices:
            raise Usage
    if answers:
        return answers if only_choices else answers | {None: text}
    if (numbered := _NUMBERED.match(folded)) and int(numbered[1]) <= len(questions) and "\n" not in text:
        return {int(numbered[1]) - 1: rest_after(text, numbered.end())}
    return {None: text}
