"""From a book's rows to a `Folder`: each database id becomes a place, a name or a number."""

from datetime import datetime
from zoneinfo import ZoneInfo

from core.book.tables.entries import Status
from core.book.tables.manuscript import VersionStatus
from core.db.base import Json
from core.transfer.folder import records
from core.transfer.folder.layout import checksum
from core.transfer.folder.records import About, Folder, Name, Statement, Subject, Text, place_at
from core.transfer.folder.rows import Rows

# The columns that a folder gives as they are.
SAME_IN_TEXT = ("title", "text", "origin", "rehearsal")
SAME_IN_STATEMENT = (
    *("kind", "text", "quotation", "subkind", "attribute", "status", "pinned", "weight", "from_opening"),
    *("paragraph", "overruled", "giveaways", "known_to", "hint", "origin", "public_text", "rehearsal"),
)


def folder_of(rows: Rows) -> Folder:
    """Convert rows without validating them, so that any book can be exported."""
    book = _Describer(rows)
    return Folder(About.model_construct(inkroom=records.FORMAT, **rows.about), book.texts(), *book.memory())


class _Describer:
    def __init__(self, rows: Rows) -> None:
        self._tables, self._zone = rows.tables, ZoneInfo(rows.about["time_zone"])
        self._chapters = rows.tables["chapters"]
        # What points at a removed chapter points at the one that took its place.
        self._places = {key: place_at(row["position"]) for key, row in self._chapters.items()}
        removed = {key for key, row in self._chapters.items() if row["removed"]}
        self._versions = {key: row for key, row in rows.tables["versions"].items() if row["chapter_id"] not in removed}
        self._entries = {
            key: row
            for key, row in rows.tables["entries"].items()
            if row["status"] != Status.UNDONE
            and not (row["status"] == Status.WITHDRAWN and row["chapter_id"] in removed)
        }
        self._headings: dict[int, str] = {}

    def texts(self) -> dict[str, list[Text]]:
        chapters: dict[str, list[Text]] = {}
        for key, row in self._versions.items():
            chapter, place = self._chapters[row["chapter_id"]], self._places[row["chapter_id"]]
            fields: Json = {name: row[name] for name in SAME_IN_TEXT} | {
                "version": row["number"],
                "status": VersionStatus.SUPERSEDED if row["status"] == VersionStatus.CURRENT else row["status"],
                "remembered": chapter["remembered_version_id"] == key,
                "created": self._time(row),
                "checksum": checksum(place, row["text"]),
            }
            if chapter["current_version_id"] == key:
                fields |= {"status": VersionStatus.CURRENT} | {
                    name: chapter[name] for name in ("volume", "published", "unfinished")
                }
            chapters.setdefault(place, []).append(Text.model_construct(**fields))
        return chapters

    def memory(self) -> tuple[dict[str, Subject], dict[int, Statement]]:
        names: dict[int, list[Name]] = {
            row[side]: [] for row in self._entries.values() for side in ("entity_id", "other_entity_id")
        }
        for row in self._tables["aliases"].values():
            if row["live"]:
                since = self._places.get(row["chapter_id"])
                name = Name.model_construct(name=row["name"], since=since, by_person=row["by_person"])
                names.setdefault(row["entity_id"], []).append(name)
        subjects: dict[str, Subject] = {}
        for key, row in self._tables["entities"].items():
            if key in names:
                heading = row["name"]
                while heading in subjects:
                    heading += "'"
                own = "" if heading == row["name"] else row["name"]
                subjects[heading] = Subject.model_construct(name=own, kind=row["kind"], names=names[key])
                self._headings[key] = heading
        return subjects, {row["number"]: self._statement(row) for row in self._entries.values()}

    def _statement(self, row: Json) -> Statement:
        place, version = self._places.get(row["chapter_id"]), self._versions.get(row["version_id"])
        source = self._places[version["chapter_id"]] if version else None
        fields: Json = {name: row[name] for name in SAME_IN_STATEMENT} | {
            "about": self._headings.get(row["entity_id"]),
            "other": self._headings.get(row["other_entity_id"]),
            "chapter": place,
            "version": version["number"] if version else None,
            "version_of": None if source == place else source,
            "clashes_with": self._number(row["clashes_with_id"]),
            "secret_until": self._places.get(row["secret_until_id"]),
            "details": self._details(row["details"]),
            "created": self._time(row),
        }
        return Statement.model_construct(**fields)

    def _details(self, details: Json) -> Json:
        mapped: Json = {name: self._places.get(details[name]) for name in records.CHAPTER_DETAILS if name in details}
        mapped |= {name: self._number(details[name]) for name in records.ENTRY_DETAILS if name in details}
        # An interview's round is a task, and tasks stay behind.
        return details | mapped | ({"round": 0} if "round" in details else {})

    def _number(self, entry_id: int) -> int | None:
        return int(self._entries[entry_id]["number"]) if entry_id in self._entries else None

    def _time(self, row: Json) -> datetime:
        return datetime.fromtimestamp(int(row["created_at"]), self._zone)
