"""Reading `.env` and `inkroom.toml` as flat INKROOM_ names, however an editor saved them."""

import codecs
import io
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from dotenv.parser import parse_stream

PREFIX = "INKROOM_"


class BadSetting(Exception):
    """Start-up cannot go on. The text names the setting and the fix, and never holds a secret."""


def read_dotenv(path: Path) -> Iterator[tuple[str, str]]:
    """Nothing is interpolated: a key may hold a dollar sign. Other programs' lines are not ours to judge."""
    for line in parse_stream(io.StringIO(_text_of(path))):
        written = line.original.string
        if (line.error or (line.key and line.value is None)) and PREFIX in written.upper():
            number = line.original.line + written[: len(written) - len(written.lstrip())].count("\n")
            raise BadSetting(f"{path}, line {number}: write it as INKROOM_NAME=value, and close any quotation mark.")
        if line.key and line.value:
            yield line.key, line.value


def read_toml(path: Path) -> Iterator[tuple[str, str]]:
    try:
        table = tomllib.loads(_text_of(path))
    except tomllib.TOMLDecodeError as error:
        raise BadSetting(f'{path} is not valid TOML: {error}. Text goes in quotes: name = "value".') from None
    return _flatten(table, PREFIX, path)


def _flatten(table: dict[str, Any], prefix: str, path: Path) -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        key = key.strip().upper().replace("-", "_")
        name = key if key.startswith(PREFIX) else prefix + key
        if isinstance(value, dict):
            yield from _flatten(value, f"{name}__", path)
        elif isinstance(value, list):
            raise BadSetting(f"{name} (in {path}): give one value, not a list.")
        else:
            yield name, str(value)


def _text_of(path: Path) -> str:
    try:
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
            return text.replace("\r\n", "\n")
    raise BadSetting(f"{path} cannot be read as text. Save it as UTF-8.")
