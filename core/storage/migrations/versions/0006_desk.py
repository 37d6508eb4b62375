"""The editorial desk."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

WHOLE = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.add_column("chats", sa.Column("external", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("chats", sa.Column("name", sa.Text(), nullable=False, server_default=""))
    op.add_column("chats", sa.Column("person_id", WHOLE))
    op.create_index(op.f("ix_chats_person_id"), "chats", ["person_id"])
