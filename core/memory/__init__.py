"""The ledger of what is true in the story, and from when."""
