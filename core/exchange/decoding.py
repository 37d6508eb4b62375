"""A text file's bytes as text, whatever saved them."""

import codecs
import re
from collections import Counter
from functools import cache

from core.errors import Problem

DAMAGED = "\ufffd"

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    "\ufeff".encode("gb18030"): "gb18030",
}
_OFFICE = b"\xd0\xcf\x11\xe0"
_OTHER_KINDS = {
    b"%PDF": "PDF",
    b"{\\rtf": "RTF",
    b"Rar!": "RAR",
    b"7z\xbc\xaf": "7z",
    b"\x1f\x8b": "gzip",
    b"PK\x03\x04": "zip",
    b"\x89PNG": "PNG",
    b"\xff\xd8\xff": "JPEG",
    b"GIF8": "GIF",
}
# Of two that read equally well, the earlier wins.
_CANDIDATES = ("utf-8", "gb18030", "cp950", "big5hkscs", "cp1252", "mac-roman", "utf-16-le", "utf-16-be")
_SAMPLE = 30_000
_LEAST_SCORE = 0.55
_MOST_DAMAGE = 0.002
_COMMONEST = frozenset(
    "的一是了不在人有我他她你这這个個们們中来來上大为為和到说說道时時要就出也得里裡着著那之子去看好第章"
)
_PUNCTUATION = "，。、；：？！“”‘’（）《》「」『』【】…—–·　\xa0"
_WESTERN = "àáâäçèéêëíîïñóôöùúûüßæœÉ£«»"
_CONTROL = re.compile("\x1b\\[[\\d;]*m|[\x00-\x08\x0e-\x1f\x7f\ufeff\ufffe\uffff]")
_LINE_END = re.compile("[\r\x0b\x0c\x85\u2028\u2029]")
# What is left of UTF-8 that was opened as Western text or as GBK, and saved again.
_GARBLED = re.compile("锟斤拷|銆[傘愩]|鈥[溾滀]|鐨[勪勬勫]|â€|ã€|ï¼|\ufffd")


def decode_text(name: str, content: bytes) -> str:
    """With \\n for every line end. A stray broken byte becomes `DAMAGED`; anything worse raises a `Problem`."""
    _refuse_other_kinds(name, content)
    encoding = next((encoding for mark, encoding in _MARKS.items() if content.startswith(mark)), None)
    text = content.decode(encoding or _likeliest_encoding(name, content), errors="replace")
    if len(_CONTROL.findall(text[:_SAMPLE].rstrip("\0"))) > 3 + min(len(text), _SAMPLE) // 20:
        raise Problem("file_not_text", name=name)
    text = tidy(text)
    garbled = sum(1 for _ in _GARBLED.finditer(text))
    if garbled > 2 + len(text) * _MOST_DAMAGE and (first := _GARBLED.search(text)):
        raise Problem("file_garbled", name=name, line=text.count("\n", 0, first.start()) + 1)
    return text


def tidy(text: str) -> str:
    return _CONTROL.sub("", _LINE_END.sub("\n", text.replace("\r\r\n", "\n").replace("\r\n", "\n")))


def _refuse_other_kinds(name: str, content: bytes) -> None:
    if content.startswith(_OFFICE):
        # Word keeps a docx that has a password in the container of the old format.
        if "EncryptedPackage".encode("utf-16-le") in content:
            raise Problem("file_locked", name=name)
        raise Problem("file_old_word", name=name)
    kind = next((kind for mark, kind in _OTHER_KINDS.items() if content.startswith(mark)), None)
    if kind or content[60:68] == b"BOOKMOBI":
        raise Problem("file_unsupported", name=name, kind=kind or "MOBI")


def _likeliest_encoding(name: str, content: bytes) -> str:
    """That bytes decode proves little: Big5 is valid GB18030. So each reading is scored on how ordinary it looks."""
    # UTF-16 has a NUL in each line end and each Latin letter. Anything else has at most a stray one.
    head = content[:_SAMPLE].rstrip(b"\0")
    if head.count(b"\0") <= 1 + len(head) // 500 and _is_utf8(content):
        return "utf-8"
    telling = re.search(rb"[\x80-\xff]", content)
    start = telling.start() // 2 * 2 if telling else 0
    sample = content[start : start + _SAMPLE]
    scores = {encoding: _score(sample.decode(encoding, errors="replace"), encoding) for encoding in _CANDIDATES}
    best = max(scores, key=scores.__getitem__)
    if scores[best] >= _LEAST_SCORE:
        return best
    from charset_normalizer import from_bytes

    if guess := from_bytes(sample).best():
        raise Problem("file_encoding", name=name, encoding=guess.encoding)
    raise Problem("file_not_text", name=name)


def _is_utf8(content: bytes) -> bool:
    """A few broken characters among many good ones do not make it something else."""
    text = content.decode(errors="replace")
    broken = text.count(DAMAGED) - content.count(DAMAGED.encode())
    return broken * 10 <= len(text) - len(text.encode("ascii", "ignore")) - broken


def _score(text: str, encoding: str) -> float:
    wide = encoding.startswith("utf-16")
    counts = Counter(text if wide else re.sub(r"[\t-\r -~]+", "", text))
    if encoding in ("cp1252", "mac-roman"):
        # Western text has its accents and curly quotes one or two at a time.
        alone = re.findall(r"(?<![^\x00-\x7f])[^\x00-\x7f]{1,3}(?![^\x00-\x7f])", text)
        good = sum(0.95 if one in _PUNCTUATION else 0.9 * (one in _WESTERN) for one in "".join(alone))
    else:
        good = sum(
            count * (1.3 if one in _COMMONEST else one in _ordinary() or one in _PUNCTUATION or "\t" <= one <= "~")
            for one, count in counts.items()
        )
    return good / max(counts.total(), 1) * (0.9 if wide else 1)


@cache
def _ordinary() -> frozenset[str]:
    """The characters that GB2312 and Big5 each rank as frequent."""

    def block(encoding: str, leads: range, trails: list[int]) -> set[str]:
        return {bytes([lead, trail]).decode(encoding, "ignore") for lead in leads for trail in trails}

    high = [*range(0xA1, 0xFF)]
    return frozenset(
        block("gb2312", range(0xB0, 0xD8), high) | block("big5", range(0xA4, 0xC6), [*range(0x40, 0x7F), *high])
    )
