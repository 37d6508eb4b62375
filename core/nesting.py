"""How deep JSON from outside may be nested. Within this, code may walk it by recursion."""

from typing import Any

MAX_DEPTH = 32


def may_be_too_deep(source: str | bytes) -> bool:
    """Counting brackets is much quicker than walking what they hold, and `replace` than `count`."""
    raw = source.encode(errors="surrogatepass") if isinstance(source, str) else source
    return len(raw) - len(raw.replace(b"{", b"").replace(b"[", b"")) > MAX_DEPTH


def is_too_deep(parsed: object) -> bool:
    level: list[Any] = [parsed] if isinstance(parsed, dict | list) else []
    for _ in range(MAX_DEPTH):
        children = (child for node in level for child in (node.values() if isinstance(node, dict) else node))
        level = [child for child in children if isinstance(child, dict | list)]
        if not level:
            return False
    return True
