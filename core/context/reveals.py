"""Keeping the author's notes from telling an earlier chapter that two people are one."""

import re
from collections.abc import Sequence

from core.book.scope import Book
from core.book.tables.manuscript import Chapter
from core.context.items import ContextItem, Section
from core.memory.entities import aliases_of, folded_name, occurrences
from core.memory.identities import Identities, Identity
from core.text.strings import sentences_of

_EQUATES = re.compile(
    r"[是即乃扮=]|化名|化身|本名|真名|原名|又名|[人自号]称|身份|伪装|冒充|同一|马甲"
    r"|\b(?:is|was|are|were|as|alias|aka|identity|same|really|secretly|disguised?|real name)\b"
)


def without_reveals(book: Book, chapter: Chapter, items: Sequence[ContextItem]) -> list[ContextItem]:
    """Strike the sentences that join two names before the chapter that reveals it. The story's own words stay."""
    identities = Identities(book, chapter.closes)
    if not identities.merged:
        return list(items)
    known = aliases_of(book, list(identities.merged), chapter.closes)

    def tells(sentence: str, subject: Identity | None) -> bool:
        folded = folded_name(sentence)
        hidden = identities.named_in(sentence)
        for name in identities.unrevealed:  # one name may be part of the other
            folded = folded.replace(name, "|")
        named = {*hidden, *((one.entity_id, None) for one in known if occurrences(one.folded, folded))}
        if subject and any(one != subject and one[0] == subject[0] for one in named):
            return True
        return len(named) > len({entity_id for entity_id, _ in named}) and bool(_EQUATES.search(folded))

    kept = []
    for item in items:
        entry = item.entry
        if item.passage or item.section == Section.REVEALS or (entry and entry.version_id and not entry.vouched):
            kept.append(item)
            continue
        own = entry.text if entry and entry.text in item.text else item.text
        subject = identities.of(entry) if entry else None
        parts = [part for sentence in sentences_of(own) for part in re.split(r"(?<=[；;])", sentence)]
        rest = [part for part in parts if not tells(part, subject)]
        if len(rest) == len(parts):
            kept.append(item)
        elif text := "".join(rest).strip().rstrip("；;"):
            kept.append(item.with_text(item.text.replace(own, text)))
    return kept
