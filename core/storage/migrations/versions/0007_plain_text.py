"""Chats that are sent plain text, with numbers for buttons and a next message for a text box."""

import sqlalchemy as sa
from alembic import op

revision = "0007_plain_text"
down_revision = "0007_feishu"


def upgrade() -> None:
    op.add_column("chats", sa.Column("plain", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("chat_lines", sa.Column("choices", sa.JSON(none_as_null=True)))
    op.add_column("chat_lines", sa.Column("form", sa.JSON(none_as_null=True)))
