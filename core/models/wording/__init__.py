"""What this package says to a model."""

from pathlib import Path

from core.phrasebook import Phrasebook

WORDING = Phrasebook(Path(__file__).parent)
