from tests.core.memory.conftest import desk, lone_desk  # noqa: F401
