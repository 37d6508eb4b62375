"""The short phrases that code puts into prompts and entries. They need no template engine, which is slow to load."""

from pathlib import Path

from core.text.catalog import Catalog

LABELS = Catalog(Path(__file__).parent, "prompts")
