"""The log, on standard error, with no secret in it whichever library writes the line."""

import logging
import re

from pydantic import BaseModel, SecretStr

_QUERY = re.compile(r"\?[\w%.-]+=\S*")
_PASSWORD_IN_URL = re.compile(r"(?<=://)[^/\s]*@")
# Anything shorter is a placeholder, and hiding it would garble ordinary words.
SHORTEST_SECRET = 8


def without_password(text: str) -> str:
    return _PASSWORD_IN_URL.sub("…@", text)


class Log(logging.Formatter):
    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(message)s", "%Y-%m-%d %H:%M:%S")
        self._secrets: set[str] = set()
        handler = logging.StreamHandler()
        handler.setFormatter(self)
        logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)

    def hide(self, value: object) -> None:
        """A secret, or all those in a group of settings."""
        if isinstance(value, BaseModel):
            for _, member in value:
                self.hide(member)
        elif isinstance(value, SecretStr) and len(value) >= SHORTEST_SECRET:
            self._secrets.add(value.get_secret_value())

    def format(self, record: logging.LogRecord) -> str:
        line = without_password(_QUERY.sub("?…", super().format(record)))
        for secret in self._secrets:
            line = line.replace(secret, "…")
        return line
