"""The few words that the page says for itself."""

from pathlib import Path

from core.text.catalog import Catalog

WORDS = Catalog(Path(__file__).parent, "workbench")
