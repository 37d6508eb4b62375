"""Waking, running and recovering tasks on RQ."""
