"""The model's part in a chaos run: a novelist who can be made to fail, and who keeps a list of every request."""

import hashlib
import json
import random
import re
import threading
import time
from collections import deque
from dataclasses import dataclass

from tests.standins.model import Say, prompt_of, shape_of
from tests.standins.novelist import Novelist, chapter_text, purpose_of, running

TITLE = re.compile(r"渡口\d+号")
IN_PASSING = "对了，"
NOTE = "账本第{}页折了角"
_SUBJECT = {"draft": r"写第(\d+)章的正文", "outline": r"任务：写第(\d+)", "talk": IN_PASSING + NOTE.format(r"(\d+)")}


@dataclass
class Asked:
    # It is reported as the answer's count of tokens, and so shows which request a stored answer came from.
    serial: int
    at: float
    prompt: str
    book: str
    purpose: str
    # The chapter or the note that it is about, where the prompt says.
    subject: int
    # None if the request was made to fail.
    answer: str | None = None


class FickleNovelist:
    def __init__(self, seed):
        self.asked = []
        self.faults = deque()
        self._chance, self._lock = random.Random(seed), threading.Lock()

    def __call__(self, request):
        prompt, purpose = prompt_of(request), purpose_of(request)
        subject = max(map(int, re.findall(_SUBJECT[purpose], prompt))) if purpose in _SUBJECT else 0
        digest = hashlib.sha256(prompt.encode()).hexdigest()
        with self._lock:
            asked = Asked(len(self.asked) + 1, time.time(), digest, TITLE.search(prompt)[0], purpose, subject)
            self.asked.append(asked)
            if self.faults:
                return self.faults.popleft()
            pause = self._chance.uniform(0.05, 0.6)
        answer = self._answer(request, asked)
        asked.answer = json.dumps(answer, ensure_ascii=False) if shape_of(request) else answer
        usage = {"prompt_tokens": len(prompt), "completion_tokens": asked.serial}
        if purpose == "talk":
            asked.answer = json.dumps(answer, ensure_ascii=False)
            return Say(tool_calls=answer["tool_calls"], usage=usage, pause=pause)
        return Say(asked.answer, usage=usage, piece=len(asked.answer) // 2 + 1, pause=pause)

    def _answer(self, request, asked):
        if asked.purpose == "talk":
            return running(f"/remember {NOTE.format(asked.subject)}")
        if asked.purpose == "draft":  # no two alike, so that a chapter can be traced to its request
            length = int(re.search(r"篇幅在(\d+)字", prompt_of(request))[1])
            return chapter_text(asked.subject, f"第{asked.serial}位客人到了。", length=length)
        return Novelist()(request)
