"""What an online document was made from, so that its edits and comments can come back."""

import sqlalchemy as sa
from alembic import op

revision = "0024_shared_documents"
down_revision = "0023_rehearsal_marks"

WHOLE = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "shared_documents",
        sa.Column("id", WHOLE, nullable=False),
        sa.Column("token", sa.Text(), nullable=False),
        sa.Column("chat_key", sa.Text(), nullable=False),
        sa.Column("audience", sa.Text(), nullable=False, server_default="full"),
        sa.Column("parts", sa.JSON(none_as_null=True), nullable=False),
        sa.Column("threads", sa.JSON(none_as_null=True), nullable=False),
        sa.Column("workspace_id", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["workspace_id"], ["workspaces.id"], name=op.f("fk_shared_documents_workspace_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_shared_documents")),
    )
    op.create_index(
        op.f("ix_shared_documents_workspace_id_token"), "shared_documents", ["workspace_id", "token"], unique=True
    )
