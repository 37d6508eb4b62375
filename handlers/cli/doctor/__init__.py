"""`inkroom doctor`, and the checks that it shares with `inkroom setup`."""
