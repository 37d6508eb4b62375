"""A neutral card as Feishu messages, as few as the limits allow.

A part is `{"msg_type", "content"}` as the API takes it, or a file yet to be uploaded, with its name and its
text or key, or a card whose Doc is yet to be made. Even a plain line goes as a card, because only a card can be
replaced by one later.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from bot.cards import Block, Button, Card, Document, File, Form, Item, Link, Progress, Text
from core.db.base import Json
from core.text.strings import shorten, storable
from handlers.channel import STORED
from handlers.feishu import elements, markup, topics
from handlers.feishu.locales import say

# Feishu allows 30 KB and 150 KB, without saying how it counts.
MAX_CARD_BYTES = 28_000
MAX_TEXT_BYTES = 100_000
MAX_ELEMENTS = 200
# Room for what is added at send time: the request's other fields, and the thread in each button.
_REQUEST_BYTES = 200
_LONGEST_THREAD = "x" * 48

_COLOURS = {"info": "blue", "success": "green", "warning": "orange", "error": "red"}


def render(card: Card) -> list[Json]:
    documents = [block for block in card.blocks if isinstance(block, Document)]
    if len(documents) == 1 and documents[0].online and not _stored(card):
        return [{"msg_type": "doc", "card": card.model_dump(mode="json")}]
    return _with_files(card)


def online_document(card: Card) -> Document:
    return next(block for block in card.blocks if isinstance(block, Document))


def render_linked(card: Card, url: str) -> list[Json]:
    """Render a card with a link to its document."""
    document, groups = online_document(card), _groups(card, documents_inside=False)
    groups[1 + card.blocks.index(document)] = elements.doc_link(document, url, card.language)
    return _cards(card, groups)


def render_unlinked(card: Card, failure: str) -> list[Json]:
    """Render a card with its document as a file, and a line on why."""
    why = Text(text=say(card.language, f"no_doc.{failure}"))
    return _with_files(card.opening_with(why))


def render_plain(card: Card) -> list[Json]:
    sections = [card.title, *(_plain(block, card.language) for block in card.blocks)]
    sections.append("\n".join(_typed(card.buttons, card.language)))
    whole = markup.defused("\n\n".join(filter(None, sections))).strip() or "…"
    chunks = markup.chunks(whole, lambda chunk: markup.wire_bytes(chunk) <= MAX_TEXT_BYTES)
    texts = [{"msg_type": "text", "content": {"text": chunk}} for chunk in chunks if chunk.strip()]
    return texts + [_file(block) for block in card.blocks if isinstance(block, Document)] + _stored(card)


def _with_files(card: Card) -> list[Json]:
    documents = [block for block in card.blocks if isinstance(block, Document)]
    groups = _groups(card, documents_inside=True)
    if _fits(card, [element for group in groups for element in group]):
        files = [document for document in documents if document.as_file]
    else:
        groups, files = _groups(card, documents_inside=False), documents
    return _cards(card, groups) + [_file(document) for document in files] + _stored(card)


def _cards(card: Card, groups: list[list[Json]]) -> list[Json]:
    return [{"msg_type": "interactive", "content": _framed(card, body)} for body in _bodies(card, groups)]


def _groups(card: Card, *, documents_inside: bool) -> list[list[Json]]:
    """Elements that belong together, such as an item and its buttons."""
    cut_title = elements.text(card.title, "heading") if len(card.title) > elements.MAX_LABEL else []
    blocks = [elements.of_block(card, at, documents_inside=documents_inside) for at in range(len(card.blocks))]
    return [cut_title, *blocks, elements.buttons(card.buttons, card)]


def _bodies(card: Card, groups: list[list[Json]]) -> list[list[Json]]:
    bodies: list[list[Json]] = [[]]
    for group in groups:
        for unit in [group] if _fits(card, group) else [[element] for element in group]:
            if bodies[-1] and not _fits(card, bodies[-1] + unit):
                bodies.append([])
            bodies[-1] += unit
    return bodies


def _fits(card: Card, body: list[Json]) -> bool:
    sent = topics.stamped(_framed(card, body), _LONGEST_THREAD)
    return _count(sent) <= MAX_ELEMENTS and markup.wire_bytes(sent) + _REQUEST_BYTES <= MAX_CARD_BYTES


def _count(node: Any) -> int:
    if isinstance(node, dict):
        return ("tag" in node) + sum(map(_count, node.values()))
    return sum(map(_count, node)) if isinstance(node, list) else 0


def _framed(card: Card, body: list[Json]) -> Json:
    config: Json = {"update_multi": True}
    framed = {"schema": "2.0", "config": config, "body": {"elements": body or elements.text("…")}}
    if card.title:
        framed["header"] = {"title": elements.label(card.title), "template": _COLOURS[card.tone]}
    # What the chat list and a notification show.
    if summary := card.title or next((block.text for block in card.blocks if isinstance(block, Text | Item)), ""):
        config["summary"] = {"content": markup.defused(shorten(summary[:200], 60))}
    return framed


def _file(document: Document) -> Json:
    # Feishu refuses an empty file.
    return {"msg_type": "file", "name": markup.file_name(document.file_name), "text": storable(document.text) or "\n"}


def _stored(card: Card) -> list[Json]:
    files = [block for block in card.blocks if isinstance(block, File)]
    return [{"msg_type": "file", "name": markup.file_name(file.name), STORED: file.key} for file in files]


def _plain(block: Block, language: str) -> str:
    match block:
        case Text():
            return block.text
        case Item():
            return "\n".join(filter(None, [block.text, block.note, *_typed(block.buttons, language)]))
        case Progress():
            return elements.stage_lines(block)
        case Form():
            return block.hint
        case Document():
            # No preview: the text may be the very reason that the card was refused.
            return say(language, "in_file", name=markup.file_name(block.file_name))
        case Link():
            return f"{block.label}\n{block.url}"
        case File():
            return say(language, "in_file", name=markup.file_name(block.name))


def _typed(buttons: Sequence[Button], language: str) -> Iterator[str]:
    return (say(language, "typed", label=button.label, command=button.command) for button in buttons)
