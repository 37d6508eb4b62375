"""From files to a `Manuscript`. A file's content says what kind it is, since its name may be wrong."""

import re
from collections.abc import Callable, Collection, Sequence
from functools import cache
from pathlib import PurePosixPath
from statistics import median_low

from config.forms import form_named
from core.book.chapters import MAX_CHAPTERS
from core.book.directory import MAX_TITLE
from core.memory.note_text import Note
from core.text.decoding import DAMAGED, decode_text
from core.text.errors import UserError
from core.text.strings import fold, language_of, shorten, storable
from core.transfer import limits
from core.transfer.archive import Allowance, Archive
from core.transfer.file_names import headed_by_name, is_volume, names_only_a_paper, usual_unit
from core.transfer.form_headings import with_usual_headings
from core.transfer.formats import epub, jsonl, markdown, plain, word, word_properties
from core.transfer.formats.unsupported import refuse_unsupported
from core.transfer.headings import Heading
from core.transfer.locales import WORDS
from core.transfer.manuscript import NOT_PLAIN_TEXT, About, Line, Manuscript, Notes, Section, Splitting
from core.transfer.numbering import Headed, in_order, number_sections
from core.transfer.page_numbers import without_page_marks
from core.transfer.projects.names import holds_a_key, is_file_of_keys
from core.transfer.projects.sorting import Sorting, sort_files
from core.transfer.projects.vault_markup import without_properties, without_wiki_links
from core.transfer.splitting import split
from core.transfer.summary import FileGroup, Role
from core.transfer.unwrapping import paragraphs_in, texts_of, wrapping_of, wrapping_of_chapter

File = tuple[str, bytes]

_MARKDOWN, _HTML = (".md", ".markdown"), (".html", ".htm", ".xhtml")
_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
# A zip that has one of these is a document, and no folder.
_DOCUMENT_PARTS = {"[Content_Types].xml", "mimetype", epub.CONTAINER}
_DATA_FILES = (".json", ".csv", ".xml", ".yaml", ".yml", ".toml")
_LONGEST_TITLE = 120
_LONG_CHAPTER = 30_000


