"""A chapter may be half written. Those already stored are finished."""

import sqlalchemy as sa
from alembic import op

revision = "0022_half_written"
down_revision = "0021_restores_and_purges"


def upgrade() -> None:
    op.add_column("chapters", sa.Column("unfinished", sa.Boolean(), nullable=False, server_default=sa.false()))
