"""The `inkroom` command. Each command imports what it needs when it runs, so that `--help` is quick."""

import io
import os
import signal
import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer(
    help="A writers' room inside a chat. Settings come from INKROOM_ variables, .env or inkroom.toml.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)

WorkspaceName = Annotated[
    str | None,
    typer.Option("--workspace", "-w", metavar="NAME", help="A title or an id. By default, the terminal chat's book."),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]


class ExportFormat(StrEnum):
    TXT = "txt"
    MD = "md"
    MARKDOWN = "markdown"
    DOCX = "docx"
    EPUB = "epub"
    JSONL = "jsonl"
    FOLDER = "folder"


@app.command()
def setup() -> None:
    """Ask for the model and the platform, test each answer, and save the settings."""
    from handlers.cli.setup.command import run_setup

    raise typer.Exit(run_setup())


@app.command()
def doctor(
    as_json: AsJson = False,
    mend: Annotated[bool, typer.Option("--mend", help="First grant missing Feishu scopes, by a scan.")] = False,
) -> None:
    """Check the settings, database, queue, model and platforms, and say how to fix what fails.

    Without --mend, it changes nothing.

    As JSON: {"ok", "checks": [{"part", "subject", "outcome", "message"}]}
    """
    from handlers.cli.doctor.command import run_doctor

    if mend and as_json:
        raise typer.BadParameter("--mend shows a QR code, so it cannot go with --json.")
    if mend:
        from handlers.cli.doctor.mending import mend_scopes

        mend_scopes()
    raise typer.Exit(0 if run_doctor(as_json) else 1)


@app.command("eval")
def eval_(
    as_json: AsJson = False,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask. Only a terminal is ever asked.")] = False,
) -> None:
    """Try each configured model on a short labelled story, and say which roles it is fit for.

    It quotes its price first, and touches no book. It exits with 1 unless each role's model is fit for it.

    As JSON: {"ok", "problem", "scores": [{"model", "name", "ok", "passed", "total", "needed", "missed"}],
    "models": [{"label", "name", "fit_for", "seconds", "calls", "tokens", "cost", "currency", "problem", "notes"}],
    "roles": [{"role", "model", "ok", "message"}]}
    """
    from handlers.cli.evaluating import run_eval

    raise typer.Exit(0 if run_eval(as_json, yes) else 1)


@app.command()
def serve() -> None:
    """Run the bot: the webhooks, the workbench and the workers."""
    from handlers.cli.serving import run_server

    run_server()


@app.command()
def worker() -> None:
    """Run workers alone, beside a server. Needs INKROOM_REDIS_URL."""
    from handlers.cli.serving import run_workers

    run_workers()


@app.command()
def chat(
    message: Annotated[str | None, typer.Argument(help="One message. Without it, a conversation.")] = None,
    workspace: WorkspaceName = None,
) -> None:
    """Talk to the bot as the operator, and wait for the work that it starts or joins.

    In a conversation, /cancel can be typed while a chapter is written.
    """
    from handlers.cli.chat import run_chat

    raise typer.Exit(0 if run_chat(workspace, message) else 1)


@app.command()
def tasks(workspace: WorkspaceName = None, as_json: AsJson = False) -> None:
    """List a book's tasks and their steps, oldest first.

    As JSON: [{"id", "kind", "status", "steps": [{"name", "status", "attempts"}]}]
    """
    from handlers.cli.tasks import list_tasks

    list_tasks(workspace, as_json)


@app.command("import")
def import_(
    files: Annotated[list[Path], typer.Argument(metavar="FILE", help="txt, md, docx, epub, jsonl, zip or folder.")],
    workspace: Annotated[
        str | None,
        typer.Option("--workspace", "-w", metavar="NAME", help="Created if need be. By default, the file's title."),
    ] = None,
    append: Annotated[bool, typer.Option("--append", help="Number its chapters on from the book's last.")] = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Show the split and every line left out, and store nothing.")
    ] = False,
    heading: Annotated[
        str, typer.Option("--heading", metavar="LINE", help="Split at the lines that are written like this heading.")
    ] = "",
    keep_lines: Annotated[
        bool, typer.Option("--keep-lines", help="Keep page numbers, contents and repeated headings as text.")
    ] = False,
    chapters: Annotated[
        list[str] | None,
        typer.Option("--chapters", metavar="NAME", help="Take this folder, file or group as chapters."),
    ] = None,
    notes: Annotated[
        list[str] | None, typer.Option("--notes", metavar="NAME", help="Take it as notes. '*' is every file.")
    ] = None,
    leave: Annotated[list[str] | None, typer.Option("--leave", metavar="NAME", help="Leave it out.")] = None,
) -> None:
    """Bring a manuscript and its notes into a book. Nothing there is overwritten, and no model is called."""
    from core.transfer.manuscript import Splitting
    from core.transfer.summary import Role
    from handlers.cli.importing import import_files

    chosen: dict[Role, list[str] | None] = {"chapters": chapters, "notes": notes, "left": leave}
    choices = [(name, role) for role, names in chosen.items() for name in names or ()]
    import_files(files, workspace, Splitting(heading.strip(), keep_lines, choices), append=append, dry_run=dry_run)