def read_manuscript(files: Sequence[File], asked: Splitting | None = None) -> Manuscript:
    """Read one file, or several as if zipped together. Raises a `UserError` that names what is wrong."""
    if sum(len(content) for _, content in files) > limits.MAX_BYTES:
        raise limits.too_large()
    files = [(storable(name), content) for name, content in files]
    name, content = files[0]
    if len(files) == 1 and is_file_of_keys(name):
        raise UserError("file_of_keys", name=name)
    reader = _Reader(asked or Splitting(), Allowance())
    manuscript = reader.manuscript
    if len(files) == 1 and _is_jsonl(name, content):
        text = decode_text(name, content)
        _take_as_given(manuscript, jsonl.read(name, text))
        manuscript.blurb, manuscript.form = jsonl.blurb_in(text), jsonl.form_in(text)
    elif lines := reader.chapter_lines(files):
        _find_sections(manuscript, lines, name, reader.asked)
        if footnotes := reader.footnotes():
            reader.keep_note(WORDS.say(manuscript.language, "footnotes", title=_title_in(name)), "\n\n".join(footnotes))
    elif manuscript.author_notes:
        manuscript.language = language_of("\n".join(note.text[:500] for note in manuscript.author_notes)) or "zh"
    # A folder with no chapters is still previewed, so that a person can say which they are.
    if not manuscript.sections and all(group.role == "chapters" for group in manuscript.groups):
        raise UserError("file_empty", name=name)
    if max(len(manuscript.sections) // 2, *manuscript.numbers, 0) > MAX_CHAPTERS:
        raise limits.too_many_chapters()
    for section in manuscript.sections:
        if len(section.text) > limits.MAX_CHAPTER_CHARACTERS:
            raise UserError("file_unsplit", name=name, limit=limits.MAX_CHAPTER_CHARACTERS)
        if len(section.title) > _LONGEST_TITLE:
            section.title, section.text = shorten(section.title, _LONGEST_TITLE), f"{section.title}\n\n{section.text}"
        if DAMAGED in section.text:
            manuscript.notes["damaged"].append(section.number or section.title)
    # A note's name is no title for a book.
    title = reader.folder_name or _title_in(name) if manuscript.sections else ""
    manuscript.title = shorten(manuscript.title or title, MAX_TITLE)
    return manuscript


class _Reader:
    def __init__(self, asked: Splitting, allowance: Allowance) -> None:
        self.manuscript, self.asked, self.folder_name = Manuscript(), asked, ""
        self._notes = self.manuscript.notes
        self._allowance = allowance
        # Of a folder, as against a file that came alone.
        self._sorting: Sorting | None = None
        # By file, what it loses if it is kept as a note.
        self._lost: dict[str, Notes] = {}

    def chapter_lines(self, files: Sequence[File]) -> list[Line]:
        """Return the lines of the files that hold chapters, and put the others' text among the author's notes."""
        name, content = files[0]
        if len(files) > 1:
            by_path: dict[str, bytes] = {}
            for path, own in files:
                while by_path.setdefault(path, own) != own:  # two files of one name
                    path = re.sub(r"(\.\w+)?$", r"_\1", path, count=1)
            lines = self._sorted(name.partition("/")[0], by_path, by_path.__getitem__)
            self.folder_name = PurePosixPath(self._sorting.root).name if self._sorting else ""
            return lines
        archive = Archive(name, content, self._allowance) if content.startswith(_ZIP) else None
        if archive and not is_document(archive):
            return self._sorted(name, archive.members, archive.read)
        usual: Role = "notes" if names_only_a_paper(PurePosixPath(name).stem) else "chapters"
        role = self.asked.choices[-1][1] if self.asked.choices else usual
        self.manuscript.groups = [FileGroup(number=1, folder="", role=role, count=1, first=[shorten(name, 24)])]
        if role == "notes":
            self.keep_note(name, self._as_written(name, content))
            self._note_losses(name)
        return self.lines(name, content) if role == "chapters" else []

    def _sorted(self, name: str, paths: Collection[str], read: Callable[[str], bytes]) -> list[Line]:
        content_of, unreadable = cache(read), set[str]()

        @cache
        def text_of(path: str) -> str:
            content = content_of(path)
            try:
                return self._as_written(path, content)
            except UserError as problem:
                if not problem.code.startswith("file_"):
                    raise
                unreadable.add(path)  # a chapter's fault is raised when it is read as one
                return ""

        self._sorting = sorting = sort_files(paths, text_of, self.asked.choices)
        if not sorting.roles:
            raise UserError("archive_without_text", name=name)
        self.manuscript.groups = sorting.groups
        self._notes["skipped"] += sorting.unread
        self._notes["keys"] += sorting.keys
        for path in sorting.paths("notes"):
            self.keep_note(path, text_of(sorting.root + path))
            self._note_losses(sorting.root + path)
            self._notes["skipped"] += [path] if sorting.root + path in unreadable else []
        chapters = [(path, content_of(sorting.root + path)) for path in sorting.chapters]
        lines = self.together(chapters) if chapters else []
        self.manuscript.title = sorting.title or self.manuscript.title
        return lines

    def _as_written(self, name: str, content: bytes) -> str:
        """Return a text file's own text, or that of another kind of file with its headings marked."""
        if content.startswith(_ZIP) or _suffix(name) in (*_HTML, *_DATA_FILES):
            reader = _Reader(self.asked, self._allowance)
            lines = [*reader.lines(name, content), *map(Line, reader.footnotes())]
            self._lost[name] = reader.manuscript.notes
            return "\n".join(f"{'#' * min(line.level, 6)} {line.text}" if line.level else line.text for line in lines)
        refuse_unsupported(name, content)
        limits.check_lines(content.count(b"\n") // 2)
        return decode_text(name, content)

    def _note_losses(self, name: str) -> None:
        for kind, lost in self._lost.get(name, {}).items():
            if kind in NOT_PLAIN_TEXT:
                self._notes[kind] += lost

    def footnotes(self) -> list[str]:
        """Return those of the files read so far. A chapter is plain text, which has no place for them."""
        return list(map(str, self._notes["footnotes"]))

    def keep_note(self, name: str, text: str) -> None:
        if holds_a_key(text):
            self._notes["keys"].append(name)
        elif text.strip():
            self.manuscript.author_notes.append(Note(name, storable(text)))

    def lines(self, name: str, content: bytes) -> list[Line]:
        if not content.startswith(_ZIP):
            refuse_unsupported(name, content)
            limits.check_lines(content.count(b"\n") // 2)  # in UTF-16, other characters have that byte too
            return self._text(name, decode_text(name, content))
        archive = Archive(name, content, self._allowance)
        if body := word.body_in(archive):
            self._take(word_properties.about_in(archive))
            return word.read(archive, body, self._notes)
        if epub.CONTAINER in archive.members:
            self._take(epub.about_in(archive))
            self.manuscript.title, lines = epub.read(archive, self._notes)
            return lines
        raise UserError("file_unsupported", name=name, kind=_suffix(name).lstrip(".") or "zip")

    def _take(self, about: About) -> None:
        self.manuscript.blurb = self.manuscript.blurb or about.blurb
        self.manuscript.form = form_named(about.form or self.manuscript.form).key

    def _text(self, name: str, text: str) -> list[Line]:
        if _suffix(name) in _HTML or re.match(r"\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html)", text, re.IGNORECASE):
            return epub.read_html(text, name, self._notes)
        if _suffix(name) in _DATA_FILES:
            raise UserError("file_unsupported", name=name, kind=_suffix(name).lstrip("."))
        if not (self.asked.keep_lines or self.manuscript.blurb):
            about, text = (markdown if _suffix(name) in _MARKDOWN else plain).take_about(text)
            self._take(about)
        if _suffix(name) not in _MARKDOWN:
            return plain.read(text)
        if self._sorting and not self.asked.keep_lines:
            text, properties = without_properties(text)
            self._notes["properties"] += properties
        self._notes["links"] += [name for _ in markdown.WEB_LINK.finditer(text)]
        has_wiki_links = self._sorting and self._sorting.has_wiki_links
        return markdown.read(without_wiki_links(text) if has_wiki_links else text, self._notes)

    def together(self, files: Sequence[File]) -> list[Line]:
        """Return the lines of files that are in order, each headed as a chapter."""
        if len(files) == 1:
            return headed_by_name(files[0][0], self.lines(*files[0]), alone=True)
        read: list[tuple[str, list[Line]]] = []
        count = 0
        for path, content in files:
            read.append((path, self.lines(path, content)))
            limits.check_lines(count := count + len(read[-1][1]))
        lines: list[Line] = []
        folder, unit = "", usual_unit(read)
        for path, own in read:
            if folder != (folder := PurePosixPath(path).parent.name) and is_volume(folder):
                lines.append(Line(folder, 1, True))
            headed = headed_by_name(path, own, alone=False, unit=unit)
            self._notes["empty"] += [] if headed else [path]
            lines += headed
        return lines


def is_document(archive: Archive) -> bool:
    return bool(_DOCUMENT_PARTS & archive.members.keys() or word.body_in(archive))


def _suffix(name: str) -> str:
    return PurePosixPath(name.strip()).suffix.lower()


def _is_jsonl(name: str, content: bytes) -> bool:
    return _suffix(name) in (".jsonl", ".ndjson") or re.match(rb'(?:\xef\xbb\xbf)?\{"number":', content) is not None


def _find_sections(manuscript: Manuscript, lines: list[Line], name: str, asked: Splitting) -> None:
    notes = manuscript.notes
    step = max(1, len(lines) // 500)
    manuscript.language = language_of("\n".join(line.text[:200] for line in lines[::step])) or "zh"
    lines = lines if asked.keep_lines else without_page_marks(lines, notes)
    lines = lines if asked.example else with_usual_headings(lines, manuscript.language, manuscript.form)
    if not any(line.level for line in lines):
        lines = headed_by_name(name, lines, alone=True)
    found = split(lines, notes, asked)
    opening, *parts = found.parts
    if found.title and (len(found.title) > MAX_TITLE or fold(manuscript.title) not in ("", fold(found.title))):
        opening.lines.insert(0, Line(found.title, 0, True))
    manuscript.title, manuscript.numbered = manuscript.title or found.title, found.numbered
    usual = wrapping_of(lines[len(lines) // 4 :]) or wrapping_of(lines)
    bodies = [*(part.lines for part in found.parts), found.back_matter]
    front, *texts, back = texts_of([paragraphs_in(own, wrapping_of_chapter(own, usual)) for own in bodies])

    def matter(key: str, text: str) -> list[Headed]:
        title = WORDS.say(manuscript.language, key)
        if not asked.keep_lines and text.strip("《》").lower() in ("目录", "目錄", "contents", "正文"):
            notes["contents"].append(text)
            return []
        return [(Heading("extra", title, title=title), text)] if text else []

    headed = [(part.heading, text) for part, text in zip(parts, texts, strict=True) if part.heading]
    if opening.size and not any(part.number is not None for part in parts):
        notes["no_headings"].append(name)
        headed.insert(0, (Heading("chapter", "", 1), front))
    else:
        headed = matter("front_matter", front) + headed
    manuscript.sections = number_sections(headed + matter("back_matter", back), notes, keep_lines=asked.keep_lines)
    notes["oversized"] += _oversized(manuscript.sections)


def _oversized(sections: list[Section]) -> list[int | str]:
    """Return the sections that are so much longer than the others that they probably hold a missed heading."""
    usual = median_low([len(one.text) for one in sections if one.number] or [0])
    return [one.number or one.title for one in sections if len(one.text) > max(usual * 5, _LONG_CHAPTER)]


def _take_as_given(manuscript: Manuscript, sections: list[Section]) -> None:
    notes, texts = manuscript.notes, dict[int | None, str]()
    manuscript.language = language_of("\n".join(section.text[:200] for section in sections[:500])) or "zh"
    for section in sections:
        heading = section.heading(manuscript.language)
        if not section.text.strip():
            notes["empty"].append(heading)
        elif section.number and texts.get(section.number) == section.text:
            notes["twice"].append(section.number)
        elif section.number and section.number in texts:
            notes["set_aside"].append(heading)
            manuscript.sections.append(Section(None, heading, section.text))
        else:
            texts[section.number] = section.text
            manuscript.sections.append(section)
    manuscript.sections = in_order(manuscript.sections, notes)


def _title_in(name: str) -> str:
    stem = PurePosixPath(name.replace("\\", "/")).stem
    quoted = re.search("《(.+?)》", stem)
    return quoted[1] if quoted else stem
