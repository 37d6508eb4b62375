"""Reading back the headings that an export gives a form other than the novel, such as 第3篇 and "Episode 3"."""

import re

from config.forms import NOVEL, all_forms
from core.transfer.headings import kind_of
from core.transfer.locales import WORDS
from core.transfer.manuscript import Line


def with_usual_headings(lines: list[Line], language: str, own_form: str) -> list[Line]:
    """Rewrite a form's headings as the novel's, unless the file is in chapters: a novel's 第1篇 is a volume.

    The few lines that read as chapters are then text, as when an article quotes a law's 第三章.
    """
    for form in sorted(all_forms().values(), key=lambda form: form.key != own_form):
        if form.key == NOVEL:
            continue
        labels = {key: _label(form.locale(language), key) for key in ("chapter", "volume")}
        if not (count := sum(bool(labels["chapter"].match(line.text)) for line in lines)):
            continue
        others = (at for at, line in enumerate(lines) if not any(one.match(line.text) for one in labels.values()))
        strays = {at for at in others if kind_of(lines[at].text) == "chapter"}
        if form.key != own_form and (len(strays) * 2 >= count or any(lines[at].level for at in strays)):
            break
        lines = [
            line._replace(prose=True) if at in strays and not line.level else line for at, line in enumerate(lines)
        ]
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
