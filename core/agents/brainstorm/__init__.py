"""Choices that a model offers, of which only one that a person keeps enters the book."""
