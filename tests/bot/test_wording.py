import ast
import re
import string
from pathlib import Path
from typing import get_args

from bot.commands.table import BY_NAME, COMMANDS
from bot.locales import PHRASES, Translator
from bot.parsing import split_command
from bot.task_kinds import KINDS
from bot.views.help import in_words
from core.llm.interface import Failure
from core.llm.prompts.labels import LABELS
from core.text.strings import has_chinese

ROOT = Path(__file__).parents[2]


def placeholders(phrase):
    return {name for _, name, _, _ in string.Formatter().parse(phrase) if name}


def calls_to(*names):
    for path in [*ROOT.glob("bot/**/*.py"), *ROOT.glob("core/**/*.py")]:
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            called = isinstance(node, ast.Call) and ast.unparse(node.func).split(".")[-1] in names
            if called and node.args and isinstance(node.args[0], ast.Constant) and " " not in str(node.args[0].value):
                yield node.args[0].value, {keyword.arg for keyword in node.keywords}


def test_both_languages_say_the_same_things():
    for book in (PHRASES, LABELS):
        zh, en = ({key: placeholders(phrase) for key, phrase in book.phrases[code].items()} for code in ("zh", "en"))
        zh["outline.estimate"], en["outline.estimate"] = (set(), set())  # Chinese counts in ten-thousands
        assert zh == en
        assert not [key for key, phrase in book.phrases["en"].items() if has_chinese(phrase)]
    zh, en = ({path.name for path in ROOT.glob(f"core/llm/prompts/{code}/*")} for code in ("zh", "en"))
    assert zh == en


def test_every_sentence_that_the_code_asks_for_exists_and_gets_its_values():
    asked = [
        *((f"problem.{code}", given) for code, given in calls_to("UserError")),
        *((f"problem.{code}", set()) for code in get_args(Failure)),
        *((f"button.{key}", given) for key, given in calls_to("button")),
        *calls_to("say", "text", "note", "heading"),
        *((f"command.{command.key}", set()) for command in COMMANDS),
        *((f"step.{step.name}", set()) for kind in KINDS.values() for step in kind.steps),
    ]
    assert len(asked) > 250
    for key, given in asked:
        assert None in given or placeholders(PHRASES.phrases["zh"][key]) <= given, key


def test_every_command_has_a_chinese_name_that_its_help_gives():
    for command in COMMANDS:
        assert has_chinese(command.other_names[0])
        assert f"/{command.other_names[0]}" in PHRASES.phrases["zh"][f"command.{command.key}"]


def test_a_chinese_chat_is_told_to_send_commands_that_exist_by_their_chinese_names():
    """The help gives both names, and what the model is shown may use either."""
    phrases = [phrase for key, phrase in PHRASES.phrases["zh"].items() if not key.startswith(("command.", "talk."))]
    hints = [hint for phrase in phrases for hint in re.findall(r"(?:^|(?<=[\s“：；、]))/\w+", phrase)]
    assert len(hints) > 150
    assert not [hint for hint in hints if not has_chinese(split_command(hint, BY_NAME)[0] or "")]


def test_a_confirmation_does_not_describe_the_example_in_the_help():
    """It would ask "take the second direction?" over /choose 3."""
    told = {in_words(Translator(language), command.key, "") for language in ("zh", "en") for command in COMMANDS}
    assert not [words for words in told if re.search(r"\d|第[二三]|second direction", words)]
