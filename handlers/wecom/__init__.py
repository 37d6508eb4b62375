"""WeCom's self-built app: the callback in, the message API out."""
