"""How the book's things look as cards."""
