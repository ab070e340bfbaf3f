"""The WSGI application. It answers GET and HEAD, and changes nothing that is stored."""

import re
import sqlite3
from collections.abc import Callable, Iterable, Mapping
from contextlib import closing
from http import HTTPStatus
from typing import NamedTuple
from urllib.parse import parse_qsl
from wsgiref.types import StartResponse, WSGIEnvironment

from game.server.web import metrics, page
from game.server.web.probe import STALL_SECONDS, Probe, ask
from net.server.config import ServerConfig
from net.server.core import Server
from net.server.feedback.admin import PATH, SESSION_SECONDS, Admin
from net.server.feedback.answers import Sieve, read_answers
from net.server.feedback.messages import BEST_RATING
from net.server.operating.health import Health

TEXT, HTML = "text/plain; charset=utf-8", "text/html; charset=utf-8"
MAX_PAGE = 10**6
ALWAYS = (
    ("Cache-Control", "no-store"),
    ("Content-Security-Policy", page.POLICY),
    ("Referrer-Policy", "no-referrer"),
    ("X-Content-Type-Options", "nosniff"),
)


class Reply(NamedTuple):
    status: HTTPStatus
    body: str = ""
    kind: str = TEXT
    headers: tuple[tuple[str, str], ...] = ()


class Routes:
    def __init__(self, server: Server) -> None:
        health = server.service(Health)
        assert health is not None
        self._probe = Probe(server, health)
        self._metrics = metrics.Metrics(self._probe)
        self._routes: dict[str, Callable[[WSGIEnvironment], Reply]] = {
            "/healthz": self._health,
            "/metrics": self._figures,
        }
        if admin := server.service(Admin):
            self._routes[PATH] = AdminRoute(server, admin)

    def __call__(self, request: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        status, text, kind, headers = self._reply(request)
        body = text.encode()
        described = [("Content-Type", kind), ("Content-Length", str(len(body)))]
        start(f"{status.value} {status.phrase}", [*described, *ALWAYS, *headers])
        return [] if request["REQUEST_METHOD"] == "HEAD" else [body]

    def _reply(self, request: WSGIEnvironment) -> Reply:
        if (route := self._routes.get(request["PATH_INFO"].rstrip("/"))) is None:
            return Reply(HTTPStatus.NOT_FOUND, "not found\n")
        if request["REQUEST_METHOD"] not in ("GET", "HEAD"):
            allowed = ("Allow", "GET, HEAD")
            return Reply(HTTPStatus.METHOD_NOT_ALLOWED, "read only\n", headers=(allowed,))
        try:
            return route(request)
        except TimeoutError:
            return Reply(HTTPStatus.SERVICE_UNAVAILABLE, "the server is too busy\n")

    def _health(self, _request: WSGIEnvironment) -> Reply:
        if trouble := self._probe.read().trouble:
            return Reply(HTTPStatus.SERVICE_UNAVAILABLE, f"{trouble}\n")
        return Reply(HTTPStatus.OK, "ok\n")

    def _figures(self, _request: WSGIEnvironment) -> Reply:
        return Reply(HTTPStatus.OK, self._metrics.text().decode(), metrics.CONTENT_TYPE)


class AdminRoute:
    def __init__(self, server: Server, admin: Admin) -> None:
        self._server, self._admin = server, admin
        # Browsers share cookies between the ports of one host, so each server names its own.
        self._cookie = f"parlour_{server.key[:4].hex()}"

    def __call__(self, request: WSGIEnvironment) -> Reply:
        query = dict(parse_qsl(request.get("QUERY_STRING", "")))
        is_get = request["REQUEST_METHOD"] == "GET"
        if is_get and (session := self._check(self._admin.redeem, query.get("ticket", ""))):
            return self._let_in(session)
        found = re.search(rf"\b{self._cookie}=(\w+)", request.get("HTTP_COOKIE", ""))
        if (reader := self._check(self._admin.reader, found[1] if found else "")) is None:
            return Reply(HTTPStatus.FORBIDDEN, page.locked(), HTML)
        assert self._server.db.path is not None
        source = f"{self._server.db.path.absolute().as_uri()}?mode=ro"
        sieve, name = _sieve(query), self._server.config[ServerConfig].name
        with closing(sqlite3.connect(source, uri=True)) as db:
            db.execute("BEGIN")
            answers = read_answers(db, sieve)
        return Reply(HTTPStatus.OK, page.feedback(name, reader, answers, sieve), HTML)

    def _check(self, check: Callable[[str], str | None], token: str) -> str | None:
        if not self._admin.has_issued(token):
            return None
        return ask(self._server, lambda: check(token)).result(STALL_SECONDS)

    def _let_in(self, session: str) -> Reply:
        """The redirection takes the spent ticket out of the address bar."""
        cookie = f"{self._cookie}={session}; Path={PATH}; Max-Age={SESSION_SECONDS}; HttpOnly"
        cookie += "; SameSite=Lax" + "; Secure" * self._admin.site.startswith("https:")
        return Reply(HTTPStatus.SEE_OTHER, headers=(("Location", PATH), ("Set-Cookie", cookie)))


def _sieve(query: Mapping[str, str]) -> Sieve:
    def number(name: str, most: int) -> int:
        text = query.get(name, "")
        return int(text) if re.fullmatch("[0-9]{1,9}", text) and int(text) <= most else 0

    return Sieve(
        query.get("game", ""), number("rating", BEST_RATING), number("page", MAX_PAGE) or 1
    )
