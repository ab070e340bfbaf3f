"""The HTTP server: where it listens, and its start and end."""

import logging
import socket
import threading
from ipaddress import IPv4Address
from typing import Any
from urllib.parse import urlsplit

from waitress import wasyncore
from waitress.server import create_server

from game.server.web.routes import Routes
from net.link import Address
from net.server.config import ConfigError
from net.server.core import Server
from net.server.feedback.admin import Admin
from net.server.operating.health import OFF, HttpConfig

LOOPBACK = "127.0.0.1"
LIMITS: dict[str, Any] = {
    "threads": 3,
    "connection_limit": 64,
    "channel_timeout": 10,
    "cleanup_interval": 2,
    "max_request_header_size": 32 * 1024,
    "max_request_body_size": 1024,
}
"""With these, no web client can take the memory or the file descriptors that the tables need."""

log = logging.getLogger(__name__)


class Site:
    """Serves from when it is made until `close`."""

    def __init__(self, server: Server, listener: socket.socket, url: str) -> None:
        self.address = Address(*listener.getsockname())
        if admin := server.service(Admin):
            admin.site = url or f"http://{self.address}"
        self._channels: dict[int, Any] = {}
        self._http: Any = create_server(
            Routes(server),
            map=self._channels,
            sockets=[listener],
            ident="Parlour",
            **LIMITS,
        )
        self._is_closing = False
        self._thread = threading.Thread(target=self._run, name="http", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._http.task_dispatcher.shutdown()
        self._is_closing = True
        self._http.pull_trigger()
        self._thread.join()
        wasyncore.close_all(self._channels)

    def _run(self) -> None:
        # A busy server's descriptors pass the 1024 that select() can watch.
        while not self._is_closing:
            wasyncore.loop(timeout=1, use_poll=True, map=self._channels, count=1)


def open_site(server: Server, udp_port: int) -> Site | None:
    """None if it is off, or if a port that nobody asked for is taken. Raises `ConfigError`."""
    config, has_admins = server.config[HttpConfig], server.service(Admin) is not None
    if config.listen == OFF:
        if has_admins:
            raise ConfigError("--admin needs the web pages, and --http is off.")
        return None
    address, url = _address(config.listen, udp_port), _url(config.url)
    try:
        listener = socket.create_server(address)
    except OSError as error:
        problem = f"The web pages cannot use TCP {address}: {error.strerror}. Change --http."
        if config.listen or has_admins:
            raise ConfigError(problem) from None
        log.warning("%s", problem)
        return None
    logging.getLogger("waitress").setLevel(logging.ERROR)
    return Site(server, listener, url)


def _address(text: str, udp_port: int) -> Address:
    """An address, a port, or both."""
    host, _colon, port = ("", "", text) if text.isdecimal() else text.partition(":")
    try:
        number = int(port or udp_port)
        if 0 <= number < 2**16:
            return Address(
                str(IPv4Address(LOOPBACK if host in ("", "localhost") else host)), number
            )
    except ValueError:
        pass
    raise ConfigError(f"--http: write {text!r} like 127.0.0.1:7878, or off.")


def _url(text: str) -> str:
    try:
        parts = urlsplit(text)
        is_bare = not (parts.path.strip("/") or parts.query or parts.fragment)
        if not text or (parts.scheme in ("http", "https") and parts.hostname and is_bare):
            return f"{parts.scheme}://{parts.netloc}" if text else ""
    except ValueError:
        pass
    raise ConfigError(f"--http-url: write {text!r} like https://club.example.org, with no path.")
