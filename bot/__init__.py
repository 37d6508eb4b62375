"""The conversation: commands, rights, cards and wording. Knows no platform."""
