"""A strict local Feishu: its API, its webhook and long connection, and people to chat with the bot.

with FeishuStandIn() as feishu:
    start_the_bot(env=feishu.env())
    feishu.bot_url = "http://127.0.0.1:8700"
    chat = feishu.group()
    chat.say("/write")
    chat.click(chat.wait_for("第一章"), "继续")

With `FeishuStandIn(transport="socket")` the same lines work, and `bot_url` is not needed. `feishu.sockets.drop()` cuts
the connection; whatever is said next waits for the bot to come back.
"""

from tests.standins.feishu.tenant import FeishuStandIn

__all__ = ["FeishuStandIn"]
