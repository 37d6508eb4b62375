import gzip
import json
import sqlite3
from contextlib import closing

import pytest
from pydantic import ValidationError
from sqlalchemy import select

from core.book.details import Details, details_model
from core.book.tables.entries import Entry, Subkind
from core.transfer.folder.details import checked_details
from core.transfer.folder.records import Statement
from tests.core.transfer.folder.shelf import full_book
from tests.released.test_stored import RELEASES


def check_unchanged(rows):
    assert any(details for *_, details in rows)
    for subkind, kind, details in rows:
        for model in (details_model(subkind, kind), Details):
            assert model.of(Entry(details=details)).stored() == details
        assert not details_model(subkind, kind).model_validate(details).model_extra


def test_details_are_stored_as_they_were_read(database):
    with full_book(database).open() as book:
        check_unchanged(book.execute(select(Entry.subkind, Entry.kind, Entry.details)).all())


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_a_release_stored_only_details_that_the_models_know(release, tmp_path):
    (tmp_path / "old.db").write_bytes(gzip.decompress((release / "inkroom.db.gz").read_bytes()))
    with closing(sqlite3.connect(tmp_path / "old.db")) as old:
        rows = old.execute("SELECT subkind, kind, details FROM entries")
        check_unchanged([(subkind, kind, json.loads(text)) for subkind, kind, text in rows])


@pytest.mark.parametrize(
    ("subkind", "details", "field"),
    [
        (Subkind.VOLUME, {}, "last"),
        (Subkind.VOLUME, {"last": None}, "last"),
        (Subkind.OPEN, {"due": "soon"}, "due"),
        (Subkind.BEATS, {"title": ["a"]}, "title"),
        (Subkind.AGENT_RULE, {}, "agent"),
    ],
)
def test_a_folders_bad_details_are_refused_by_field(subkind, details, field):
    with pytest.raises(ValidationError) as refused:
        checked_details(Statement.model_construct(kind="outline", subkind=subkind, details=details))
    assert refused.value.errors()[0]["loc"][0] == field
