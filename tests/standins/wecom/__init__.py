"""A strict stand-in for WeCom's self-built apps. It shares no code with the adapter or with wechatpy."""

from tests.standins.wecom.server import WecomStandIn

__all__ = ["WecomStandIn"]
