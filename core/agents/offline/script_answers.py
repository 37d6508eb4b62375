"""The rehearsal's answers for a form that is a script, in the lines that its grammar gives."""

from itertools import cycle
from typing import Any

from config.forms.script import Grammar
from core.agents.offline.answers import Improviser
from core.llm.prompts.labels import LABELS
from core.text.strings import length_of


class ScriptImproviser(Improviser):
    def __init__(self, grammar: Grammar, *given: Any) -> None:
        super().__init__(*given)
        self.grammar = grammar

    def _prose(self, opening: list[str], told: list[str], cast: list[str]) -> str:
        """Write a whole unit as two scenes. Anything else goes on in the scene at hand."""
        lines, length = opening[:1], self.material["length"]
        for scene in (1, 2) if told else (0,):
            number = self.grammar.numbering.format(unit=self.material["number"], scene=scene)
            lines += [self._line(one, cast, number=number) for one in self.grammar.rehearsal_scene if scene]
            for template in cycle(self.grammar.rehearsal_lines):
                if not told and length_of(" ".join(lines), self.language) >= length * (0.5 if scene == 1 else 0.95):
                    break
                sentence = told.pop(0) if told and "{sentence}" in template else self._action(cast)
                lines.append(self._line(template, cast, sentence=sentence))
        return "\n\n".join(lines)

    def _action(self, cast: list[str]) -> str:
        return self._fill(self.chance.choice([one for one in self.stock["sentences"] if "“" not in one]), cast)

    def _line(self, template: str, cast: list[str], **values: str) -> str:
        """Fill a line. A name in capitals, such as {A}, gives its value in capitals."""
        values |= {name: self._fill(f"{{{name}}}", cast) for name in ("place", "thing")}
        values |= {"a": cast[0], "b": cast[-1], "cast": LABELS.say(self.language, "separator").join(cast)}
        return template.format_map(values | {name.upper(): value.upper() for name, value in values.items()})
