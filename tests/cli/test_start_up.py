"""Tests that a subcommand imports only what it uses.

Imports are most of a short command's time.
"""

import pytest

from tests.support.servers.processes import ENVIRONMENT, tabard

SERVER = {"starlette", "uvicorn"}
STORAGE = {"sqlalchemy", "alembic", "numpy", "shapely", "PIL", "tabard.systems"}


@pytest.mark.parametrize(
    ("args", "used", "unused"),
    [(["roll", "1d6"], "lark", SERVER | STORAGE), (["worlds"], "sqlalchemy", SERVER)],
    ids=["roll", "worlds"],
)
def test_a_command_imports_no_library_that_it_does_not_use(tmp_path, args, used, unused):
    watched = {"PYTHONPROFILEIMPORTTIME": "1", "TABARD_DATA": str(tmp_path)}
    done = tabard(*args, env=ENVIRONMENT | watched)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert (done.returncode, used in imported, imported & unused) == (0, True, set())
