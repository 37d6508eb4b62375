"""The task in which a model, with tools, reads the book and decides what a person's plain words ask for.

It changes nothing itself. What it makes of the message goes back through the inbox as the sender's, to meet the same
rights check as a typed command.
"""

from dataclasses import replace

from bot import chat_history
from bot.agent.references import AuthorsWords, numbered_lines
from bot.agent.toolbox import Toolbox, tools_in
from bot.agent.transcription import transcript_of
from bot.commands.table import TOPICS
from bot.inbound import InboundMessage, Inference
from bot.locales import PHRASES, Translator
from bot.views.help import as_typed_here
from core.agents.calls import limits_of, request_for
from core.agents.tool_loop import run_tools
from core.book.chapters import chapter_to_look_from, last_written_number
from core.book.history import latest_changesets
from core.book.scope import Book
from core.book.stock import AFRESH
from core.book.tables.audience import Audience
from core.context.assemble import assemble
from core.context.chapter_prompts import Limits
from core.context.gather import gather
from core.context.guidance import within
from core.db.database import Transaction
from core.llm.interface import Request, tokens_in
from core.memory.guidance.files import USER, budget_of
from core.memory.guidance.personal import personal_note
from core.memory.outline import planned_between
from core.tasks.billing.tables import TRANSCRIPTION
from core.tasks.kinds import Outcome, StepKind, TaskKind
from core.tasks.messages.inbox import hand_in
from core.tasks.messages.tables import ChatLine, InboxStatus
from core.tasks.payloads import Arguments, NoOutput
from core.tasks.step_context import StepContext
from core.tasks.tables import QueueName, Task
from core.text.strings import estimate_tokens, shorten

_MOST_ROUNDS = 6
_ANSWER_TOKENS, _HISTORY_TOKENS, _MOST_LINES = 1200, 1600, 40
# Of a quoted message or a file, the model is shown this many characters. A reference stands for all of it.
MOST_SHOWN = 4000


class TalkArguments(Arguments):
    incoming: InboundMessage
    # The message's id in the chat's history.
    line: int
    # Lines that describe the book and the work under way.
    state: list[str]
    interviewing: bool
    private: bool = False
    sees_secrets: bool = False
    # The text of a file that came with the message, and the inbox item that the file is kept under.
    file: str = ""
    uploads: int | None = None

    @property
    def words(self) -> AuthorsWords:
        return AuthorsWords(self.incoming.text, self.incoming.quoted_text, self.file)


def understand(job: StepContext) -> Outcome[NoOutput]:
    arguments, limits = TalkArguments.of(job.task), limits_of(job)
    incoming, audience = arguments.incoming, Audience.FULL if arguments.sees_secrets else Audience.READER
    with job.whole_book(job.runtime.database.read) as (tx, book):
        own = personal_note(tx, job.task.person_id or 0) if arguments.private else ""
        request = _request(book.visible_to(audience), job.task, arguments, own, limits)
    toolbox = Toolbox(job, incoming, arguments.words, audience)
    room = limits.budget(_ANSWER_TOKENS, besides=tokens_in(request.messages), share=2)
    made = run_tools(job, request, toolbox.call, most_rounds=_MOST_ROUNDS, room=room)
    known = {"rehearsal": job.runtime.model.rehearsal, "audience": audience, "uploads": arguments.uploads}
    inference = (Inference(reply=made) if isinstance(made, str) else made).model_copy(update=known)
    understood = incoming.model_copy(update={"inference": inference, "workspace": job.task.workspace_id})

    def submit_to_inbox(tx: Transaction) -> None:
        hand_in(tx, incoming.chat_key, understood_key(job.task.id), understood.model_dump())

    return Outcome(then=submit_to_inbox)


