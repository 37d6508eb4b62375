"""Reading `.env` and `inkroom.toml` as flat INKROOM_ names, however an editor saved them."""

import codecs
import io
import logging
import re
import tomllib
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from dotenv.parser import parse_stream

log = logging.getLogger(__name__)

PREFIX = "INKROOM_"

# What comes along when a line is copied from a web page or a chat.
_PASTED = str.maketrans({"\xa0": " ", "\u3000": " "} | dict.fromkeys("\u200b\u200e\u200f\u2060\ufeff"))
_CURLY_QUOTED = re.compile("[“”‘’](.*)[“”‘’]")


class BadSetting(Exception):
    """Start-up cannot go on. The text names the setting and the fix, and never holds a secret."""


def read_dotenv(path: Path) -> Iterator[tuple[str, str]]:
    """Nothing is interpolated: a key may hold a dollar sign. Other programs' lines are not ours to judge."""
    for line in parse_stream(io.StringIO(text_of(path))):
        written = line.original.string
        if (line.error or (line.key and line.value is None)) and PREFIX in _narrow(written).upper():
            number = line.original.line + written[: len(written) - len(written.lstrip())].count("\n")
            raise BadSetting(f"{path}, line {number}: write it as INKROOM_NAME=value, and close any quotation mark.")
        if line.key and line.value:
            quoted = _CURLY_QUOTED.fullmatch(line.value)
            yield _narrow(line.key), quoted[1] if quoted else line.value


def read_toml(path: Path) -> Iterator[tuple[str, str]]:
    try:
        table = tomllib.loads(text_of(path))
    except tomllib.TOMLDecodeError as error:
        raise BadSetting(f'{path} is not valid TOML: {error}. Text goes in quotes: name = "value".') from None
    return _flatten(table, PREFIX, path)


def setting_name(key: str, prefix: str) -> str:
    """Of a TOML key, in a table whose settings start with `prefix`."""
    key = key.strip().upper().replace("-", "_")
    return key if key.startswith(PREFIX) else prefix + key


def _flatten(table: dict[str, Any], prefix: str, path: Path) -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        name = setting_name(key, prefix)
        if isinstance(value, dict):
            yield from _flatten(value, f"{name}__", path)
        elif isinstance(value, list) and name.startswith(f"{PREFIX}ACCESS__"):
            yield name, ",".join(map(str, value))
        elif isinstance(value, list):
            raise BadSetting(f"{name} (in {path}): give one value, not a list.")
        else:
            yield name, str(value)


def _narrow(text: str) -> str:
    """A Chinese input method types full-width letters."""
    return unicodedata.normalize("NFKC", text)


def _warn_of_namesakes(path: Path) -> None:
    """Notepad adds .txt to a name, and Windows then hides it."""
    for name in (f"{path.name}.txt", path.name.upper(), path.name.capitalize()):
        if name != path.name and path.with_name(name).is_file():
            log.warning("%s is ignored. To use it, rename it to %s.", path.with_name(name), path.name)


def text_of(path: Path) -> str:
    try:
        if not path.exists():
            _warn_of_namesakes(path)
        # A folder called .env is somebody's virtual environment.
        content = path.read_bytes() if path.is_file() else b""
    except OSError as error:
        raise BadSetting(f"{path} cannot be read ({error.strerror}). Check its permissions.") from None
    utf16 = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    for encoding in ("utf-16",) if utf16 else ("utf-8-sig", "gb18030"):
        try:
            text = content.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return re.sub("\r+\n?", "\n", text).translate(_PASTED)
    raise BadSetting(f"{path} cannot be read as text. Save it as UTF-8.")
