"""The book. Knows no chat."""
