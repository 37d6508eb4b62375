"""Emptying the files of an upload that no import would read, such as a folder's .env, before it is stored."""

from collections.abc import Sequence

from core.text.errors import UserError
from core.transfer.archive import LITTER, Allowance, Archive

File = tuple[str, bytes]


def without_unread(files: Sequence[File]) -> list[File]:
    """Their names stay, since a preview lists them and they tell a folder's layout."""
    return [(name, b"" if LITTER.search(name) else _repacked(name, content)) for name, content in files]


def _repacked(name: str, content: bytes) -> bytes:
    if not content.startswith(b"PK\x03\x04"):
        return content
    # Slow to load, and most uploads are no zip.
    from core.transfer.folder import layout, packing
    from core.transfer.projects.names import may_be_read
    from core.transfer.reading import is_document

    try:
        archive = Archive(name, content, Allowance())
        is_workspace = any(path.lower().endswith((layout.ABOUT, layout.NAMES)) for path in archive.members)
        kept = {
            path
            for path in archive.members
            if may_be_read(path) or (is_workspace and path.lower().endswith(".md") and not LITTER.search(path))
        }
        if len(kept) == len(archive.members) or is_document(archive):
            return content
        return packing.zipped({path: archive.read(path) if path in kept else b"" for path in archive.members})
    except UserError:  # the preview will say what is wrong with it
        return content
