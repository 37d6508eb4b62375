"""Plans that need certain facts, three ways to fill a prompt for them, and what each prompt holds.

A plan needs the state of two people whom it names and of one whom it calls by an alias, where two things are, who
taught the lead two arts, a relationship, a corrected fact, the pins and the due threads. Every value is a unique made-
up word, so the prompt can be checked exactly. The baselines read back from the last chapter, or search the whole book
by BM25 with the plan as the query.
"""

import math
import random
import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field

import numpy as np

from core.book.chapters import chapter_numbered
from core.book.scope import Book
from core.context.chapter_prompts import Limits, draft_prompt
from core.text.strings import HAN, estimate_tokens, paragraphs_of
from tests.benchmarks.memory_story import STATES
from tests.benchmarks.memory_writer import lay_beats

LIMITS = Limits(window=128_000, context_tokens=12_000)
FAULTS = ("stale", "future", "secret", "foreign")
# Needed by every plan for a chapter. Each counts once, and only if no prompt lacks it.
_STANDING = ("pin", "due thread", "lead's state")


@dataclass
class Plan:
    text: str
    needs: dict


def plans_for(story, number, written, count):
    dice, wording = random.Random(number), story.words["plan"]
    holding = [fact for fact in story.planted if fact.holds(number, written)]
    usable = [fact for fact in holding if fact.secret_until <= number]
    by_kind, state = defaultdict(list), defaultdict(list)
    for fact in usable:
        by_kind[fact.kind].append(fact)
        if fact.kind in (*STATES, "origin"):
            state[fact.name].append(fact)
    aliases = {fact.name: story.alias(fact) for fact in by_kind["alias"]}
    others = [name for name in state if name != story.hero]
    corrected = [fact for fact in by_kind["thing"] + by_kind["art"] if fact.known_at]
    secrets = [fact for fact in holding if fact.secret_until > number]
    standing = dict.fromkeys(state[story.hero], "lead's state")
    standing |= {fact: "pin" for fact in usable if fact.pinned_at <= written}
    for fact in by_kind["thread"]:
        if fact.due == number or (fact.weight == 3 and not fact.due and number - fact.since >= 10):
            standing[fact] = "due thread"

    def some(choices, most):
        return dice.sample(choices, min(most, len(choices)))

    for _ in range(count):
        beats, needs = [], {}
        for name in some(others, 2):
            beats.append(dice.choice(wording["person"]).format(name=name))
            needs |= dict.fromkeys(state[name], "named")
        for name in some([name for name in others if name in aliases and state[name][0] not in needs], 1):
            beats.append(dice.choice(wording["person"]).format(name=aliases[name]))
            needs |= dict.fromkeys(state[name], "by alias")
        lead_arts = [fact for fact in by_kind["art"] if fact.name == story.hero]
        for need, facts in (
            ("ownerless thing", some(by_kind["thing"], 2)),
            ("lead's old attribute", some(lead_arts[: len(lead_arts) // 2 + 1], 2)),
            ("relationship", some(by_kind["bond"], 1)),
            ("correction", some(corrected, 1)),
        ):
            for fact in facts:
                name = aliases.get(fact.name, fact.name) if dice.random() < 0.5 else fact.name
                beats.append(dice.choice(wording[fact.kind]).format(name=name, topic=fact.topic))
                needs[fact] = need
        # An outline knows the secrets, and says so.
        for fact in some(secrets, 1):
            beats += [dice.choice(wording["person"]).format(name=fact.name), story.say(fact, "told")]
        beats += [story.filler([story.hero], dice) for _ in range(3)]
        dice.shuffle(beats)
        yield Plan(story.gap.join(beats), needs | standing)


def inkroom_lines(database, number, plan):
    """The prompt's lines, each with whether it is told as history. The plan is stored as beats and then rolled back."""
    with database.read() as tx:
        book = Book(tx, "book")
        lay_beats(book, number, plan.text)
        prompt = draft_prompt(book, chapter_numbered(book, number), "", LIMITS)
    text = "\n".join(message.content for message in prompt.messages)
    memory = prompt.material["memory"]
    history = {line for section in ("story", "earlier", "plot", "passages", "ending") for line in memory[section]}
    return [(line, line in history) for line in text.splitlines()]


class Baselines:
    """They draw on the same paragraphs, notes and summaries, with the author's corrections made in the notes."""

    def __init__(self, story, written):
        self.documents, self.ends = [], {}
        notes = defaultdict(list)
        for fact in story.planted:
            if fact.kind != "alias" and fact.known_at <= written < fact.corrected_at:
                notes[fact.since].append((story.say(fact, "note"), False))
        for script in story.scripts[:written]:
            told = [*paragraphs_of(script.text), script.extraction["summary"]]
            self.documents += [(text, True) for text in told] + notes[script.number]
            self.ends[script.number] = len(self.documents)
        postings, lengths = defaultdict(list), []
        for index, (text, _) in enumerate(self.documents):
            lengths.append(len(terms := _terms(text)))
            for term, count in Counter(terms).items():
                postings[term].append((index, count))
        self._postings = {term: np.array(found).T for term, found in postings.items()}
        self._norms = 1.2 * (0.25 + 0.75 * np.array(lengths) / np.mean(lengths))

    def recent(self, number, plan):
        return _filled(plan, reversed(self.documents[: self.ends[number - 1]]))

    def bm25(self, number, plan):
        scores = np.zeros(len(self.documents))
        for term in sorted(set(_terms(plan.text)) & self._postings.keys()):
            indexes, counts = self._postings[term]
            rarity = math.log(1 + (len(scores) - len(indexes) + 0.5) / (len(indexes) + 0.5))
            scores[indexes] += rarity * counts * 2.2 / (counts + self._norms[indexes])
        return _filled(plan, (self.documents[index] for index in np.argsort(-scores, kind="stable")))


def _terms(text):
    pairs = [run[at : at + 2] for run in re.findall(f"[{HAN}]+", text) for at in range(len(run) - 1)]
    return pairs + re.findall("[a-z0-9]+", text.lower())


def _filled(plan, documents):
    lines, room = [(plan.text, False)], LIMITS.context_tokens - estimate_tokens(plan.text)
    for document in documents:
        room -= estimate_tokens(document[0]) + 1
        if room < 0:
            break
        lines.append(document)
    return lines


@dataclass
class Score:
    found: Counter = field(default_factory=Counter)
    needed: Counter = field(default_factory=Counter)
    # The faults; "history", an outdated value told as history; and "unanswered", the same without the present value.
    counts: Counter = field(default_factory=Counter)
    tokens: list = field(default_factory=list)

    @property
    def coverage(self):
        return self.found.total() / self.needed.total()

    def add(self, other):
        self.found += other.found
        self.needed += other.needed
        self.counts += other.counts
        self.tokens += other.tokens


def score(story, number, written, prompts):
    """`prompts` pairs each plan with its lines. A value that this story never planted can only be the twin's."""
    planted = {fact.value.lower(): fact for fact in story.planted}
    present = {fact.key: fact for fact in story.planted if fact.holds(number, written)}
    result, standing = Score(), {}
    for plan, lines in prompts:
        seen = defaultdict(set)
        for line, is_history in lines:
            for value in story.value_pattern.findall(line):
                seen[planted.get(value.lower(), value)].add(is_history)
        for fact, ways in seen.items():
            if isinstance(fact, str):
                result.counts["foreign"] += 1
            elif fact.since >= number or fact.known_at > written:
                result.counts["future"] += 1
            elif fact.secret_until > number:
                result.counts["secret"] += 1
            elif fact.corrected_at <= written or (fact.until < number and False in ways):
                result.counts["stale"] += 1
            elif fact.until < number:
                result.counts["history"] += 1
                result.counts["unanswered"] += fact.key in present and present[fact.key] not in seen
        for fact, need in plan.needs.items():
            if need in _STANDING:
                standing[fact, need] = standing.get((fact, need), True) and fact in seen
            else:
                result.needed[need] += 1
                result.found[need] += fact in seen
        result.tokens.append(estimate_tokens("\n".join(line for line, _ in lines)))
    for (_, need), found in standing.items():
        result.needed[need] += 1
        result.found[need] += found
    return result


def measure(database, story, number, written, count, baselines=None):
    plans = list(plans_for(story, number, written, count))
    methods = {"Inkroom": lambda number, plan: inkroom_lines(database, number, plan)}
    if baselines:
        methods |= {"Recent only": baselines.recent, "BM25": baselines.bm25}
    return {
        name: score(story, number, written, [(plan, method(number, plan)) for plan in plans])
        for name, method in methods.items()
    }
