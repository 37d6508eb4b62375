"""Recall@10 of the product's search on labelled sets: python -m tests.benchmarks.retrieval FOLDER

FOLDER holds a folder per set, each with documents.jsonl and questions.jsonl. See docs/benchmarks.md.

A document has `corpus`, `id`, `text` and perhaps `chapter`. A question has `corpus`, `question` and `evidence`, a list
of ids. Each corpus is loaded as a book. The published baseline stems English, drops stop words, indexes Chinese
characters and pairs, and on LoCoMo and ExpMRC adds half of the better neighbour's score.
"""

import argparse
import json
import statistics
import tempfile
from collections import defaultdict
from contextlib import closing
from pathlib import Path

from config.settings import EmbeddingSettings
from core.book.scope import Book
from core.book.search.query import search
from core.book.search.sync import index_chapters
from core.book.search.vectors import embed_pending, query_vector
from core.book.tables.manuscript import SPACING, Chapter
from core.book.tables.workspaces import Workspace
from core.db.database import Database
from core.llm.embeddings import Embedder
from core.ops.migrate import migrate

TOP = 10


def by_corpus(path):
    corpora = defaultdict(list)
    with path.open(encoding="utf-8") as lines:
        for record in map(json.loads, lines):
            corpora[record["corpus"]].append(record)
    return corpora


def load(database, workspace_id, documents, chapter_each):
    """Index a corpus as a book. Returns each document's id by its chapter's number and its paragraph."""
    groups = defaultdict(list)
    for document in documents:
        groups[document.get("chapter", document["id"] if chapter_each else None)].append(document)
    with database.write() as tx:
        tx.add(Workspace(id=workspace_id, language="zh", time_zone="UTC", changed_at=0, created_at=0))
        book = Book(tx, workspace_id)
        chapters = [
            (book.add(Chapter(position=number * SPACING, number=number)), group)
            for number, group in enumerate(groups.values(), 1)
        ]
        index_chapters(book, [(chapter, [one["text"] for one in group]) for chapter, group in chapters])
    return {(chapter.number, place): one["id"] for chapter, group in chapters for place, one in enumerate(group)}


def recall(database, folder, embedder=None, chapter_each=False):
    documents = by_corpus(folder / "documents.jsonl")
    shares = []
    for corpus, questions in by_corpus(folder / "questions.jsonl").items():
        workspace_id = f"{folder.name}/{corpus}/{chapter_each}/{bool(embedder)}"
        ids = load(database, workspace_id, documents[corpus], chapter_each)
        if embedder:
            embed_pending(database, workspace_id, embedder, limit=len(ids))
        for question in questions:
            vector = query_vector(embedder, question["question"]) if embedder else None
            with database.read() as tx:
                hits = search(Book(tx, workspace_id), question["question"], top=TOP, vector=vector)
            evidence = set(question["evidence"])
            shares.append(len(evidence & {ids[hit.chapter.number, hit.paragraph] for hit in hits}) / len(evidence))
    return 100 * statistics.mean(shares)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("embeddings_url", nargs="?", help="an OpenAI-compatible base URL; adds a hybrid column")
    parser.add_argument("--model", default="sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2")
    parser.add_argument("--database-url", help="an empty database to use instead of a temporary SQLite file")
    options = parser.parse_args()
    folders = sorted(path.parent for path in options.folder.glob("*/questions.jsonl"))
    if not folders:
        parser.error(f"no folder in {options.folder} has a questions.jsonl")
    embedders = [None]
    if options.embeddings_url:
        embedders.append(Embedder(EmbeddingSettings(base_url=options.embeddings_url, name=options.model)))

    with (
        tempfile.TemporaryDirectory() as scratch,
        closing(Database(options.database_url or f"sqlite:///{scratch}/search.db")) as database,
    ):
        migrate(database)
        print(f"{'set':32}", *(f"{'hybrid' if embedder else 'terms':>7}" for embedder in embedders))
        for folder in folders:
            documents = [one for corpus in by_corpus(folder / "documents.jsonl").values() for one in corpus]
            has_chapters = all("chapter" in one for one in documents)
            layouts = {"": False} if has_chapters else {", one chapter": False, ", a chapter each": True}
            for layout, chapter_each in layouts.items():
                figures = [recall(database, folder, embedder, chapter_each) for embedder in embedders]
                print(f"{folder.name + layout:32}", *(f"{figure:7.1f}" for figure in figures), flush=True)


if __name__ == "__main__":
    main()
