"""Feishu: the webhook in, the open API out."""
