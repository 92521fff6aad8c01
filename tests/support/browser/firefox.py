"""The Firefox that is installed, driven through Marionette. Playwright needs a build of its own."""

import io
import json
import os
import shutil
import signal
import subprocess
import time
import warnings
from contextlib import contextmanager

from PIL import Image

_TIMEOUT_SECONDS = 60
_PREFERENCES = {
    "marionette.port": 0,
    "intl.accept_languages": "en-GB",
    "browser.startup.page": 0,
    # The log gets what pages write to the console, and not what Firefox itself does.
    "devtools.console.stdout.content": True,
    "devtools.console.stdout.chrome": False,
    "browser.dom.window.dump.enabled": False,
    "webgl.force-enabled": True,
    "gfx.x11-egl.force-enabled": True,
    # It talks to nobody but the test's server, which it reaches by number.
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.newtabpage.enabled": False,
    "browser.region.network.url": "",
    "browser.safebrowsing.update.enabled": False,
    "browser.topsites.contile.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.usage.uploadEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.blocklist.enabled": False,
    "extensions.getAddons.cache.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
}
_ENVIRONMENT = {
    # Without this, a release of Firefox ignores the last of those preferences.
    "MOZ_REMOTE_SETTINGS_DEVTOOLS": "1",
    "MOZ_CRASHREPORTER_DISABLE": "1",
    # WebGL with no display and no graphics card, through Mesa.
    "MOZ_WEBGL_FORCE_EGL": "1",
    "EGL_PLATFORM": "surfaceless",
    "LIBGL_ALWAYS_SOFTWARE": "1",
}
_ERROR_PREFIXES = "JavaScript error: http://127.0.0.1", "console.error:"


def find_firefox():
    names = filter(None, [os.environ.get("TABARD_FIREFOX"), "firefox-esr", "firefox"])
    return next(filter(None, map(shutil.which, names)), None)


def wait_until(read, condition=bool):
    """Wait for what `read` returns to meet `condition`, and return it."""
    deadline = time.monotonic() + _TIMEOUT_SECONDS
    while not condition(value := read()):
        assert time.monotonic() < deadline, value
        time.sleep(0.05)
    return value


class Firefox:
    """A running Firefox, with what the tests read from its page and do to it."""

    def __init__(self, driver, log):
        self.driver, self._log = driver, log

    def evaluate(self, expression, *arguments):
        return self.driver.execute_script(f"return {expression}", arguments, sandbox=None)

    def drawn(self):
        """List each token on the canvas, as its name and its place in cells."""
        tokens = self.evaluate("document.querySelector('canvas')?.drawn?.() ?? []")
        return sorted((t["name"], round(t["x"], 2), round(t["y"], 2)) for t in tokens)

    def pixel(self, x, y):
        script = "document.querySelector('canvas').toScreen(arguments[0])"
        at = self.evaluate(script, {"x": x, "y": y})
        return round(at["x"]), round(at["y"])

    def colours(self, places, keep):
        """Return the colour of each place, in cells, on a screenshot that is saved as `keep`."""
        pixels = [self.pixel(*place) for place in places]
        keep.write_bytes(png := self.driver.screenshot(format="binary", full=False))
        with Image.open(io.BytesIO(png)) as shot:
            return [shot.getpixel(pixel)[:3] for pixel in pixels]

    def drag(self, start, end):
        mouse = self.driver.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
        mouse.pointer_move(*self.pixel(*start)).pointer_down()
        mouse.pointer_move(*self.pixel(*end), duration=100).pointer_up().perform()

    def find(self, selector):
        return self.driver.find_element("css selector", selector)

    def errors(self):
        """List the errors that a page has thrown or logged."""
        lines = self._log.read_text(errors="replace").splitlines()
        return [line for line in lines if line.startswith(_ERROR_PREFIXES)]


@contextmanager
def run_firefox(program, folder):
    """Start Firefox, with its files in `folder`."""
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        from marionette_driver.marionette import Marionette  # It imports `telnetlib`.

    folder.mkdir()
    lines = (f"user_pref({json.dumps(k)}, {json.dumps(v)});\n" for k, v in _PREFERENCES.items())
    (folder / "user.js").write_text("".join(lines))
    command = [program, "--headless", "--marionette", "--no-remote", "--profile", folder]
    environment = {**os.environ, **_ENVIRONMENT, "HOME": str(folder)}
    log, announcement = folder / "log", folder / "MarionetteActivePort"
    with log.open("w") as output:
        process = subprocess.Popen(
            command, env=environment, stdout=output, stderr=output, start_new_session=True
        )
    try:
        wait_until(
            lambda: (
                process.poll() is not None or (announcement.exists() and announcement.read_text())
            )
        )
        assert process.poll() is None, log.read_text()
        driver = Marionette(port=int(announcement.read_text()))
        try:
            driver.start_session()
            driver.set_window_rect(width=1000, height=780)
            yield Firefox(driver, log)
        finally:
            driver.cleanup()
    finally:
        if process.poll() is None:
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()
