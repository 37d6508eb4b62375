"""The editorial desk: approval, comments and proposals."""
