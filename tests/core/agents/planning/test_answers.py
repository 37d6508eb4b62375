"""Whole answers to the real prompts: the sample book's, and those in `answers/`. All are model-written."""

from pathlib import Path

import pytest

from core.agents.offline.sample import ANSWERS as SAMPLE
from core.agents.planning.arcs import Outline
from core.agents.planning.brief import Brief
from core.agents.planning.directions import Directions
from core.agents.planning.interview import Interview
from core.agents.planning.volumes import Volumes
from core.agents.planning.world_and_cast import Cast, World
from core.agents.review.reviewer import Review
from core.llm.structured import parse
from core.memory.claims import Extraction
from core.text.quotations import Source

OTHERS = Path(__file__).with_name("answers")


def sample(name):
    return (SAMPLE / f"{name}.txt").read_text(encoding="utf-8")


def other(name):
    return (OTHERS / f"{name}.txt").read_text(encoding="utf-8")


def test_the_samples_plan_holds_together():
    brief, volumes = parse(sample("brief"), Brief), parse(sample("volumes"), Volumes)
    assert brief.chapters == sum(volume.chapters for volume in volumes.volumes) == 30
    assert len(parse(sample("world"), World).rules) == 6
    cast, outline = parse(sample("cast"), Cast).cast, parse(sample("outline"), Outline)
    assert list(outline.placed(range(1, 6))) == [1, 2, 3, 4, 5]
    assert {name for plan in outline.chapters for name in plan.cast} == {one.name for one in cast}


@pytest.mark.parametrize("number", [1, 2, 3])
def test_every_quotation_in_the_samples_extractions_is_found(number):
    made, source = parse(sample(f"extract-{number}"), Extraction), Source(sample(f"draft-{number}"))
    assert made.time and made.events and made.facts and made.threads
    claims = [made.time, *made.events, *made.facts, *made.threads]
    assert [claim.quote for claim in claims if source.find(claim.quote) is None] == []


def test_an_interview_asks_or_is_done():
    assert [len(one.options) for one in parse(other("interview"), Interview).questions] == [3, 3, 3]
    assert parse(other("interview-done"), Interview).questions == []


def test_directions_name_the_threads_that_they_use():
    assert [len(one.threads) for one in parse(other("directions"), Directions).directions] == [2, 2, 2]


def test_a_revised_outline_gives_only_the_chapter_that_changed():
    assert list(parse(other("outline-revised"), Outline).placed(range(4, 9))) == [5]


def test_a_review_quotes_the_chapter():
    (remark,) = parse(other("review"), Review).findings
    assert not remark.serious and Source(sample("draft-1")).find(remark.quote)
