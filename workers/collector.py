"""The garbage collector's settings for a process that builds prompts."""

import gc


def calm_collector() -> None:
    """A prompt makes thousands of objects that die with it. By default they set off a search of all the libraries'."""
    gc.freeze()
    gc.set_threshold(50_000)
