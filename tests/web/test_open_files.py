"""Tests under an imitation of Windows' rule that an open file cannot be deleted or renamed."""

import errno
import os
import sys
import time
from contextlib import ExitStack, suppress
from itertools import count
from pathlib import Path

import pytest

from tabard import cli
from tabard.store.files import upload_references
from tabard.store.transfer.backups import UPGRADES_KEPT, Backups
from tests.support.samples.pictures_and_maps import picture
from tests.support.samples.sounds import CHIME
from tests.support.servers.in_process import create_scene_with_token

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="finds open files through /proc")


def is_open(path, dir_fd=None):
    for descriptor in Path("/proc/self/fd").iterdir():
        with suppress(OSError):
            if descriptor.is_file() and os.path.samestat(
                descriptor.stat(), os.stat(path, dir_fd=dir_fd)
            ):
                return True
    return False


@pytest.fixture(autouse=True)
def windows(monkeypatch):
    def guarded(function):
        def call(*paths, **options):
            if any(is_open(path, options.get("dir_fd")) for path in paths):
                raise PermissionError(errno.EACCES, "It is being used by another process", paths[0])
            return function(*paths, **options)

        return call

    for name in ("unlink", "remove", "rename", "replace"):
        monkeypatch.setattr(os, name, guarded(getattr(os, name)))


def files_of(name, folder):
    return [path for path in folder.rglob("*") if name in str(path) and path.is_file()]


@pytest.mark.parametrize("held", ["pictures", "tiles", "sounds"])
async def test_a_file_that_is_being_downloaded_is_erased_all_the_same(server, tmp_path, held):
    data = tmp_path / "data"
    kind, content = ("sound", CHIME.data) if held == "sounds" else ("picture", picture(900, 600))
    name = (await server.call(server.gm, "POST", f"/api/{kind}s", content=content)).json()[kind]
    if kind == "picture":
        await create_scene_with_token(await server.client(server.gm), picture=name)
    if held == "tiles":
        assert (await server.call("-", "GET", f"/pictures/{name}/previews/768")).status_code == 200
    assert (await server.call("-", "GET", f"/{kind}s/{name}")).status_code == 200

    with ExitStack() as stack:
        assert [stack.enter_context(path.open("rb")) for path in files_of(name, data / held)]
        erased = await server.call(server.gm, "POST", "/api/erasures", json={kind: name})
        assert erased.status_code == 200
        assert (await server.call("-", "GET", f"/{kind}s/{name}")).status_code == 404
        assert {path.stat().st_size for path in files_of(name, data)} == {0}
    upload_references.tidy(server.storage)
    assert files_of(name, data) == []


def test_an_old_backup_that_is_being_read_does_not_fail_the_new_one(storage, tmp_path):
    seconds = count(time.time(), 10)
    backups = Backups(tmp_path / "backups", lambda: next(seconds))
    with backups.make(storage.database.url, "upgrade").open("rb"):
        for _ in range(UPGRADES_KEPT):
            backups.make(storage.database.url, "upgrade")
    backups.make(storage.database.url, "upgrade")
    assert len(backups.of_kind("upgrade")) == UPGRADES_KEPT


def test_commands_close_their_own_files_before_they_move_or_delete_them(tmp_path, monkeypatch):
    def run(*arguments, data="data"):
        monkeypatch.setattr(sys, "argv", ["tabard", *map(str, arguments), "--data", data])
        with pytest.raises(SystemExit, match=r"^0$"):
            cli.main()

    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("TABARD_DATABASE", raising=False)
    Path("map.png").write_bytes(picture())
    run("new", "Zoé")
    run("import", "map.png", "--world", "Zoé")
    run("export", "Zoé", "world.tabard")
    run("restore", "world.tabard", "--name", "Copy")
    run("backup")
    (backup,) = tmp_path.glob("data/backups/*.sqlite")
    run("recover", backup, data="recovered")
    run("erase", "Zoé", "--name", "Zoé", "--yes")
    assert list(tmp_path.rglob("*.partial")) == []
