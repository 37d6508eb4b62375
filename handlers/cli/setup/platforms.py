"""Choosing the chat platform, and listing what is left to do in its console."""

from handlers.cli.logs import without_password
from handlers.cli.setup.draft import PUBLIC_URL, Draft
from handlers.platforms import PLATFORMS, SCANNED

NONE = "none"
CHOICES = {choice: platform for platform in PLATFORMS.values() for choice in platform.choices}
SCANS = {PLATFORMS[name].scan_choice: PLATFORMS[name] for name in SCANNED}


def choose_platform(draft: Draft) -> str:
    # The scans come last, since scripts answer by number.
    labels = {choice: draft.asker.say(f"platform.{choice}") for choice in [*CHOICES, NONE, *SCANS]}
    current = next(filter(None, (platform.current_choice(draft) for platform in PLATFORMS.values())), NONE)
    return draft.asker.choose("which_platform", labels, current)


def next_steps(draft: Draft, choice: str) -> list[str]:
    """Return the steps to take once the server runs."""
    say, platform = draft.asker.say, CHOICES[choice]
    url = without_password(draft.answers.get(PUBLIC_URL) or say("your_address")) + platform.webhook_path
    return [*platform.next_steps(draft, choice, url), say("next.guide", guide=say(f"guide.{platform.field}"))]
