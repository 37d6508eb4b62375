"""A strict local Feishu: its API, its webhook deliveries, and people to chat with the bot.

with FeishuStandIn() as feishu:
    start_the_bot(env=feishu.env())
    feishu.bot_url = "http://127.0.0.1:8700"
    chat = feishu.group()
    chat.say("/write")
    chat.click(chat.wait_for("第一章"), "继续")
"""

from tests.standins.feishu.tenant import FeishuStandIn

__all__ = ["FeishuStandIn"]
