"""Strict stand-ins for WeCom's self-built apps and its AI bot. They share no code with the adapter or with wechatpy."""

from tests.standins.wecom.bot_server import WecomBotStandIn
from tests.standins.wecom.server import WecomStandIn

__all__ = ["WecomBotStandIn", "WecomStandIn"]
