"""The model stand-in with each provider's habits, as its documents and its users reported them in December 2026."""

import json
from collections.abc import Callable
from dataclasses import dataclass, replace

from tests.standins.model import Error, ModelStandIn, Say

OLD, NEW = "max_tokens", "max_completion_tokens"
BOTH_FORMATS, OBJECTS = ("json_schema", "json_object"), ("json_object",)
THOUGHT = "嗯"
SIGNATURE = {"google": {"thought_signature": "c2lnbmVk"}}
# How servers say that a model has no tools.
NO_TOOLS = {
    "ollama": Error(400, "registry.ollama.ai/library/gemma3:27b does not support tools", type="api_error"),
    "vllm": Error(400, '"auto" tool choice requires --enable-auto-tool-choice and --tool-call-parser to be set', 400),
    "llama.cpp": Error(500, "tools param requires --jinja flag", 500, "server_error"),
    "generic": Error(404, "No endpoints found that support tool use.", 404),
}
_EFFORTS = {"none": 0, "minimal": 0, "low": 1500}
_FULL_EFFORT = 30_000


def _switched(body):
    return 0 if body.get("thinking") == {"type": "disabled"} else _by_effort(body)


def _by_effort(body):
    return _EFFORTS.get(body.get("reasoning_effort"), _FULL_EFFORT)


def _at_least_low(body):
    return max(_by_effort(body), _EFFORTS["low"])


def _templated(body):
    return 0 if body.get("chat_template_kwargs") == {"enable_thinking": False} else _FULL_EFFORT


def _details(cached):
    return {"prompt_tokens_details": {"cached_tokens": cached}}


def _in_completion(read, thought, said):
    return {"completion_tokens": thought + said}


def _itemised(read, thought, said):
    return {"completion_tokens": thought + said, "completion_tokens_details": {"reasoning_tokens": thought}}


def _only_in_total(read, thought, said):
    return {"completion_tokens": said, "total_tokens": read + thought + said}


def _turns_with_calls(body):
    return [message for message in body["messages"] if message.get("tool_calls")]


def _wants_reasoning_back(thinks):
    def refusal(body):
        if thinks(body) and not all(THOUGHT in one.get("reasoning_content", "") for one in _turns_with_calls(body)):
            return Error(400, "The `reasoning_content` in the thinking mode must be passed back to the API.")
        return None

    return refusal


def _wants_details_back(body):
    whole = [{"type": "reasoning.text", "index": 0, "text": THOUGHT * 2500}]
    is_whole = all(one.get("reasoning_details") == whole for one in _turns_with_calls(body))
    return None if is_whole else Error(400, "invalid params (2013)")


def _wants_signatures_back(body):
    if all(one["tool_calls"][0].get("extra_content") == SIGNATURE for one in _turns_with_calls(body)):
        return None
    return Error(400, "Function call is missing a thought_signature.", type="INVALID_ARGUMENT", details=[])


def _only_without_thinking(body):
    if body.get("reasoning_effort") == "none" and "sol" not in body["model"]:
        return None
    words = f"Function tools with reasoning_effort are not supported for {body['model']} in /v1/chat/completions."
    return Error(400, words, param="reasoning_effort")


@dataclass(frozen=True)
class Habits:
    provider: str
    # How many tokens it thinks for.
    thinks: Callable = _switched
    # The cap parameters that it heeds, and its cap without one. It ignores the other without a word.
    caps: tuple = (OLD, NEW)
    usual_cap: int = 65_536
    # A field that it answers with a 400.
    refuses: str = ""
    temperatures: tuple = (0, 2)
    formats: tuple = BOTH_FORMATS
    usage_in: str = "last"
    cache: Callable = _details
    reasoning_field: str = "reasoning_content"
    # How its usage tells of thinking.
    counts: Callable = _in_completion
    # Its reasoning comes in the content, between tags, unless the request has `reasoning_split`.
    thinks_inline: bool = False
    blanks_bad_json: bool = False
    # Its refusal of a request with tools, if it has one.
    minds_tools: Callable = lambda body: None
    # Its calls are signed, or its reasoning comes as `reasoning_details` too.
    signs_calls: bool = False
    details_reasoning: bool = False


