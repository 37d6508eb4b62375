"""`inkroom setup`."""
