"""Who was given an online document, so that their rights can follow their roles."""

import sqlalchemy as sa
from alembic import op

revision = "0025_document_rights"
down_revision = "0024_shared_documents"


def upgrade() -> None:
    op.add_column("book_documents", sa.Column("sharing", sa.JSON(none_as_null=True), nullable=True))
