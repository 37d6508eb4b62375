"""Every table of the book, gathered for migrations. Each subject defines its own in a `tables` module."""

import core.book.search.tables
import core.book.tables.audits
import core.book.tables.documents
import core.book.tables.entries
import core.book.tables.history
import core.book.tables.manuscript
import core.book.tables.team
import core.book.tables.workspaces
import core.ops.tables
import core.tasks.billing.tables
import core.tasks.messages.tables
import core.tasks.schedules.tables
import core.tasks.tables
import core.tasks.workbench_tables
import core.transfer.paste_tables
import core.transfer.tables  # noqa: F401
from core.db.base import Row

metadata = Row.metadata
