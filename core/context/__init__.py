"""Choosing what a prompt gets to see."""
