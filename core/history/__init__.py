"""Changesets: who changed what and why, and undo."""
