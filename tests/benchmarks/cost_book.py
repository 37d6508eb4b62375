"""The memory benchmark's book, written on through the chapter loop by a stand-in that knows the story."""

import json
import random

from sqlalchemy import select

from core.agents.offline.sample import ANSWERS
from core.agents.planning.brief import Brief, lay_down_brief
from core.agents.planning.world_and_cast import World
from core.book.changesets import Actor, changing
from core.book.tables.entries import Entry, Kind, Origin
from core.llm.structured import parse
from core.memory.guidance.templates import apply_template, built_in
from core.memory.ledger import add_entry
from core.text.strings import length_of, sentences_of
from tests.benchmarks.memory_writer import act, lay_beats
from tests.standins.model import ModelStandIn, Say, prompt_of
from tests.standins.novelist import filler
from tests.standins.prefix_cache import PrefixCache

STRONG, LIGHT = "deepseek-v4-pro", "deepseek-flash"
LENGTH = 3000
# The sample book's model-written extractions have about 1,800 characters for 2,000 of text.
_EXTRACTION_CHARACTERS = 2700
_REMARK = {
    "kind": "pace",
    "problem": "这一段交代得太快，人物还没有反应，场面就转到了下一处，读者来不及明白这件事的分量。",
    "fix": "在这句之后补一两个动作或一句对话，让在场的人先有所表示，再往下走。",
    "memory": "",
    "serious": False,
}


def furnish(book):
    """What a new book gets: a genre's template and skills, and the sample book's brief and ground rules."""
    brief, world = ((ANSWERS / f"{name}.txt").read_text(encoding="utf-8") for name in ("brief", "world"))
    with changing(book, Actor(), "edit") as changes:
        lay_down_brief(changes, parse(brief, Brief).model_copy(update={"chapters": 600, "chapter_length": LENGTH}))
        for rule in parse(world, World).rules:
            add_entry(changes, Kind.WORLD, rule.text, Origin.PLAN, attribute=rule.topic)
        apply_template(changes, next(one for one in built_in("zh") if one.key == "xianxia"))


def tell_the_secrets(book):
    with changing(book, Actor(), "edit") as changes:
        for entry in book.all(select(Entry).where(Entry.secret_until_id.is_not(None))):
            changes.update(entry, secret_until_id=None)


def plan(book, script):
    lay_beats(book, script.number, script.beats)


def intervene(book, story, script):
    """The author corrects, pins and keeps secrets as before. Each of these can cost a cache its prefix."""
    notes = [story.say(fact, "note") for _, fact, *_ in script.acts]
    entries = book.all(select(Entry).where(Entry.text.in_(notes), Entry.kind != Kind.PLOT).order_by(Entry.id))
    with changing(book, Actor(), "edit") as changes:
        act(changes, story, script, {entry.text: entry.id for entry in entries})


class Provider(ModelStandIn):
    """Both of DeepSeek's models. It answers for the chapter whose script it last learnt."""

    def __init__(self, story, block=None):
        super().__init__(self._reply, name=STRONG, other_names=(LIGHT,), formats=("json_object",))
        self.story, self.script, self.cache = story, None, PrefixCache(block)
        self.profile = "glm" if block else "deepseek"  # any profile that does not say `caches_whole_requests`

    def learn(self, script):
        """The story's own sentences, less those that tell an earlier secret: that would call for a repair."""
        secrets = [fact.value for fact in self.story.planted if fact.since < script.number < fact.secret_until]
        self.sentences = [one.strip() for one in sentences_of(script.text) if not any(word in one for word in secrets)]
        self.script = script
        self.draft = self._draft()
        self.review, self.extraction = (
            json.dumps(made, ensure_ascii=False) for made in (self._review(), self._extraction())
        )

    def _reply(self, request):
        if "response_format" not in request:
            text = self.draft
        elif '"spoilers"' in prompt_of(request):
            text = '{"spoilers": []}'
        elif '"patches"' in prompt_of(request):
            raise AssertionError(f"chapter {self.script.number} is not clean")
        else:
            text = self.review if '"findings"' in request["messages"][-1]["content"] else self.extraction
        return Say(text, usage=self.cache and self.cache.usage(request, text), delivery="one_chunk")

    def _draft(self):
        sentences = self.sentences
        paragraphs = ["".join(sentences[at : at + 3]) for at in range(0, len(sentences), 3)]
        return "\n".join([*filler(LENGTH - length_of("".join(paragraphs), "zh"), self.script.number), *paragraphs])

    def _review(self):
        quotes = random.Random(self.script.number).sample(self.sentences, 3)
        return {"findings": [_REMARK | {"quote": quote} for quote in quotes]}

    def _extraction(self):
        """Brought up to a real one's length with events that are paid for and then, having no quotation, dropped."""
        extraction = self.script.extraction
        missing = _EXTRACTION_CHARACTERS - len(json.dumps(extraction, ensure_ascii=False))
        padding = [{"text": one, "quote": "", "subject": ""} for one in filler(missing * 3 // 5, self.script.number)]
        return extraction | {"events": extraction["events"] + padding}
