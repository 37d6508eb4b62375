"""The order that an index file gives to files whose names have none: Longform's scenes, or a list of links."""

import re
from collections.abc import Callable, Sequence
from pathlib import PurePosixPath
from urllib.parse import unquote

from core.transfer.file_names import heading_of_name
from core.transfer.projects.names import folder_of

_INDEX_NAME = re.compile(r"index|toc|contents|summary|readme|目[录錄]", re.IGNORECASE)
_LONGFORM = re.compile(r"---\r?\n(?:.+\n)*?longform:")
_ENTRY = re.compile(
    r"\[\[(?P<wiki>[^\[\]|#\n]+)|\]\(<?(?P<link>[^()<>#\n]+)|^[ \t]*+(?:[-*] +)++(?P<item>[^\[\n]+)$", re.MULTILINE
)


def indexed_order(chapters: Sequence[str], paths: Sequence[str], text_of: Callable[[str], str]) -> list[str]:
    """Return the chapters as their indexes order them, less the indexes. Of two, the one that lists more decides."""
    named = [heading_of_name(PurePosixPath(path).stem) for path in chapters]
    ordered = list(chapters)
    if sum(bool(one and one.number) for one in named) * 2 >= len(chapters):
        return ordered
    above = {folder for path in chapters for folder in PurePosixPath(path).parents}
    listings = {
        str(path): _places(text_of(str(path)), [one for one in chapters if path.parent in PurePosixPath(one).parents])
        for path in map(PurePosixPath, paths)
        if path.parent in above
        and (_INDEX_NAME.fullmatch(path.stem) or (path.suffix == ".md" and _LONGFORM.match(text_of(str(path)))))
    }
    for index, places in sorted(listings.items(), key=lambda listing: len(listing[1])):
        ordered = _reordered(ordered, index, places)
    return ordered


def _reordered(chapters: list[str], index: str, places: dict[str, int]) -> list[str]:
    """Order the folders that an index lists most of, with unlisted files last. Other volumes keep their places."""
    folders = set(map(folder_of, places))
    others = [path for path in chapters if path != index]
    own = [path for path in others if folder_of(path) in folders]
    if len(places) * 2 <= len(own) or len(places) < 2:
        return chapters
    in_order = iter(sorted(own, key=lambda path: (path not in places, places.get(path, 0))))
    return [next(in_order) if folder_of(path) in folders else path for path in others]


def _places(text: str, chapters: list[str]) -> dict[str, int]:
    """Return where a text lists each chapter: by its folder and name, or else by its name alone."""
    listed: dict[tuple[str, ...], int] = {}
    for found in _ENTRY.finditer(text):
        entry = unquote(found["wiki"] or found["link"] or found["item"]).strip(" \r\"'")
        for name in _names_of(re.sub(r"\.(md|txt)$", "", entry)):
            listed.setdefault(name, found.start())
    places = {
        path: [listed[name] for name in _names_of(path.removesuffix(PurePosixPath(path).suffix)) if name in listed]
        for path in chapters
    }
    return {path: own[0] for path, own in places.items() if own}


def _names_of(path: str) -> list[tuple[str, ...]]:
    parts = tuple(path.split("/"))
    return [parts[-2:], parts[-1:]]
