"""The checks that every text passes before a model may add it to a book.

`Gate.admit` uses what code can know. The reviewer is then asked whether the text is story: a chapter's review does
that itself, and any other text goes through `screen`.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from config.forms import Exposition, form_named
from config.forms.script import Grammar
from core.agents.calls import limits_of, plain_request
from core.book.forms import form_of
from core.book.scripts import grammar_of
from core.llm.interface import Request
from core.llm.output_schema import OutputSchema
from core.memory.entities import cast_names, folded_name, occurrences
from core.tasks.step_context import StepContext
from core.text.cleanup import unwrapped, with_plain_subheadings
from core.text.errors import UserError
from core.text.lint.catalogue import rules_for
from core.text.lint.measures import looping
from core.text.lint.non_story import LONGEST_MESSAGE, declines, is_message, names_a_language
from core.text.lint.page import Page
from core.text.script import Script, respelt
from core.text.strings import estimate_tokens, fold, language_of, length_of, paragraphs_of, shorten

_SHORTEST_CHAPTER = {"zh": 50, "en": 30}
# A short line said twice running may be meant.
_SHORTEST_REPEAT = {"zh": 20, "en": 10}
_MOST_PARAGRAPHS_REPEATED = 8
_RULE = re.compile(r"[-—_*=＊\s]{3,}")
_SCREEN_TOKENS = 300


class Admitted(NamedTuple):
    text: str
    # Notes to the author and repeats, which the text no longer has.
    removed: list[str]


@dataclass(frozen=True)
class Gate:
    language: str
    cast: Sequence[str] = ()
    # What the model was asked.
    prompt: str = ""
    # The rehearsal model repeats its stock sentences, and says what it is.
    rehearsal: bool = False
    exposition: Exposition | None = None
    # The form's, if it is a script.
    grammar: Grammar | None = None

    def unwrapped(self, answer: str, title: str = "") -> str:
        answer = respelt(answer, self.grammar) if self.grammar else answer
        return unwrapped(with_plain_subheadings(answer) if self.exposition else answer, title)

    def is_message(self, text: str, other_signs: int = 0) -> bool:
        return is_message(self._as_prose(text), other_signs=other_signs, explains=bool(self.exposition))

    def admit(self, answer: str, title: str = "") -> Admitted:
        """Return the story in an answer. Raises `UserError` if it is a message, a loop or anything but prose."""
        text = self.unwrapped(answer, title)
        if self.rehearsal:
            return Admitted(text, [])
        if text.startswith(('{"', "<!", "<html")) or self._recites(answer if self.exposition else text):
            raise _not_story("draft_not_prose", text)
        if looping(Page(self._as_prose(text), self.language)):
            raise _message(text) if is_message(text) else _not_story("draft_loops", text)
        story, notes = _without_notes(paragraphs_of(text), self.is_message)
        if notes and not story:
            raise _message(text)
        story, repeats = self._without_repeats(story)
        text = "\n\n".join(story)
        written_in = language_of(text) or self.language
        if written_in != self.language and not names_a_language(self.prompt, written_in):
            raise _not_story("draft_wrong_language", text)
        return Admitted(text, [*notes, *repeats])

    def admit_chapter(self, answer: str, asked: int, title: str = "") -> Admitted:
        """Like `admit`, for a whole chapter. One that is far too short and has none of the cast is a message."""
        admitted = self.admit(answer, title)
        length, folded = length_of(admitted.text, self.language), fold(admitted.text)
        is_brief = length * 2 < min(asked, LONGEST_MESSAGE[self.language])
        has_cast = not self.cast or any(occurrences(folded_name(name), folded) for name in self.cast)
        if length < _SHORTEST_CHAPTER[self.language] or (is_brief and not has_cast):
            raise _message(answer)
        if length * 2 < asked and self.is_message(admitted.text, other_signs=1):
            raise _message(answer)
        return admitted

    def admit_patch(self, answer: str, replaced: str) -> str:
        """Like `admit`, for the new text of one paragraph, which may keep the language or the manner of the old."""
        if self.is_message(replaced) or _RULE.fullmatch(answer):
            return answer
        return replace(self, language=language_of(replaced) or self.language).admit(answer).text

    def debris_in(self, text: str) -> set[str]:
        """Return the ids of the prose checker's rules for what only a model leaves behind, that match the text."""
        page = Page(self._as_prose(text), self.language)
        rules = [
            rule for rule in rules_for(page.language) if not (self.exposition and rule.id in self.exposition.allows)
        ]
        return {rule.id for rule in rules if rule.group == "A" and rule.weight and rule.matches(page)}

    def _as_prose(self, text: str) -> str:
        return Script(text, self.grammar, self.language).as_prose() if self.grammar else text

    def _recites(self, text: str) -> bool:
        """Whether the text repeats the prompt's headings, notes or instructions. One such line may be chance."""
        # The lines of the author's notes are indented, and an explanation may copy a list from them.
        lines = self.prompt.splitlines() if self.exposition else paragraphs_of(self.prompt)
        markup = {line for line in lines if line.startswith(("## ", "- "))}
        return len(markup.intersection(paragraphs_of(text))) > 1

    def _without_repeats(self, paragraphs: list[str]) -> tuple[list[str], list[str]]:
        """Drop paragraphs that say the ones just before them again, word for word."""
        kept: list[str] = []
        repeats = []
        for paragraph in paragraphs:
            kept.append(paragraph)
            for size in range(1, _MOST_PARAGRAPHS_REPEATED + 1):
                block = kept[-size:]
                if block == kept[-2 * size : -size] and (
                    max(length_of(one, self.language) for one in block) >= _SHORTEST_REPEAT[self.language]
                ):
                    repeats.append("\n".join(block))
                    del kept[-size:]
                    break
        return kept, repeats


