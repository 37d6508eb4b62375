"""Chapters and their versions."""
