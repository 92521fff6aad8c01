"""Tests the command line under an imitation of Windows' output code page and errors."""

import errno
import io
import os
import socket
import sys

import pytest

from tabard import cli
from tabard.cli.output import write_stdout
from tests.support.servers.processes import ENVIRONMENT, tabard

NAME = "Łódź 龍"


def test_redirected_output_is_utf_8_whatever_the_code_page(ask, tmp_path):
    ask("new", NAME)
    options = {"env": ENVIRONMENT | {"PYTHONIOENCODING": "cp1252"}, "encoding": "utf-8"}
    listed = tabard("worlds", "--data", tmp_path / "data", **options)
    assert (listed.returncode, listed.stderr) == (0, "")
    assert NAME in listed.stdout
    refused = tabard("verify", "Kraków ł", "--data", tmp_path / "data", **options)
    assert "no world “Kraków ł”" in refused.stderr


def test_a_terminal_keeps_its_encoding_and_is_shown_what_that_lacks_as_escapes(ask, monkeypatch):
    class Terminal(io.BytesIO):
        def isatty(self):
            return True

    ask("new", NAME)
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(shown := Terminal(), "latin-1"))
    monkeypatch.setattr(sys, "argv", ["tabard", "worlds"])
    with pytest.raises(SystemExit, match="0"):
        cli.main()
    assert rb"\u0141" + "ód".encode("latin-1") in shown.getvalue()


def test_a_busy_port_is_named_by_windows_number_too(run, monkeypatch):
    def create_server(address, **_):
        raise OSError(10048, f"Only one usage (while attempting to bind on address {address!r})")

    monkeypatch.setattr(socket, "create_server", create_server)
    monkeypatch.setattr(os, "umask", lambda mask: mask)
    status, _, err = run("serve")
    assert status
    assert "port 8470: Address already in use. See --host and --port." in err


def test_a_reader_that_has_gone_is_no_error_but_a_full_disk_is(tmp_path, monkeypatch):
    def failing(number):
        yield "The first line"
        raise OSError(number, os.strerror(number))

    with (tmp_path / "output").open("w") as output:
        monkeypatch.setattr(sys, "stdout", output)
        with pytest.raises(OSError, match="No space"):
            write_stdout(failing(errno.ENOSPC))
        write_stdout(failing(errno.EINVAL))
        assert os.path.samestat(os.fstat(output.fileno()), os.stat(os.devnull))  # noqa: PTH116
