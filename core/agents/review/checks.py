"""Checks of a chapter that need no model, and so hold even when the review fails."""

from collections.abc import Iterator
from itertools import groupby

from core.agents.findings import UNTRACED, Finding
from core.agents.review.dead_speakers import dead_speakers
from core.agents.review.script_checks import format_faults
from core.agents.sourcing import unverified_in
from core.book.details import RuleDetails
from core.book.forms import form_of
from core.book.scope import Book
from core.book.scripts import script_of
from core.book.tables.entries import Subkind
from core.book.tables.manuscript import Chapter
from core.context.habits import manner_before
from core.llm.prompts.labels import LABELS
from core.memory.guidance.files import guidance_of
from core.memory.preferences import preferences_at
from core.memory.secrets import Censor, secrets_kept
from core.text.lint import violations as prose
from core.text.lint.across_chapters import check_against_book
from core.text.lint.checker import check
from core.text.lint.rule_parser import checks_in
from core.text.lint.writer_rules import enforce
from core.text.script import Script
from core.text.strings import paragraphs_of, sentences_of, shorten

# Of the prose checker's findings, so that a waiver can name the rule.
PROSE = "prose:"


def checked_by_code(book: Book, chapter: Chapter, title: str, text: str, *, rehearsal: bool) -> list[Finding]:
    """Find leaks, dead speakers, broken rules and bad prose. A rehearsal's stock prose is not judged."""
    found = [*_leaks(book, chapter, text), *dead_speakers(book, chapter, text), *rule_breaches(book, chapter, text)]
    found += _untraced(book, text)
    if script := script_of(book, text):
        return [
            *found,
            *format_faults(script, chapter.number or 0),
            *([] if rehearsal else _debris(script, book.locale)),
        ]
    return found if rehearsal else [*found, *_prose(book, chapter, title, text)]


def _leaks(book: Book, chapter: Chapter, text: str) -> list[Finding]:
    censor = Censor(secrets_kept(book, chapter))
    problem, fix = (LABELS.say(book.language, f"leak.{part}") for part in ("problem", "fix"))
    return [
        Finding(sentence.strip(), index, problem, fix, secret.label, kind="secret")
        for index, paragraph in enumerate(paragraphs_of(text))
        if censor.leak_in(paragraph)
        for sentence in sentences_of(paragraph)
        if (secret := censor.leak_in(sentence))
    ]


def _untraced(book: Book, text: str) -> Iterator[Finding]:
    """Find each sentence with figures that have no source, and that it does not mark as unverified."""
    unmarked, locale = [one for one in unverified_in(book, text) if not one.marked], book.locale
    for (paragraph, sentence), found in groupby(unmarked, lambda one: (one.paragraph, one.sentence)):
        figures = LABELS.say(locale, "separator").join(dict.fromkeys(one.figure.text for one in found))
        problem, fix = LABELS.say(locale, "figures.problem", figures=figures), LABELS.say(locale, "figures.fix")
        yield Finding(shorten(sentence, 300), paragraph, problem, fix, kind=UNTRACED)


def rule_breaches(book: Book, chapter: Chapter, text: str) -> Iterator[Finding]:
    own = guidance_of(book, Subkind.AGENT_RULE, Subkind.FEEDBACK)
    rules = [
        *preferences_at(book, chapter.opens),
        *(one for one in own if one.subkind == Subkind.FEEDBACK or RuleDetails.of(one).agent in ("draft", "review")),
    ]
    for rule in rules:
        for found in enforce(text, checks, book.language) if (checks := checks_in(rule.text)) else ():
            yield _as_finding(found, text, book.locale, "rule", mend=True, memory=rule.label)


def _prose(book: Book, chapter: Chapter, title: str, text: str) -> Iterator[Finding]:
    """Run the prose checker. Single habits are advice, and are repaired only if together they sound like a machine."""
    manner, language = manner_before(book, chapter), book.language
    allowed = exposition.allows if (exposition := form_of(book).exposition) else frozenset()
    report = check(text, language, manner.baseline, allowed)
    for found in [
        *report.findings,
        *check_against_book((title, text), manner.recent, manner.names, language, manner.baseline),
    ]:
        if found.rule in allowed:
            continue
        yield _as_finding(
            found, text, book.locale, PROSE + found.rule, mend=report.machine_sounding and bool(found.spans)
        )


def _debris(script: Script, locale: str) -> Iterator[Finding]:
    """Find what only a model leaves behind. The checker's other rules are a novel's, as is a closing full stop."""
    for found in check(script.as_prose(), script.language).debris:
        if found.rule != "cut_off":
            yield _as_finding(found, script.text, locale, PROSE + found.rule, mend=bool(found.spans))


def _as_finding(found: prose.Violation, text: str, locale: str, kind: str, *, mend: bool, memory: str = "") -> Finding:
    paragraphs = paragraphs_of(text)
    places = list(dict.fromkeys(min(span.paragraph, len(paragraphs) - 1) for span in found.spans)) or [
        len(paragraphs) - 1
    ]
    sentences = sentences_of(paragraphs[places[0]]) if found.spans else []
    quotation = next((one for one in sentences if found.spans[0].text.strip() in one), "".join(sentences))
    problem, fix, rest = found.problem[locale], found.fix[locale], tuple(places[1:])
    return Finding(shorten(quotation, 300), places[0], problem, fix, memory, found.debris, kind, mend, rest)
