"""The address that goes into links."""

from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import urlsplit

import ifaddr

DEFAULT_PORT = 8470


@dataclass(frozen=True, slots=True)
class Address:
    host: str = "127.0.0.1"
    port: int = DEFAULT_PORT
    root_path: str = ""
    public_url: str | None = None

    @property
    def here(self) -> str:
        """For a browser on the server's own machine."""
        return self._url({"0.0.0.0": "127.0.0.1", "::": "::1"}.get(self.host, self.host))

    @property
    def best(self) -> str:
        """The one that reaches furthest."""
        if self.public_url:
            url = self.public_url.rstrip("/")
            return url if urlsplit(url).path else url + self.root_path
        if self.host in ("0.0.0.0", "::") and (on_network := _network_address()):
            return self._url(on_network)
        return self.here

    def for_links(self, origin: str) -> str:
        """A GM who came through a tunnel or a proxy has shown an address that works from afar."""
        return self.best if self.public_url or is_local(origin) else origin + self.root_path

    def _url(self, host: str) -> str:
        return f"http://{f'[{host}]' if ':' in host else host}:{self.port}{self.root_path}"


def is_local(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


def _network_address() -> str | None:
    found = [
        ip.ip
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not ip.ip.startswith(("127.", "169.254."))
    ]
    # Home networks are nearly always 192.168; other private ranges are often containers or VPNs.
    return min(found, key=lambda ip: not ip.startswith("192.168."), default=None)
