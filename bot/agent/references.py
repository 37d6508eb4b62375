"""The author's words, which a model names and code puts in place, so that they are never retyped."""

import re
from dataclasses import dataclass

from core.text.errors import UserError
from core.text.strings import shorten

_REFERENCE = re.compile(r"\{(message|quoted|file)(?::\s*(\d{1,5})(?:\s*-\s*(\d{1,5}))?)?\}")


@dataclass(frozen=True)
class AuthorsWords:
    message: str
    quoted: str = ""
    file: str = ""

    def put_into(self, text: str) -> str:
        """Replace `{message}`, `{quoted}` and `{file}`, or a range of their lines such as `{message:2-7}`."""
        return _REFERENCE.sub(self._text_of, text)

    def referred_to(self, text: str) -> str:
        """Return what a text of nothing but references stands for."""
        if _REFERENCE.sub("", text).strip():
            raise UserError("nothing_referred_to", reference=shorten(text, 20))
        return self.put_into(text.strip())

    def _text_of(self, reference: re.Match[str]) -> str:
        name, first, last = reference.groups()
        lines: list[str] = getattr(self, name).split("\n")
        filled = [at for at, line in enumerate(lines) if line.strip()]
        chosen = filled[max(int(first) - 1, 0) : int(last or first)] if first else filled
        if not chosen:
            raise UserError("nothing_referred_to", reference=reference[0])
        return "\n".join(lines[chosen[0] : chosen[-1] + 1])


def numbered_lines(text: str) -> str:
    """Number a text's lines as a reference counts them, if it has several."""
    lines = [line for line in text.split("\n") if line.strip()]
    return "\n".join(f"[{number}] {line}" for number, line in enumerate(lines, 1)) if len(lines) > 1 else text
