"""Which settings the model form writes, and whether anything outranks the file that it writes them to."""

from pathlib import Path

from config.loading import ENVIRONMENT, TOML_NAME, gather
from config.settings import Settings

GROUP = "INKROOM_MODEL__"
FIELDS = ("provider", "base_url", "api_key", "name", "window")
# These describe one provider's models, and would be wrong at another.
GO_WITH_IT = ("light_name", "price", "light_price")
NAMES = tuple(GROUP + field.upper() for field in (*FIELDS, *GO_WITH_IT))


def outranking(settings: Settings) -> tuple[str, str] | None:
    """Return a setting that would make saving the form change nothing, and where it is set."""
    given, ours = gather(lambda _: None), (settings.home / TOML_NAME).resolve()
    for name in NAMES:
        where = given[name].where if name in given else None
        if where and (where == ENVIRONMENT or Path(where).resolve() != ours):
            return name, where
    return None
