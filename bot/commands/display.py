"""How one person's chat is shown to them."""

from bot.cards import Card
from bot.turn import Turn, Usage
from core.errors import Problem
from core.text import letters_of

_SWITCH = dict.fromkeys(("", "on", "开", "开启", "打开"), True) | dict.fromkeys(("off", "关", "关闭", "关掉"), False)


def plain_text(turn: Turn, arguments: str) -> Card:
    say, wanted = turn.say, _SWITCH.get(letters_of(arguments))
    if wanted is None:
        raise Usage
    if turn.chat.is_group:
        raise Problem("plain_in_group")
    turn.chat.plain = wanted
    return say.card(
        "",
        say.text("plain.on" if wanted else "plain.off"),
        # The welcome went as a card, which they did not see.
        say.text("welcome.body") if wanted and not turn.book.workspace.title else None,
        buttons=(say.button("help", "/help"),),
    )
