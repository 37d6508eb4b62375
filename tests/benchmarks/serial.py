"""The two sides of the long trial that are not Inkroom: the plain method, and a reader who lists contradictions.

python -m tests.benchmarks.serial plain FOLDER BASE_URL LAST     writes the chapters that FOLDER lacks, up to LAST
python -m tests.benchmarks.serial judge BOOK.txt BASE_URL        prints the contradictions in a book, as JSON lines

serial.yaml has the author's material, which is model-written, and the prompts. Inkroom's book is written from the same
material with `inkroom chat`: `/new` with the idea, `/rule 每章1500字`, `/notes add` for the world and the outline, and
`/write`. The author's half of chapter 10 is pasted with a request to finish it. The change is said in those words after
chapter 20, and `/patch` is pressed once. The plain method gets the same half, and revises chapter 8 and its summary.
"""

import json
import os
import re
import sys
from pathlib import Path

import yaml
from openai import OpenAI

from core.text.strings import letters_of

STORY = yaml.safe_load(Path(__file__).with_name("serial.yaml").read_text(encoding="utf-8"))
HALF_WRITTEN, CHANGED, CHANGED_AFTER = 10, 8, 20


def ask(url, prompt, **values):
    """The answer, and the tokens in and out."""
    client = OpenAI(base_url=url, api_key=os.environ.get("INKROOM_MODEL__API_KEY", "none"), timeout=3600)
    content = STORY["prompts"][prompt].format(**STORY | {"outline": "\n".join(STORY["outline"])} | values)
    reply = client.chat.completions.create(
        model=os.environ.get("INKROOM_MODEL__NAME", "writer"), messages=[{"role": "user", "content": content}]
    )
    return reply.choices[0].message.content.strip(), (reply.usage.prompt_tokens, reply.usage.completion_tokens)


def plain(folder, url, last):
    """Each chapter sees the world, the whole outline, a running summary and the chapter before."""
    path = Path(folder, "plain.json")
    book = json.loads(path.read_bytes()) if path.exists() else {"chapters": [], "summary": "", "calls": []}
    chapters = book["chapters"]

    def answer(prompt, **values):
        text, tokens = ask(url, prompt, summary=book["summary"], **values)
        book["calls"].append(tokens)
        return text

    for number in range(len(chapters) + 1, int(last) + 1):
        if number == CHANGED_AFTER + 1:
            chapters[CHANGED - 1] = answer("revise", text=chapters[CHANGED - 1])
            book["summary"] = answer("revise_summary")
        known = {"number": number, "last": "".join(chapters[-1:])}
        if number == HALF_WRITTEN:
            chapters.append(f"{STORY['half']}\n\n{answer('finish', **known)}")
        else:
            chapters.append(answer("draft", **known))
        book["summary"] = answer("summarise", number=number, text=chapters[-1])
        path.write_text(json.dumps(book, ensure_ascii=False), encoding="utf-8")
    whole = "\n\n".join(f"第{number}章\n\n{text}" for number, text in enumerate(chapters, 1))
    path.with_suffix(".txt").write_text(whole, encoding="utf-8")
    print(len(book["calls"]), "calls; tokens in and out:", *map(sum, zip(*book["calls"], strict=True)))


def judge(path, url):
    """`quoted` says whether both quotations are in the book. Whether they conflict is still to be checked."""
    text = Path(path).read_text(encoding="utf-8")
    answer, _ = ask(url, "judge", text=text)
    for found in json.loads(re.search(r"\[.*\]", answer, re.DOTALL)[0]):
        quoted = all(letters_of(found[side]) in letters_of(text) for side in ("first", "second"))
        print(json.dumps(found | {"quoted": quoted}, ensure_ascii=False))


if __name__ == "__main__":
    {"plain": plain, "judge": judge}[sys.argv[1]](*sys.argv[2:])