def _without_notes(paragraphs: list[str], is_message: Callable[..., bool]) -> tuple[list[str], list[str]]:
    """Part the story from the messages that stand before and after it."""
    story, notes = list(paragraphs), []
    rule = max((at for at, paragraph in enumerate(story) if _RULE.fullmatch(paragraph)), default=0)
    if rule and is_message("\n".join(story[rule + 1 : rule + 2]), other_signs=1):
        story, notes = story[:rule], ["\n".join(story[rule + 1 :])]
    for edge in (0, -1):
        while story and (is_message(story[edge]) or _RULE.fullmatch(story[edge])):
            notes.append(story.pop(edge))
    return story, [note for note in notes if not _RULE.fullmatch(note)]


def _not_story(code: str, text: str) -> UserError:
    return UserError(code, said=shorten(text, 160))


def _message(text: str) -> UserError:
    return _not_story("draft_refused" if declines(text) else "draft_not_prose", text)


def gate_for(job: StepContext, request: Request) -> Gate:
    with job.read() as book:
        cast, grammar = cast_names(book), grammar_of(book)
    prompt = "\n".join(message.content for message in request.messages)
    return Gate(
        request.language, cast, prompt, job.runtime.model.rehearsal, form_named(request.form).exposition, grammar
    )


class Screening(OutputSchema):
    story: bool
    quote: str = ""


def screen(job: StepContext, passages: Sequence[str], replaced: str = "") -> None:
    """Ask the reviewer whether new passages are story, where no review will read them. Raises `UserError` if not.

    `replaced` is the text that they take the place of, whose own debris is not held against them.
    """
    if not (text := "\n".join(passages)).strip():
        return
    limits = limits_of(job)
    with job.read() as book:
        gate = Gate(book.language, exposition=form_of(book).exposition, grammar=grammar_of(book))
        request = plain_request(
            book, limits, "screen", _SCREEN_TOKENS, besides=estimate_tokens(text), passages=passages
        )
    has_debris = not job.runtime.model.rehearsal and gate.debris_in(text) - gate.debris_in(replaced)
    verdict = Screening(story=False) if has_debris else job.ask(request, Screening)
    if not verdict.story:
        raise discarded(job, _message(verdict.quote or text))


def discarded(job: StepContext, problem: UserError) -> UserError:
    """Forget the step's stored answers and return the problem, so that a retry asks afresh."""
    job.forget_answers()
    return problem