@app.command()
def export(
    workspace: WorkspaceName = None,
    kind: Annotated[
        ExportFormat | None,
        typer.Option("--format", case_sensitive=False, help="By default, the output's suffix, or else jsonl."),
    ] = None,
    chapters: Annotated[str | None, typer.Option(metavar="N-M", help="By default, the whole book.")] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="By default, standard output.")
    ] = None,
) -> None:
    """Write out a book, some of its chapters, or its whole workspace as a folder.

    As jsonl, a line for each chapter: {"number", "title", "text"}
    """
    from handlers.cli.exporting import export_book

    export_book(workspace, kind and kind.value, chapters, output)


@app.command()
def search(
    query: Annotated[str | None, typer.Argument(help="Without it, a query per line of input.")] = None,
    workspace: WorkspaceName = None,
    top: Annotated[int, typer.Option(min=1, metavar="N", help="The most hits per query.")] = 10,
    as_json: AsJson = False,
) -> None:
    """Search a book's paragraphs and memory, best first.

    As JSON, a line for each query: [{"chapter", "text"}]
    """
    from handlers.cli.retrieval import search_book

    search_book(workspace, query, top, as_json)


@app.command()
def context(
    instruction: Annotated[str, typer.Argument(help="As you would give it to /write.")] = "",
    workspace: WorkspaceName = None,
    chapter: Annotated[int | None, typer.Option(metavar="N", help="By default, the next one.")] = None,
) -> None:
    """Print the prompt that a chapter's draft would get. Nothing is written or stored.

    It retrieves by words alone, even with embeddings configured.
    """
    from handlers.cli.retrieval import show_context

    show_context(workspace, chapter, instruction)


@app.command()
def check(file: Annotated[Path, typer.Argument(help="A chapter or a whole book.")], as_json: AsJson = False) -> None:
    """Find machine-sounding prose in a file, by rule. It says nothing of what an AI detector would say.

    As JSON: {"machine_sounding", "findings": [...]}
    """
    from handlers.cli.checking import check_file

    check_file(file, as_json)


@app.command()
def backup(file: Annotated[Path, typer.Argument(help="An earlier backup of this name is replaced.")]) -> None:
    """Save the whole database to a file. A server may be running."""
    from handlers.cli.backups import run_backup

    run_backup(file)


@app.command()
def restore(
    file: Annotated[Path, typer.Argument(help="A backup of either kind of database.")],
    check: Annotated[bool, typer.Option("--check", help="Only read the file through, and say if it is sound.")] = False,
    moving: Annotated[
        bool,
        typer.Option("--moving", help="Nothing has run since the backup: keep numbers, buttons and unsent replies."),
    ] = False,
) -> None:
    """Replace the whole database with a backup. What it held is first saved in the data folder."""
    from handlers.cli.backups import check_backup, run_restore

    if check:
        check_backup(file)
    else:
        run_restore(file, moving=moving)


def main() -> None:
    # Nothing here multiplies matrices, yet numpy would start a thread for each core, and they spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Pipes and files carry UTF-8 whatever the locale; a terminal keeps its own encoding.
            piped = "utf-8-sig" if stream is sys.stdin else "utf-8"
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else piped, errors="replace")
    app(prog_name="inkroom")
