"""`inkroom tasks` and `inkroom export`."""

from pathlib import Path

from core.manuscript.chapters import current_version, written
from core.manuscript.tables import Chapter
from core.storage.base import Json
from core.tasks import board
from core.tasks.tables import Task
from core.workspaces.book import Book
from handlers.cli.output import json_line, remark, show
from handlers.cli.startup import fail, installation


def list_tasks(workspace_name: str | None, as_json: bool) -> None:
    with installation() as opened:
        workspace = opened.workspace(workspace_name)
        with opened.database.read() as tx:
            book = Book(tx, workspace.id)
            tasks = [_described(book, task) for task in reversed(board.latest_tasks(book, None))]
        if as_json:
            show(json_line(tasks))
            return
        if not tasks:
            remark(opened.say("no_tasks"))
        for task in tasks:
            show(f"{task['id']}  {task['kind']}  {task['status']}")
            for step in task["steps"]:
                again = f"  ×{step['attempts']}" if step["attempts"] > 1 else ""
                show(f"    {step['name']:<16}{step['status']}{again}")


def export_chapters(workspace_name: str | None, output: Path | None) -> None:
    with installation() as opened:
        workspace = opened.workspace(workspace_name)
        with opened.database.read() as tx:
            book = Book(tx, workspace.id)
            lines = [
                json_line({"number": chapter.number, "title": version.title, "text": version.text})
                for chapter in book.all(written().order_by(Chapter.position))
                if (version := current_version(book, chapter))
            ]
        if output is None or str(output) == "-":
            for line in lines:
                show(line)
            return
        try:
            output.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8", newline="\n")
        except OSError as error:
            fail(opened.say("cannot_write", path=output, reason=error.strerror))
        remark(opened.say("exported", count=len(lines), path=output))


def _described(book: Book, task: Task) -> Json:
    steps = [{"name": s.name, "status": s.status, "attempts": s.attempts} for s in board.steps_of(book, task)]
    return {"id": task.id, "kind": task.kind, "status": task.status, "steps": steps}
