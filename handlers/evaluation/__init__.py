"""Trying a model on a short labelled story, through the steps that a real book goes through."""
