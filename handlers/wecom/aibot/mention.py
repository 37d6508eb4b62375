"""Finding the bot's own mention. WeCom lists no mentions, but a group's message arrives only if it has the bot's."""

import re
from os.path import commonprefix

# Not the host of an e-mail address, nor the digest in a /file command.
_MENTION = re.compile(r"@(?![\w-]+\.[a-z]|[0-9a-f]+ =)[^\s@/／，,：:]+")
# Some clients end a mention with a space of their own.
_CLOSED = re.compile(r"@[^\n@/／\u2005]{1,40}(?=\u2005)")
# Only words that look like part of a name, or "@墨房 别用 /undo" would be run.
_BEFORE_A_COMMAND = re.compile(
    r"@[^\s@/／]+(?: (?:[A-Z0-9][A-Za-z0-9]*|bot|\w{0,6}(?:助手|助理|机器人))){1,3}(?=\s*[/／]\w)"
)


class OwnMention:
    """Goes by the name in the settings, or else learns it from messages that mention nobody else."""

    def __init__(self, name: str) -> None:
        self._given = f"@{name.strip().removeprefix('@')}" if name.strip() else ""
        self._learnt = ""
        self._is_guess = False
        # How all such messages have gone on from their "@". The name can be no longer.
        self._shared = ""

    def removed_from(self, text: str) -> tuple[str, bool]:
        """Return the text without the mention, and whether words went with it that were only guessed to be the name."""
        given = _find(self._given, text)
        if (ours := given or self._guess(text)) is None:
            return text, False
        rest = (text[: ours.start()] + text[ours.end() :].lstrip(" \u2005\xa0，,：:")).strip(" \n\u2005\xa0")
        return rest, not given and self._is_guess and " " in ours[0]

    def _guess(self, text: str) -> re.Match[str] | None:
        mentions = list(_MENTION.finditer(text))
        if len(mentions) == 1:
            self._learn(text, mentions[0])
        if " " in self._learnt and (whole := _find(self._learnt, text)):
            return whole
        ours = next((mention for mention in mentions if mention[0] == self._learnt), None)
        if ours is None and mentions:
            # "/role @someone editor @bot" has it last.
            ends_with_one = not text[mentions[-1].end() :].strip()
            ours = mentions[-1] if ends_with_one and text[: mentions[0].start()].strip() else mentions[0]
        return ours

    def _learn(self, text: str, first_word: re.Match[str]) -> None:
        onward = text[first_word.start() :][:60]
        self._shared = commonprefix([self._shared or onward, onward])  # noqa: RUF071 (words, not paths)
        guessed = _BEFORE_A_COMMAND.match(onward)
        if closed := _CLOSED.match(onward):
            self._learnt, self._is_guess = closed[0], False
        elif guessed and self._shared.startswith(guessed[0]):
            self._learnt, self._is_guess = guessed[0], self._is_guess or guessed[0] != self._learnt
        elif not (" " in self._learnt and _find(self._learnt, onward)) and text[first_word.end() :][:1].isspace():
            self._learnt = first_word[0]


def _find(mention: str, text: str) -> re.Match[str] | None:
    return re.search(rf"{re.escape(mention)}(?![A-Za-z0-9])", text) if mention else None
