"""Sort a folder's files into chapters, notes and the rest: by their names, as series, and as a person says."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from pathlib import PurePosixPath

from core.memory.note_text import topic_of
from core.text.errors import UserError
from core.text.numbers import HAN_NUMERAL
from core.text.strings import fold, paragraphs_of, shorten
from core.transfer.archive import LITTER
from core.transfer.file_names import heading_of_name, natural_order
from core.transfer.headings import kind_of
from core.transfer.projects import names
from core.transfer.projects.index_files import indexed_order
from core.transfer.projects.names import Layouts, folder_of
from core.transfer.projects.vault_markup import without_properties
from core.transfer.summary import FileGroup, Role

# In a person's choice, this stands for whatever would be taken as chapters, or for all the files if none would.
ALL = "*"
_SAMPLED, _MOST_NAMED = 5, 3
_LISTED = re.compile(r"[-*+•]\s|\||\d{1,3}[.、]\s|\*\*[^*]{1,20}\*\*[:：]|[^:：，。“”\"【]{1,8}[:：](?!\s*[“\"「])")


@dataclass
class Sorting:
    """Paths are from `root`, the folders that all files share."""

    root: str
    title: str = ""
    has_wiki_links: bool = False
    # None while it is one of several series that could be the book.
    roles: dict[str, Role | None] = field(default_factory=dict)
    # In the book's order.
    chapters: list[str] = field(default_factory=list)
    groups: list[FileGroup] = field(default_factory=list)
    # Files of other kinds, and files of keys.
    unread: list[str] = field(default_factory=list)
    keys: list[str] = field(default_factory=list)

    def paths(self, role: Role | None) -> list[str]:
        return [path for path, own in self.roles.items() if own == role]


@dataclass(eq=False)
class _Series:
    folder: str
    paths: list[str]
    # A known layout says that these are the chapters.
    is_known: bool = False
    title: str = ""

    @property
    def numbers(self) -> set[int]:
        return set(filter(None, map(_number_of, self.paths)))

    @property
    def is_named(self) -> bool:
        """Whether its folder or its files say "chapter"."""
        headings = (heading_of_name(PurePosixPath(path).stem) for path in self.paths)
        return names.is_chapter_folder(self.folder) or any(one and one.kind == "chapter" for one in headings)


def sort_files(
    paths: Collection[str], text_of: Callable[[str], str], choices: Sequence[tuple[str, Role]] = ()
) -> Sorting:
    """Sort files. `text_of` is asked for a few, and never for a dot-file or a file of keys.

    Each choice names a group by its number, or a folder or a file by its name.
    """
    visible = [path for path in paths if not LITTER.search(path)]
    sorting = Sorting(_root_of([path for path in paths if not path.startswith("__MACOSX/")], visible))
    inner = sorted((path.removeprefix(sorting.root) for path in visible), key=natural_order)
    sorting.keys = [path for path in inner if names.is_file_of_keys(path)]
    readable = [path for path in inner if names.may_be_read(path)]
    sorting.unread = sorted({*inner} - {*readable, *sorting.keys})
    layouts = Layouts([path.removeprefix(sorting.root) for path in paths])
    sorter = _Sorter(readable, layouts, lambda path: text_of(sorting.root + path))
    sorting.has_wiki_links = layouts.has_wiki_links
    numbers = sorter.group_numbers()
    for name, role in choices:
        sorter.choose(name, role, numbers)
    sorting.roles, sorting.title = sorter.roles, sorter.settle()
    chapters = sorting.paths("chapters")
    sorting.chapters = indexed_order(chapters, readable, lambda path: text_of(sorting.root + path))
    sorting.roles |= dict.fromkeys({*chapters} - {*sorting.chapters}, "left")
    grouped: dict[tuple[int, Role | None], list[str]] = defaultdict(list)
    for path in readable:
        grouped[numbers[path], sorter.roles[path]].append(path)
    for (number, own), members in sorted(grouped.items(), key=lambda group: group[0][0]):
        first = [shorten(PurePosixPath(path).name, 24) for path in members[:_MOST_NAMED]]
        folder = sorter.folders[members[0]] if members[1:] else folder_of(members[0])
        sorting.groups.append(FileGroup(number=number, folder=folder, role=own, count=len(members), first=first))
    return sorting


def _root_of(paths: list[str], visible: list[str]) -> str:
    """Return the folders that all files are in, less one that is an outline's or a volume's."""
    shared = _shared_folders(paths) or _shared_folders(visible)
    while shared and (topic_of(shared[-1]) == "outline" or names.is_subdivision(shared[-1])):
        shared.pop()
    return "".join(f"{name}/" for name in shared)


def _shared_folders(paths: list[str]) -> list[str]:
    levels = zip(*(path.split("/")[:-1] for path in paths), strict=False)
    return [level[0] for level in takewhile(lambda level: len(set(level)) == 1, levels)]


def _is_extra(path: str) -> bool:
    heading = heading_of_name(PurePosixPath(path).stem)
    return "番外" in folder_of(path) or bool(heading and heading.kind == "extra")


def _number_of(path: str) -> int | None:
    heading = heading_of_name(PurePosixPath(path).stem)
    return heading.number if heading and not _is_extra(path) else None


def _series_folder(path: str) -> str:
    folders = path.split("/")[:-1]
    while folders and names.is_subdivision(folders[-1]):
        folders.pop()
    return "/".join(folders)


def _is_under(path: str, folder: str) -> bool:
    return not folder or f"{path}/".startswith(f"{folder}/")


def _is_prose(text: str) -> bool:
    lines = [line for line in paragraphs_of(without_properties(text[:6000])[0]) if not line.startswith("#")]
    return sum(len(line) for line in lines if _LISTED.match(line)) * 2 <= sum(map(len, lines))


class _Sorter:
    def __init__(self, paths: list[str], layouts: Layouts, text_of: Callable[[str], str]) -> None:
        self._text_of = text_of
        verdicts = {path: layouts.verdict(path) for path in paths}
        self.roles: dict[str, Role | None] = {path: one.role if one else "notes" for path, one in verdicts.items()}
        self.folders = {path: one.folder if one else _series_folder(path) for path, one in verdicts.items()}
        self._chosen: set[str] = set()
        candidates: dict[str, _Series] = {}
        for path in self._without_copies([path for path, one in verdicts.items() if not one or one.role == "chapters"]):
            verdict, folder = verdicts[path], self.folders[path]
            known = _Series(folder, [], verdict is not None, verdict.title if verdict else "")
            candidates.setdefault(folder, known).paths.append(path)
            self.roles[path] = "notes"
        self.series = self._series_among(list(candidates.values()))
        likely = [one for one in self.series if one.is_known] or self.series
        for series in self.series:
            role: Role | None = "left" if series not in likely else None if likely[1:] else "chapters"
            self.roles |= dict.fromkeys(series.paths, role)

    def _without_copies(self, paths: list[str]) -> list[str]:
        """Sort out the plans, reports and copies among numbered files. One chapter may well be called 报告."""
        numbers = {path: number for path in paths if (number := _number_of(path))}
        copies = {path: role for path in numbers if (role := names.role_of_a_copy(PurePosixPath(path).stem))}
        originals = {(folder_of(path), number) for path, number in numbers.items() if path not in copies}
        patterns = {path: re.sub(rf"\d+|{HAN_NUMERAL}+", "", path) for path in copies}
        counts, alike = Counter(map(folder_of, numbers)), Counter(patterns.values())
        sorted_out = {
            path: role
            for path, role in copies.items()
            if (folder_of(path), numbers[path]) in originals
            or alike[patterns[path]] >= max(2, min(3, counts[folder_of(path)]))
        }
        self.roles |= sorted_out
        return [path for path in paths if path not in sorted_out]

    def _are_prose(self, paths: list[str]) -> bool:
        sample = paths[:: len(paths) // _SAMPLED + 1]
        return sum(_is_prose(self._text_of(path)) for path in sample) * 2 >= len(sample)

    def _chapter_headings(self, path: str) -> int:
        text = self._text_of(path)
        return sum(kind_of(line) == "chapter" for line in paragraphs_of(text)) if _is_prose(text) else 0

    def _series_among(self, candidates: list[_Series]) -> list[_Series]:
        numbered, whole_books, unnumbered = [], [], []
        for one in candidates:
            says_so = one.is_known or names.is_chapter_folder(one.folder)
            own = [path for path in one.paths if heading_of_name(PurePosixPath(path).stem) or _is_extra(path)]
            others = {path: self._chapter_headings(path) for path in one.paths if path not in own}
            topical = sum(bool(topic_of(PurePosixPath(path).stem)) for path in own) * 2 > len(own) and not one.is_named
            if any(map(_number_of, own)) and (says_so or (not topical and self._are_prose(own))):
                own += [path for path, count in others.items() if count == 1 or (says_so and not count)]
                numbered.append(_Series(one.folder, own, one.is_known, one.title))
                books = [path for path, count in others.items() if count > 1]
                whole_books += [_Series(one.folder, books)] if books else []
            elif says_so or any(others.values()):
                own += [path for path, count in others.items() if says_so or count]
                whole_books.append(_Series(one.folder, own, one.is_known, one.title))
            elif not topical and (prose := [path for path in one.paths if self._are_prose([path])]):
                unnumbered.append(_Series(one.folder, prose))
        # Numbered essays or diaries are no rival to a folder that says it holds the chapters.
        if any(one.is_known or names.is_chapter_folder(one.folder) for one in numbered):
            numbered = [one for one in numbered if one.is_known or one.is_named]
        if found := _joined(numbered) + whole_books:
            taken = {path for one in found for path in one.paths}
            for one in candidates:  # a prologue or side stories, beside the folder of chapters
                near = [series for series in found if folder_of(series.folder) == one.folder]
                if len(near) == 1:
                    near[0].paths += [path for path in one.paths if _is_extra(path) and path not in taken]
            return found
        has_notes = sum(len(one.paths) for one in unnumbered) < list(self.roles.values()).count("notes")
        # Among notes, a few short pages of prose are notes too.
        return [
            one for one in unnumbered if not has_notes or sum(len(self._text_of(path)) for path in one.paths) > 5000
        ]

    def group_numbers(self) -> dict[str, int]:
        """Number the groups as they are before any choice, so that a number means the same on every preview."""
        series = {path: at for at, one in enumerate(self.series) for path in one.paths}
        order = ("chapters", None, "notes", "left")
        keys = {
            path: (order.index(role), series.get(path, -1), self.folders[path]) for path, role in self.roles.items()
        }
        numbers = {key: number for number, key in enumerate(sorted(set(keys.values())), 1)}
        return {path: numbers[key] for path, key in keys.items()}

    def choose(self, name: str, role: Role, numbers: dict[str, int]) -> None:
        wanted = fold(name).strip("/")
        if name == ALL:
            paths = [path for path, own in self.roles.items() if own in ("chapters", None)] or list(self.roles)
        else:
            paths = [path for path, number in numbers.items() if str(number) == wanted]
            for pattern in (rf"{re.escape(wanted)}(/|$)", rf"(.*/)?{re.escape(wanted)}(/|(\.\w+)?$)"):
                paths = paths or [path for path in self.roles if re.match(pattern, fold(path))]
            if not paths:
                raise UserError("no_such_folder", name=shorten(name, 60))
        if role == "chapters":
            taken = set(filter(None, map(_number_of, paths)))
            is_a_series = any(set(one.paths) <= set(paths) for one in self.series)
            for series in self.series:
                is_rival = self.roles[series.paths[0]] is None and is_a_series
                if is_rival or (taken & series.numbers and series.paths[0] not in self._chosen):
                    self.roles |= {path: "left" for path in series.paths if self.roles[path] != "notes"}
        self.roles |= dict.fromkeys(paths, role)
        self._chosen |= set(paths)

    def settle(self) -> str:
        """Take the last series that could be the book, leave other books' notes, and return the book's title."""
        open_series = [one for one in self.series if self.roles[one.paths[0]] is None]
        if len(open_series) == 1:
            self.roles |= {path: "chapters" for path in open_series[0].paths if self.roles[path] is None}
        ours = [one for one in self.series if any(self.roles[path] == "chapters" for path in one.paths)]
        for other in self.series if ours else ():
            book = folder_of(other.folder)
            if names.is_chapter_folder(other.folder) and not any(_is_under(one.folder, book) for one in ours):
                self.roles |= {
                    path: "left" for path in self.roles if _is_under(path, book) and path not in self._chosen
                }
        return ours[0].title if ours else ""


def _joined(found: list[_Series]) -> list[_Series]:
    """Join neighbouring folders whose chapters number on from each other, as 正文 and 存稿 do."""
    joined: list[_Series] = []
    for one in found:
        for other in joined:
            are_near = folder_of(one.folder) in (folder_of(other.folder), other.folder)
            are_near |= folder_of(other.folder) == one.folder
            if are_near and one.is_named == other.is_named and not one.numbers & other.numbers:
                other.paths += one.paths
                other.is_known |= one.is_known
                break
        else:
            joined.append(one)
    return joined
