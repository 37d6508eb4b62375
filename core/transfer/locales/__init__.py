"""The few words that go into a manuscript, in the book's language."""

from pathlib import Path

from core.text.catalog import Catalog

WORDS = Catalog(Path(__file__).parent, "export")
