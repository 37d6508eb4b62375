"""What a server's counts of prompt tokens tell: how its tokenizer differs from our estimate, and what it left unread.

Ollama and some other servers drop part of a long prompt, or a request's tools, and answer as if they had not. A low
count is only a suspicion, since a cache or a thrifty tokenizer lowers it too. A probe settles it.
"""

from dataclasses import replace

from config.providers import Profile
from core.llm.interface import Message, Request, prompt_tokens
from core.llm.reply import Usage

# The purpose that a probe is recorded under, and its cap.
PROBE, PROBE_CAP = "probe", 16
# The thriftiest tokenizers count a little over half of our estimate, and the most lavish about twice it.
_LEAST_SHARE, _USUAL_SHARE, _MOST_SHARE = 0.45, 0.7, 3.0
# One prompt's share is rarely further below the last one's than this.
_SPREAD = 0.8
_MARGIN = 1.05
# In a shorter prompt the chat template weighs too much.
_LEAST_TELLING = 500
# No window is this small, so a lower count is a gateway's mistake.
_SMALLEST_CUT = 1024
_USUAL_WINDOWS = tuple(2**power for power in range(11, 19))
# Ollama keeps a few tokens of the start besides.
_KEPT = 4
_PADDING_WORDS = 40


class PromptCounts:
    """One model's counts so far. Fields are replaced whole, with no lock: a lost update costs one more probe."""

    def __init__(self, profile: Profile) -> None:
        self._profile = profile
        # The server's tokens to each that we estimate, at most. Learnt only where a prompt must never overflow.
        self.density = 1.0
        self._last_share = 0.0
        # The highest count so far, and the longest estimate that a probe has cleared, with the window of that time.
        self._longest = 0
        self._cleared: tuple[int, int | None] = (0, None)
        self.reads_tools = False

    def may_be_cut(self, request: Request, usage: Usage, cap: int, served: int | None) -> bool:
        """Whether the count is too low for the prompt, or is just what a full window leaves of one."""
        sent, is_ollama = prompt_tokens(request), self._profile.lists_loaded_models
        is_cleared = sent <= self._cleared[0] and served == self._cleared[1]
        # Ollama drops whole messages first, which may leave very little.
        if is_cleared or usage.input <= (0 if is_ollama and sent > _SMALLEST_CUT else _SMALLEST_CUT):
            return False
        if usage.input < sent * _LEAST_SHARE:
            return True
        if self._profile.refuses_overflow or (served and not is_ollama and sent * _MOST_SHARE < served):
            return False
        # Ollama may have been restarted with a smaller window than it has shown.
        windows = [size for size in (*_USUAL_WINDOWS, served) if size and (is_ollama or size >= self._longest)]
        is_full = any(abs(usage.input - left) <= _KEPT for size in windows for left in (size, size // 2, size - cap))
        return is_full or usage.input < sent * self._last_share * _SPREAD

    def may_lack_tools(self, request: Request, usage: Usage) -> bool:
        if not request.tools or self.reads_tools or self._profile.refuses_overflow:
            return False
        halfway = (prompt_tokens(request) + prompt_tokens(replace(request, tools=()))) / 2
        return usage.input < halfway * max(self._last_share, _USUAL_SHARE)

    def note_whole(self, request: Request, usage: Usage) -> None:
        self._longest = max(self._longest, usage.input)
        if (sent := prompt_tokens(request)) >= _LEAST_TELLING and not request.tools:
            self._last_share = min(usage.input / sent, _MOST_SHARE)
            self._raise_density(self._last_share * _MARGIN)

    def note_cleared(self, request: Request, served: int | None) -> None:
        self._cleared = prompt_tokens(request), served

    def note_cut(self, request: Request, served: int | None) -> None:
        """A prompt that we took to fit did not, so the next is made shorter."""
        if served and (sent := prompt_tokens(request)) < served:
            self._raise_density(served / sent / _SPREAD)

    def _raise_density(self, share: float) -> None:
        if self._profile.lists_loaded_models:
            self.density = min(max(self.density, share), _MOST_SHARE)


def padded(request: Request) -> Request:
    """Return the probe for a cut: the request with more words where servers cut first, which also defeats a cache."""
    messages = list(request.messages)
    at = next(place for place, message in enumerate(messages) if message.role != "system")
    messages[at] = replace(messages[at], content="pad " * _PADDING_WORDS + messages[at].content)
    return replace(request, messages=tuple(messages))


def missed_padding(usage: Usage, probed: Usage | None) -> bool:
    return probed is None or abs(probed.input - usage.input) < _PADDING_WORDS / 4


def only_tools(request: Request) -> Request:
    """Return the probe for dropped tools, whose count is next to nothing without them."""
    return replace(request, messages=(Message("user", "OK"),))


def missed_tools(probe: Request, probed: Usage | None) -> bool:
    return probed is not None and probed.input < prompt_tokens(probe) * _LEAST_SHARE / 2
