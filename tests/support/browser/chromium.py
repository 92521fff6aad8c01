"""One headless Chromium, to which each test connects for browser profiles of its own."""

import os
import shutil
import signal
import subprocess
import time
from contextlib import contextmanager

_TIMEOUT_SECONDS = 60
_PROGRAMS = "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"
_FLAGS = [
    "--headless",
    "--remote-debugging-port=0",
    # It talks to nobody but the tests' servers.
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
    "--password-store=basic",
    "--use-mock-keychain",
    # Only the map goes through the software graphics card. The rest of a page is quicker without.
    "--disable-gpu",
    "--enable-unsafe-swiftshader",
    # Every page runs as if it were in front, on a computer with a mouse.
    "--allow-pre-commit-input",
    "--blink-settings=primaryHoverType=2,availableHoverTypes=2"
    ",primaryPointerType=4,availablePointerTypes=4",
    "--disable-back-forward-cache",
    "--disable-background-timer-throttling",
    "--disable-backgrounding-occluded-windows",
    "--disable-dev-shm-usage",
    "--disable-extensions",
    "--disable-field-trial-config",
    "--disable-hang-monitor",
    "--disable-ipc-flooding-protection",
    "--disable-popup-blocking",
    "--disable-renderer-backgrounding",
    "--force-color-profile=srgb",
    "--hide-scrollbars",
    "--mute-audio",
]


def find_chromium():
    names = filter(None, [os.environ.get("TABARD_CHROMIUM"), *_PROGRAMS])
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def run_chromium(program, folder):
    """Start Chromium, with its files in `folder`, and yield the address to connect to."""
    command = [program, *_FLAGS, f"--user-data-dir={folder}"]
    command += ["--no-sandbox"] if os.geteuid() == 0 else []  # It has none for root.
    log, announcement = folder / "log", folder / "DevToolsActivePort"
    with log.open("w") as output:
        process = subprocess.Popen(
            [*command, "about:blank"], stdout=output, stderr=output, start_new_session=True
        )
    try:
        deadline = time.monotonic() + _TIMEOUT_SECONDS
        while not (announcement.exists() and "\n" in announcement.read_text()):
            assert process.poll() is None, log.read_text()
            assert time.monotonic() < deadline, log.read_text()
            time.sleep(0.02)
        yield f"http://127.0.0.1:{announcement.read_text().split()[0]}"
    finally:
        if process.poll() is None:
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()
