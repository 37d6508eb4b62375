"""The bot's sentences, in Chinese and English."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from bot.cards import Block, Button, Card, Text
from config.forms import NOVEL, form_named
from core.book.tables.history import Changeset
from core.book.tables.workspaces import Workspace
from core.text.catalog import Catalog
from core.text.errors import UserError

PHRASES = Catalog(Path(__file__).parent, "chat")

Tone = Literal["info", "success", "warning", "error"]


@dataclass(frozen=True)
class Translator:
    language: str
    # The key of the form whose terms it uses.
    form: str = NOVEL

    @classmethod
    def about(cls, workspace: Workspace | None, language: str) -> "Translator":
        return cls(language, workspace.form.key if workspace else NOVEL)

    @property
    def locale(self) -> str:
        return form_named(self.form).locale(self.language)

    def __call__(self, key: str, /, **values: object) -> str:
        return PHRASES.say(self.locale, key, **values)

    def button(
        self, key: str, command: str, style: Literal["default", "primary", "danger"] = "default", /, **values: object
    ) -> Button:
        return Button(label=self(f"button.{key}", **values), command=command, style=style)

    def undo_button(self, changeset: Changeset | None) -> Button | None:
        return self.button("undo", f"/undo C{changeset.number}") if changeset else None

    def text(self, key: str, /, **values: object) -> Text:
        return Text(text=self(key, **values))

    def note(self, key: str, /, **values: object) -> Text:
        return Text(text=self(key, **values), style="note")

    def heading(self, key: str, /, **values: object) -> Text:
        return Text(text=self(key, **values), style="heading")

    def card(
        self,
        title: str,
        *blocks: Block | None,
        buttons: tuple[Button | None, ...] = (),
        tone: Tone = "info",
        asks: bool = False,
    ) -> Card:
        """Blocks and buttons that are None are left out, so that a view can say `x if wanted else None`."""
        return Card(
            language=self.language,
            title=title,
            tone=tone,
            asks=asks,
            blocks=tuple(filter(None, blocks)),
            buttons=tuple(filter(None, buttons)),
        )

    def title_of(self, workspace: Workspace) -> str:
        return self("book.titled", title=workspace.title) if workspace.title else self("book.untitled")

    def listed(self, parts: list[str]) -> str:
        return self("separator").join(parts)

    def counted(self, **counts: int) -> str:
        """Such as "1 句正文、4 条大纲". What there is none of is left out, unless there is none of anything."""
        some = {name: count for name, count in counts.items() if count} or counts
        return self.listed([self(f"counted.{name}", count=count) for name, count in some.items()])

    def problem(self, problem: UserError | Mapping[str, Any] | None) -> str:
        """Return the sentence for an error, or for one that was stored as JSON. With none, it is empty."""
        if not problem:
            return ""
        stored = problem.as_json() if isinstance(problem, UserError) else problem
        code, details = stored["code"], stored["details"]
        sentence = self(f"problem.{code}", **details)
        if details.get("group"):
            sentence = self("models.at_fault", sentence=sentence, model=details["model"], group=details["group"])
        if details.get("within"):
            sentence = self("within", path=details["within"], sentence=sentence)
        return self("said", sentence=sentence, said=details["said"]) if details.get("said") else sentence

    def problem_card(self, problem: UserError) -> Card:
        return self.card("", Text(text=self.problem(problem)), tone="warning")


def explain(language: str, problem: UserError) -> str:
    return Translator(language).problem(problem)