HABITS = {
    "deepseek-v4-pro": Habits(
        "deepseek",
        caps=(OLD,),
        formats=OBJECTS,
        usage_in="finish",
        cache=lambda cached: {"prompt_cache_hit_tokens": cached},
        blanks_bad_json=True,
        minds_tools=_wants_reasoning_back(_switched),
    ),
    "qwen3.8-max": Habits("qwen", lambda body: 0 if body.get("enable_thinking") is False else _FULL_EFFORT),
    "doubao-seed-2-1-pro-260915": Habits("doubao", usual_cap=4096),
    "kimi-k3.1-pro": Habits(
        "kimi",
        _at_least_low,
        caps=(NEW,),
        temperatures=(1, 1),
        usage_in="choice",
        cache=lambda cached: {"cached_tokens": cached},
        minds_tools=_wants_reasoning_back(_at_least_low),
    ),
    "kimi-k2.6": Habits("kimi", caps=(NEW,), temperatures=(0.6, 0.6), usage_in="choice"),
    "glm-5.4": Habits("glm", _by_effort, (OLD,), refuses="thinking", temperatures=(0, 1), formats=OBJECTS),
    "glm-4.7": Habits("glm", caps=(OLD,), temperatures=(0, 1), formats=OBJECTS, usage_in="finish"),
    "gpt-6.2-sol": Habits(
        "openai",
        _by_effort,
        (NEW,),
        refuses=OLD,
        temperatures=(1, 1),
        reasoning_field="",
        counts=_itemised,
        minds_tools=_only_without_thinking,
    ),
    "MiniMax-M4": Habits(
        "minimax",
        lambda body: 2500,
        temperatures=(0.01, 1),
        counts=_itemised,
        thinks_inline=True,
        minds_tools=_wants_details_back,
        details_reasoning=True,
    ),
    "gemini-4-argon": Habits(
        "gemini",
        _at_least_low,
        reasoning_field="",
        counts=_only_in_total,
        minds_tools=_wants_signatures_back,
        signs_calls=True,
    ),
    "claude-sonnet-5-6": Habits(
        "claude", lambda body: 2500, refuses="temperature", cache=lambda _: {}, reasoning_field=""
    ),
    "qwen3:32b": Habits("ollama", _by_effort, (OLD,), cache=lambda _: {}, reasoning_field="reasoning"),
    "Qwen/Qwen3-32B": Habits("vllm", _templated, reasoning_field="reasoning"),
    "qwen3.gguf": Habits("llama.cpp", _templated),
}


class ProviderStandIn(ModelStandIn):
    """A character is a token, and half of each prompt is cached. `slips` lists what it refused or ignored."""

    def __init__(self, name, answer, habits=None):
        self.habits, self.answer, self.slips = habits or HABITS[name], answer, []
        super().__init__(self._in_its_way, name=name, formats=self.habits.formats)
        self.count = len

    def settings(self, **changes):
        return super().settings(provider=self.habits.provider, **changes)

    def _refusal(self, body):
        (least, most), refusal = self.habits.temperatures, super()._refusal(body)
        if self.habits.refuses in body:
            refusal = Error(400, f"Unsupported parameter: '{self.habits.refuses}'", "unsupported_parameter")
        elif not least <= body.get("temperature", least) <= most:
            refusal = Error(400, "invalid temperature")
        elif "tools" in body:
            refusal = refusal or self.habits.minds_tools(body)
        self.slips += [refusal.message] if refusal else []
        return refusal

    def _in_its_way(self, body):
        habits, text = self.habits, self.answer(body)
        if hasattr(text, "send"):
            return text
        if isinstance(text, dict) and "tool_calls" in text and "tools" in body:
            return self._calling(body, text["tool_calls"])
        text = text if isinstance(text, str) else json.dumps(text, ensure_ascii=False)
        if habits.blanks_bad_json and "response_format" in body and not _is_json(text):
            text = " " * 40
        cap = next((body[name] for name in habits.caps if name in body), None)
        self.slips += [] if cap else ["no cap that it heeds"]
        thought = min(habits.thinks(body), cap or habits.usual_cap)
        said = text[: (cap or habits.usual_cap) - thought]
        read = self._as_read(body)[1]
        inline = habits.thinks_inline and not body.get("reasoning_split")
        return Say(
            f"<think>{THOUGHT * thought}{'</think>' if said else ''}{said}" if inline else said,
            "stop" if said == text else "length",
            THOUGHT * thought if habits.reasoning_field and not inline else "",
            habits.reasoning_field,
            usage={"prompt_tokens": read} | habits.counts(read, thought, len(said)) | habits.cache(read // 2),
            usage_in=habits.usage_in,
            piece=500,
        )

    def _calling(self, body, calls):
        habits, thought = self.habits, THOUGHT * min(self.habits.thinks(body), 2500)
        said = Say(
            reasoning=thought if habits.reasoning_field else "", reasoning_field=habits.reasoning_field, piece=500
        )
        if habits.signs_calls:  # only the first is signed, and all have one index
            calls = [one | {"index": 0} for one in (calls[0] | {"extra_content": SIGNATURE}, *calls[1:])]
        return replace(said, tool_calls=calls, details=thought * habits.details_reasoning, usage_in=habits.usage_in)


def _is_json(text):
    try:
        json.loads(text)
    except ValueError:
        return False
    return True
