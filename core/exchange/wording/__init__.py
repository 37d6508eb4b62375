"""The few words that go into a manuscript, in the book's language."""

from pathlib import Path

from core.phrasebook import Phrasebook

WORDS = Phrasebook(Path(__file__).parent)