def transcribe(job: StepContext) -> Outcome[NoOutput]:
    """Put a voice message back into the inbox with its transcript, where it is then the sender's plain words."""
    arguments = TalkArguments.of(job.task)
    incoming, key = arguments.incoming, f"transcribed:{job.task.id}"
    text = transcript_of(job, arguments.uploads, incoming.attachments[0].seconds)
    heard = incoming.model_dump() | {"text": text, "attachments": (), "workspace": job.task.workspace_id}
    # Only its words can show that a quoted link stands for a file, which the channel must then fetch.
    status = InboxStatus.RECEIVED if incoming.quoted_text else InboxStatus.READY
    return Outcome(then=lambda tx: hand_in(tx, incoming.chat_key, key, heard, status))


def _lay_out(_: Book, task: Task) -> list[str]:
    incoming = TalkArguments.of(task).incoming
    return [TRANSCRIPTION if incoming.spoken and not incoming.text else "understand"]


def understood_key(task_id: int) -> str:
    return f"understood:{task_id}"


def _request(book: Book, task: Task, arguments: TalkArguments, own: str, limits: Limits) -> Request:
    incoming, language, number = arguments.incoming, book.language, last_written_number(book) + 1
    chapter = chapter_to_look_from(book, number)
    lines = chat_history.lines_before(book, incoming.chat_key, arguments.line, _MOST_LINES)
    beats = planned_between(book, number, number + 2)
    lines = chat_history.since_yesterday(book, lines)
    if afresh := book.first(latest_changesets(AFRESH)):  # the cards before it show stock text
        lines = [line for line in lines if line.person_id or line.created_at >= afresh.created_at]
    values = {
        "commands": _command_names(Translator.about(book.workspace, language)),
        "has_book": bool(book.workspace.last_changeset_number),
        "beats": [
            f"- [{entry.label}] {PHRASES.say(book.locale, 'chapter', chapter=at)} {shorten(entry.text, 200)}"
            for at, entry in beats.items()
        ],
        "state": arguments.state,
        "interviewing": arguments.interviewing,
        "about_sender": within(own, budget_of(USER, language), language),
        "history": _history(book, lines, task.person_id),
        "quoted": numbered_lines(incoming.quoted_text[:MOST_SHOWN]),
        "file": numbered_lines(arguments.file[:MOST_SHOWN]),
        "message": numbered_lines(incoming.text),
    }
    budget = limits.budget(_ANSWER_TOKENS, besides=estimate_tokens(str(values)), share=0.25)
    prompt = assemble(book, "talk", gather(book, chapter, incoming.text, manuscript=False), budget, **values)
    request = request_for(book, "talk", prompt, limits.answer_tokens(_ANSWER_TOKENS), 0.4)
    return replace(request, tools=tools_in(book.locale))


def _command_names(say: Translator) -> list[str]:
    """Return a line of names for each topic. The model looks up the help of one that it needs."""
    return [
        " ".join([f"- {say(f'topic.{topic}')}:", *(as_typed_here(say, one.key, f"/{one.name}", 30) for one in listed)])
        for topic, commands in TOPICS.items()
        if (listed := [one for one in commands if one.listed])
    ]


def _history(book: Book, lines: list[ChatLine], sender_id: int | None) -> list[str]:
    """Return the chat's lines, oldest first. The last card has its buttons, since the message may answer it."""
    told, room = list[str](), _HISTORY_TOKENS
    last_card = next((line for line in lines if line.buttons), None)
    for index, line in enumerate(lines):
        who = "bot" if line.person_id is None else "sender" if line.person_id == sender_id else "other"
        buttons = [f"[{one['label']} → {shorten(one['command'], 60)}]" for one in line.buttons if line is last_card]
        text = " ".join([shorten(line.text, 1000 if index < 2 or line is last_card else 150), *buttons])
        told.append(PHRASES.say(book.language, f"talk.line.{who}", text=text))
        if (room := room - estimate_tokens(text)) < 0:
            break
    return told[::-1]


TALK = TaskKind(
    chat_history.TALK_KIND,
    QueueName.SHORT,
    TalkArguments,
    steps=(StepKind(TRANSCRIPTION, transcribe, NoOutput), StepKind("understand", understand, NoOutput)),
    lay_out=_lay_out,
    shows_progress=False,
)
