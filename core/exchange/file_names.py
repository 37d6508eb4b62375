"""What a file's name says of the chapter in it, and of its place among other files."""

import re
from pathlib import PurePosixPath

from core.exchange.headings import HAN_NUMERAL, Heading, heading_in, opens_a_book, read_numeral
from core.exchange.manuscript import Line, Section
from core.text import has_chinese

_DATE = re.compile(r"20\d\d[-._年]\d\d?(?:[-._月]\d\d?日?)?")
_OWN = ("chapter", "episode", "extra")
_FILE_LEVEL = 2


def kind_of(text: str) -> str:
    heading = heading_in(text)
    return heading.kind if heading and not heading.doubtful else ""


def natural_order(path: str) -> list[tuple[int, list[tuple[int, str]]]]:
    """2 before 10, and 二 before 十. A prologue comes first, and whatever else has no number last."""
    order = []
    for depth, part in enumerate((*PurePosixPath(path).parent.parts, PurePosixPath(path).stem), 1):
        heading = _heading_of_name(part)
        number = heading.number if heading else None
        is_folder = depth < len(PurePosixPath(path).parts)
        rank = 1 if number is not None else 0 if opens_a_book(part) else 1 if is_folder and "番外" not in part else 2
        pieces = re.split(rf"(\d{{1,9}}|{HAN_NUMERAL}{{1,9}})", part.translate(str.maketrans("上中下", "123")).lower())
        natural = [(read_numeral(piece), "") if at % 2 else (-1, piece) for at, piece in enumerate(pieces)]
        # "012 第3章" is ordered by its first number, and "书名 第3章" by the chapter's.
        order.append(
            (rank, natural if part[:1].isdecimal() and len(pieces) > 3 else [(-1, ""), (number or 0, ""), *natural])
        )
    return order


def _heading_of_name(stem: str) -> Heading | None:
    """第3章 夜渡, 003, 003-夜渡, chapter_3, 渡口第3章 or 渡口_003."""
    stem = _DATE.sub("", stem).strip(" _-")
    for pattern in (r".+", r"第.+[章回].*|(?<![a-z])ch(?:apter)?[ _-]?\d.*", r"(?<![\dv(（])\d{1,4}$"):
        found = re.search(pattern, stem, re.IGNORECASE)
        if found and (heading := heading_in(re.sub(r"^(\d+)(?=[^\W\d_])", r"\1 ", found[0]))):
            return heading
    return None


def headed_by_name(path: str, lines: list[Line], *, alone: bool) -> list[Line]:
    """A chapter's file may have its heading inside, or only its name to go by."""
    filled = [at for at, line in enumerate(lines) if line.text.strip()]
    if not filled:
        return []
    stem = PurePosixPath(path).stem
    first, named = lines[filled[0]], _heading_of_name(stem)
    if alone and not (named and named.kind in ("chapter", "extra")):
        return lines
    inside = [at for at in filled if kind_of(lines[at].text) in ("chapter", "episode")]
    if alone and inside:
        return lines
    if len(inside) > 1:
        return [line._replace(level=_FILE_LEVEL) if kind_of(line.text) in _OWN else line for line in lines]
    if at := next((at + 1 for at in (*inside, filled[0]) if at in filled[:3] and kind_of(lines[at].text) in _OWN), 0):
        return [Line(lines[at - 1].text, _FILE_LEVEL, True), *lines[: at - 1], *map(_below_the_file, lines[at:])]
    title = named.title if named and named.number is not None else stem
    if first.level or first.text.strip() in (stem, title):
        own = heading_in(first.text, marked=True)
        same_number = own and named and own.number == named.number and own.number is not None
        title, lines = own.title if own and same_number else first.text.strip(), lines[filled[0] + 1 :]
    if named and named.number is not None and kind_of(title) != "extra":
        language = "zh" if has_chinese(stem + first.text) else "en"
        title = Section(named.number or None, title, "").heading(language)
    return [Line(title, _FILE_LEVEL, True), *map(_below_the_file, lines)]


def _below_the_file(line: Line) -> Line:
    return line._replace(level=line.level + _FILE_LEVEL) if line.level else line
