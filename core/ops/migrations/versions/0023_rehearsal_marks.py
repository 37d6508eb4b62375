"""Entries say whether the rehearsal model made them. Those already stored are traced to their task's model calls."""

import sqlalchemy as sa
from alembic import op

revision = "0023_rehearsal_marks"
down_revision = "0022_half_written"

# An entry's first change is the one that made it. A correction makes it a person's, and a file is never stock.
_BY_TASK = """
UPDATE entries SET rehearsal = TRUE
WHERE subkind <> 'file' AND CAST(overruled AS TEXT) = '[]' AND id IN (
    SELECT changes.row_id FROM changes JOIN changesets ON changesets.id = changes.changeset_id
    WHERE changes.id IN (SELECT MIN(id) FROM changes WHERE table_name = 'entries' GROUP BY row_id)
    AND changesets.task_id IN (
        SELECT steps.task_id FROM steps JOIN model_calls ON model_calls.step_id = steps.id
        GROUP BY steps.task_id
        HAVING MIN(model_calls.provider) = 'rehearsal' AND MAX(model_calls.provider) = 'rehearsal'
    )
)
"""
# Reading an edited chapter adds to the editor's changeset, which has no task. Those entries are as old as their step.
_BY_STEP = """
UPDATE entries SET rehearsal = TRUE
WHERE origin IN ('extraction', 'plan') AND CAST(overruled AS TEXT) = '[]' AND EXISTS (
    SELECT 1 FROM steps JOIN model_calls ON model_calls.step_id = steps.id
    WHERE steps.workspace_id = entries.workspace_id AND steps.started_at <= entries.created_at
    AND steps.ended_at BETWEEN entries.created_at AND entries.created_at + 60
    AND model_calls.provider = 'rehearsal' AND model_calls.created_at >= steps.started_at
)
"""


def upgrade() -> None:
    op.add_column("entries", sa.Column("rehearsal", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.execute(_BY_TASK)
    op.execute(_BY_STEP)
    for table in ("entries", "versions"):
        op.create_index(f"ix_{table}_rehearsal", table, ["workspace_id", "rehearsal"])
