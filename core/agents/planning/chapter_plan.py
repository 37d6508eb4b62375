"""A chapter's plan as a model gives it, and as the text that is stored."""

import math
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, model_validator

from core.llm.output_schema import OutputSchema, lenient
from core.llm.prompts.labels import LABELS
from core.memory.ledger import MAX_STATEMENT
from core.memory.plan_lines import MAX_PLAN
from core.text.strings import shorten

# The least that a scene needs to be played and not summed up, in characters or words.
_SCENE_LENGTH = {"zh": 1000, "en": 700}
_MOST_SCENES = 5
_LONGEST_PART = 240


def most_scenes(length: int, locale: str) -> int:
    return min(math.ceil(length / _SCENE_LENGTH[locale]), _MOST_SCENES)


def _as_text(value: Any) -> str:
    """Read a list or an object where a sentence was asked for. "None", in a model's words, is nothing."""
    if isinstance(value, dict | list):
        parts = [*filter(None, map(_as_text, value.values() if isinstance(value, dict) else value))]
        return ("; " if "".join(parts).isascii() else "；").join(parts)
    text = "" if value is None or isinstance(value, bool) else str(value)
    return "" if text.strip(" 。.（）()").lower() in ("无", "暂无", "没有", "none", "n/a", "-") else text


Prose = Annotated[str, BeforeValidator(_as_text)]


class Scene(OutputSchema):
    where: Prose = ""
    want: Prose = ""
    obstacle: Prose = ""
    turn: Prose = ""
    # The scene that gets the most room.
    key: Annotated[bool, lenient(False)] = False

    @model_validator(mode="before")
    @classmethod
    def _any_shape(cls, data: Any) -> Any:
        known = isinstance(data, cls) or (isinstance(data, dict) and data.keys() & {"want", "obstacle", "turn"})
        return data if known else {"want": _as_text(data)}

    def told(self, locale: str) -> str:
        parts = {name: shorten(getattr(self, name), _LONGEST_PART) for name in ("where", "want", "obstacle", "turn")}
        said = [LABELS.say(locale, f"scene.{name}", text=text.rstrip("。.；;")) for name, text in parts.items() if text]
        return LABELS.say(locale, "scene.separator").join(said)


class PlannedChapter(OutputSchema):
    number: Annotated[int, lenient(0)] = 0
    title: str = ""
    # The chapter in a sentence; with no scenes, all of its events.
    beats: Prose = ""
    scenes: Annotated[list[Scene], BeforeValidator(lambda given: given if isinstance(given, list) else [given])] = []
    # What the reader is made to wait for, and what they waited for and now get.
    builds: Prose = ""
    pays: Prose = ""
    cast: Annotated[list[str], lenient([])] = []
    threads: Annotated[list[str], lenient([])] = []
    hook: Prose = ""
    hook_kind: Prose = ""
    # What must be in place for the next chapter, with no word of what happens in it.
    leave_ready: Prose = ""

    @model_validator(mode="after")
    def _has_events(self) -> Self:
        self.scenes = [scene for scene in self.scenes if scene.want or scene.obstacle or scene.turn]
        if not (self.beats or self.scenes):
            raise ValueError("a chapter needs beats or scenes")
        return self

    def told(self, locale: str) -> str:
        def line(name: str, text: str, **more: object) -> str:
            return LABELS.say(locale, f"beats.{name}", text=text, **more)

        separator, hook = LABELS.say(locale, "separator"), shorten(self.hook, _LONGEST_PART)
        events = [self.beats[:MAX_STATEMENT]] + [
            line("key_scene" if scene.key else "scene", scene.told(locale), number=number)
            for number, scene in enumerate(self.scenes, 1)
        ]
        parts = {
            "pays": self.pays,
            "builds": self.builds,
            "cast": separator.join(self.cast),
            "threads": separator.join(self.threads),
            "hook": line("hook_kind", hook, kind=shorten(self.hook_kind, 20)) if hook and self.hook_kind else hook,
            "leave_ready": self.leave_ready,
        }
        rest = "".join(f"\n{line(name, shorten(text, _LONGEST_PART + 30))}" for name, text in parts.items() if text)
        return "\n".join(filter(None, events))[: MAX_PLAN - len(rest)] + rest
