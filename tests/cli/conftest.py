"""Fixtures that run the `tabard` command in the test's own process."""

import json
import sys

import pytest

from tabard import cli


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """The command's entry point, called in this process: its exit status and what it printed."""
    monkeypatch.setenv("TABARD_DATA", str(tmp_path / "data"))
    monkeypatch.delenv("TABARD_DATABASE", raising=False)
    monkeypatch.chdir(tmp_path)

    def run(*args):
        monkeypatch.setattr(sys, "argv", ["tabard", *args])
        with pytest.raises(SystemExit) as exit:
            cli.main()
        printed, status = capsys.readouterr(), exit.value.code
        return status, printed.out, printed.err + (status if isinstance(status, str) else "")

    return run


@pytest.fixture
def ask(run):
    def ask(*args):
        status, out, err = run(*args, "--json")
        assert (status, err) == (0, "")
        return json.loads(out)

    return ask
