"""The few words that the Feishu adapter says for itself."""

from pathlib import Path

from core.phrasebook import Phrasebook

say = Phrasebook(Path(__file__).with_name("wording")).say
