"""What a server's program gets of our environment, and what it said as it failed."""

import os
import re
from pathlib import Path

_PROXIES = {"HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "NO_PROXY", "NODE_USE_ENV_PROXY"}
_CERTIFICATE_FILES = {"SSL_CERT_FILE", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE", "NODE_EXTRA_CA_CERTS"}
_ERROR_LINE = re.compile(r"(?i)^(?=\S).*(?:error|exception|fatal|panic)")


def network_variables() -> dict[str, str]:
    """Return the proxy and CA variables. Paths are made absolute, since the program starts in another folder."""
    found = {}
    for name, value in os.environ.items():
        if name.upper() in _PROXIES:
            found[name] = value
        elif name in _CERTIFICATE_FILES and value:
            found[name] = str(Path(value).absolute())
        elif name == "SSL_CERT_DIR" and value:
            found[name] = os.pathsep.join(str(Path(one).absolute()) for one in value.split(os.pathsep))
    return found


def cause_in(errors: str) -> str:
    """Pick the last line that names an error, or else the last line. Node ends with a stack and its version."""
    lines = [line for line in errors.splitlines() if line.strip()]
    return next(filter(_ERROR_LINE.match, reversed(lines)), lines[-1] if lines else "").strip()
