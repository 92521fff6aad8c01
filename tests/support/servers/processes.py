"""The real `tabard` command, in processes of its own."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.servers.http import http_request

TABARD_EXECUTABLE = str(Path(sys.executable).with_name("tabard"))
ENVIRONMENT = {key: value for key, value in os.environ.items() if not key.startswith("TABARD_")}
ENVIRONMENT["LC_ALL"] = "C.UTF-8"

needs_install_tests = pytest.mark.skipif(
    not os.environ.get("CI"), reason="set CI=true to test installing"
)


def run_uv(*args, **options):
    subprocess.run([os.environ["UV"], "--quiet", *map(str, args)], check=True, **options)


def tabard(*args, **options):
    command = [TABARD_EXECUTABLE, *map(str, args)]
    options = {"env": ENVIRONMENT, "timeout": 120} | options
    return subprocess.run(command, capture_output=True, text=True, **options)


def tabard_json(*args):
    done = tabard(*args, "--json")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


class ServerProcess:
    """A `tabard serve` process on a free port, which it takes again after a restart."""

    def __init__(self, data, *, database=None, command=None, **popen):
        self.data = data
        self.port = 0
        self.errors = data.parent / f"{data.name}.stderr"
        elsewhere = ["--database", database] if database else []
        self._command = command or [TABARD_EXECUTABLE, "serve", "--data", str(data), *elsewhere]
        self._popen = {"env": ENVIRONMENT} | popen

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()

    def start(self):
        with self.errors.open("a") as errors:
            self.process = subprocess.Popen(
                [*self._command, "--port", str(self.port)],
                stdout=subprocess.PIPE,
                stderr=errors,
                text=True,
                **self._popen,
            )
        self.printed = ""
        for line in self.process.stdout:
            self.printed += line
            if "Ctrl+C" in line:
                break
        found = re.search(r"(http://[^:]+:(\d+)\S*)/#host=(\w+)\S*", self.printed)
        assert found, self.errors.read_text()
        self.link, self.url, self.port, self.host_token = (
            found[0],
            found[1],
            int(found[2]),
            found[3],
        )

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def call(self, token, method, path, **options):
        headers = {"Authorization": f"Bearer {token}"}
        url = f"{self.url}/api/{path}"
        response = http_request(method, url, headers=headers, **options)
        assert response.is_success, response.text
        return response.json() if response.content else None

    def new_world(self, name="Test", **more):
        """Create a world, and return the GM's invitation."""
        world = self.call(self.host_token, "POST", "worlds", json={"name": name, **more})["world"]
        return self.call(self.host_token, "POST", f"worlds/{world}/open") | {"world": world}

    def invite(self, gm, role, name=None):
        return self.call(gm["token"], "POST", "seats", json={"role": role, "name": name})
