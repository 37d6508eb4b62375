"""The few words that the page says for itself."""

from pathlib import Path

from core.phrasebook import Phrasebook

WORDS = Phrasebook(Path(__file__).with_name("wording"))
