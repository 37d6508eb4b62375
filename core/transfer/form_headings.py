"""Reading back the headings that an export gives a form other than the novel, such as 第3篇 and "Episode 3"."""

import re

from config.forms import NOVEL, all_forms
from core.transfer.headings import kind_of
from core.transfer.locales import WORDS
from core.transfer.manuscript import Line


def with_usual_headings(lines: list[Line], language: str) -> list[Line]:
    """Rewrite a form's headings as the novel's, unless the file has chapters: a novel's 第1篇 is a volume."""
    for locale in (form.locale(language) for form in all_forms().values() if form.key != NOVEL):
        labels = {key: _label(locale, key) for key in ("chapter", "volume")}
        if not any(labels["chapter"].match(line.text) for line in lines):
            continue
        others = (line.text for line in lines if not any(one.match(line.text) for one in labels.values()))
        if any(kind_of(text) == "chapter" for text in others):
            break
        for key, label in labels.items():
            usual = _opening(language, key).replace("{number}", r"\g<1>")
            lines = [line._replace(text=label.sub(usual, line.text)) for line in lines]
        break
    return lines


def _opening(locale: str, key: str) -> str:
    return WORDS.of(locale)[key].partition("{title}")[0].rstrip(": ")


def _label(locale: str, key: str) -> re.Pattern[str]:
    return re.compile(
        "^" + re.escape(_opening(locale, key)).replace(r"\{number\}", r"(\d{1,5})") + r"(?=$|: | (?![a-z])[^。]*$)"
    )
