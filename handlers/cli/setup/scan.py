"""A scan at the terminal: the QR code, its link, and the wait."""

import io
import math
import shutil
import sys
import threading

import segno

from handlers.cli.output import show
from handlers.registration import Registered, Registration, say

_BORDER = 2
# White on black whatever the terminal's theme, since some scanners cannot read an inverted code.
_COLOURS, _RESET = "\x1b[97;40m", "\x1b[0m"


def scan(registration: Registration, platform: str, language: str) -> Registered:
    """Show the code and wait for it to be scanned. Raises `ScanFailed`."""
    show("\n" + say(language, f"how.{platform}"))
    code, drawn = segno.make_qr(registration.content, error="L", boost_error=False), io.StringIO()
    code.terminal(drawn, compact=True, border=_BORDER)
    rows, terminal = drawn.getvalue().splitlines(), sys.stdout.isatty()
    print("\n".join(f"{_COLOURS}{row}{_RESET}" if terminal else row for row in rows))
    if terminal and len(rows[0]) > shutil.get_terminal_size().columns:
        show(say(language, "narrow", columns=len(rows[0])))
    show(say(language, "link", link=registration.link))
    show(say(language, "waiting", minutes=math.ceil(registration.seconds / 60)))
    return registration.wait(threading.Event())
