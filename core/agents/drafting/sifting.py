"""Having a model find the sentences of a draft's prompt that give away a secret or a twist in other words.

Each text is read once for a set of secrets, so most chapters need no call. What was read from the manuscript is not
sifted, since its readers know it already.
"""

from typing import Annotated

from core.agents.calls import chapter_of, limits_of, plain_request
from core.book.forms import form_of
from core.book.history import changes_to
from core.book.scope import Book
from core.book.tables.entries import Entry, Kind, Subkind
from core.book.tables.manuscript import Chapter
from core.book.timeline import entries_in_order
from core.context.assemble import Prompt
from core.context.chapter_prompts import secret_lines
from core.context.items import entry_line
from core.llm.output_schema import OutputSchema, lenient
from core.memory.ledger import numbers_cited
from core.memory.outline import beats_of
from core.memory.recall import Labels
from core.memory.secrets import secrets_kept
from core.memory.spoilers import TWIST, Spoilers, may_tell_a_twist, statements_in
from core.tasks.step_context import StepContext
from core.text.strings import estimate_tokens

_ANSWER_TOKENS = 2000
_TOKENS_A_NUMBER, _TOKENS_A_HEADING = 4, 30


class Spoiler(OutputSchema):
    line: Annotated[int, lenient(0)] = 0
    secret: Annotated[str, lenient("")] = ""


class Sifting(OutputSchema):
    spoilers: list[Spoiler]


def sift(job: StepContext, prompt: Prompt) -> bool:
    """Sift what is new in a draft's prompt, and return whether the prompt must be built again."""
    if job.runtime.model.rehearsal:
        return False
    job = job.routed_as("review")
    limits = limits_of(job)
    with job.read() as book:
        chapter = chapter_of(book, job.task)
        secrets = secrets_kept(book, chapter)
        if not (entries := _unread(book, chapter, prompt, secrets)):
            return False
        labels, lines, records = Labels(book, entries), list[tuple[Entry, str]](), []
        for entry in entries:
            numbered = list(enumerate(statements_in(entry.text), len(lines) + 1))
            lines += [(entry, text) for _, text in numbered]
            heading = entry_line(book.locale, entry, labels, "…")
            records.append({"heading": heading, "is_free": may_tell_a_twist(entry), "lines": numbered})
        size = sum(estimate_tokens(text) + _TOKENS_A_NUMBER for _, text in lines) + _TOKENS_A_HEADING * len(entries)
        values = {"records": records, "secrets": secret_lines(book, chapter)}
        request = plain_request(book, limits, "sift", _ANSWER_TOKENS, besides=size, **values)
    found = {}
    for one in job.ask(request, Sifting).spoilers:
        if 1 <= one.line <= len(lines):
            entry, text = lines[one.line - 1]
            # If it names no secret, the one that is kept longest is the safe guess.
            unnamed = TWIST if may_tell_a_twist(entry) else secrets[-1].id
            found[text] = next((kept.id for kept in secrets if kept.number in numbers_cited(one.secret)), unnamed)
    with job.write() as book:
        Spoilers(book, secrets).record(entries, found)
    return bool(found)


def _unread(book: Book, chapter: Chapter, prompt: Prompt, secrets: list[Entry]) -> list[Entry]:
    shown = [one["entry"] for one in prompt.manifest["used"] if "entry" in one and one["section"] != "reveals"]
    entries = entries_in_order(book, dict.fromkeys(shown))
    if secrets:
        beats = beats_of(book, chapter)
        entries = [one for one in entries if _may_tell_a_secret(one)]
        entries += [beats] if beats and not _was_planned_round(book, beats, secrets) else []
    else:
        entries = [] if form_of(book).points else list(filter(may_tell_a_twist, entries))
    spoilers = Spoilers(book, secrets)
    return [one for one in entries if not spoilers.has_read(one)]


def _may_tell_a_secret(entry: Entry) -> bool:
    is_read = entry.version_id or entry.kind == Kind.SUMMARY or entry.subkind == Subkind.SOURCE
    return bool(entry.vouched if is_read else entry.kind != Kind.PREFERENCE or not entry.subkind)


def _was_planned_round(book: Book, beats: Entry, secrets: list[Entry]) -> bool:
    """Whether the planner made this plan, and was told all of these secrets."""
    told = [changeset.id for secret in secrets for changeset, _ in changes_to(book, secret)]
    made = [changeset.id for changeset, _ in changes_to(book, beats)]
    return not beats.vouched and min(made, default=0) > max(told, default=0)
