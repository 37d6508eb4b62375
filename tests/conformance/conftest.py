import shutil

import pytest

from tests.conformance.desk import Desk
from tests.room import open_room


@pytest.fixture(scope="package")
def desk(migrated_sqlite, tmp_path_factory):
    with open_room(f"sqlite:///{shutil.copy(migrated_sqlite, tmp_path_factory.mktemp('desk'))}") as room:
        yield Desk(room)
