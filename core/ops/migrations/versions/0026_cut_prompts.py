"""An answer to a cut prompt is a failure now, so charges no longer mark it."""

from alembic import op

revision = "0026_cut_prompts"
down_revision = "0025_document_rights"


def upgrade() -> None:
    op.drop_column("charges", "truncated")
