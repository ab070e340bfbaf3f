"""The web pages of a real server on loopback."""

import re
import socket
import threading
from html.parser import HTMLParser
from pathlib import Path

import pytest
from prometheus_client.parser import text_string_to_metric_families

from game.online.connection import Refusal
from game.online.feedback import page_address
from game.server.web import probe
from net.server.accounts.service import AccountsConfig
from net.server.config import ConfigError
from net.server.feedback import answers
from net.server.feedback.admin import AdminConfig
from net.server.feedback.messages import AdminLink, GetAdminLink, Rate
from net.server.operating.health import HttpConfig
from net.server.ranked.service import RankedConfig
from net.transport.identity import Identity
from tests.support.operating import CHROMIUM, browse, finish, on_loop, web
from tools.gallery.online.community import Community
from tools.gallery.online.issuer import LoopbackIssuer

BOSS = Identity.generate()
NAMED = AdminConfig(people=(BOSS.key.hex(),))
NAME, TITLE = "<img src=x>", '"><u>Attic'
COMMENT = "</blockquote><script>document.title='ran'</script> &amp; <a href=/x>more</a>"


class Document(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.tags, self.texts, self.links = set(), [], []
        self.feed(markup)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.links += [value for name, value in attrs if name in ("href", "src")]

    def handle_data(self, data):
        self.texts.append(data)


@pytest.fixture
def club(monkeypatch):
    monkeypatch.setattr(probe, "FRESH_SECONDS", 0)
    for module in ("probe", "routes"):
        monkeypatch.setattr(f"game.server.web.{module}.STALL_SECONDS", 60)
    with Community(NAMED) as club:
        yield club


def link(club):
    return club.player("Mara", identity=BOSS).call(GetAdminLink()).url


def figures(client):
    families = text_string_to_metric_families(client.get("/metrics").text)
    return {sample.name: sample.value for family in families for sample in family.samples}


def test_health_follows_the_tables_thread(club, monkeypatch):
    client, stuck = web(club), threading.Event()
    assert client.get("/healthz").text == "ok\n"
    club.running.server.post(lambda _now: stuck.wait())
    try:
        with monkeypatch.context() as hurried:
            hurried.setattr(probe, "STALL_SECONDS", 0.05)
            reply, healthy = client.get("/healthz"), figures(client)["parlour_healthy"]
    finally:
        stuck.set()
    assert (reply.status_code, healthy) == (503, 0)
    assert "the tables have not answered" in reply.text
    assert client.get("/healthz").status_code == 200


def test_a_database_that_cannot_be_written_is_unhealthy(club):
    on_loop(club, lambda: club.running.server.db.execute("PRAGMA query_only = ON"))
    reply = web(club).get("/healthz")
    on_loop(club, lambda: club.running.server.db.execute("PRAGMA query_only = OFF"))
    assert (reply.status_code, reply.text[:30]) == (503, "the database cannot be written")


def test_metrics_count_while_silent_clients_hold_their_connections(club):
    client = web(club)
    for _ in range(8):
        club.enter_context(socket.create_connection(club.running.site.address)).send(b"GET /hea")
    before, ana = figures(client), club.player("Ana")
    ana.call(Rate(finish(club, [ana]), 5))
    names = ["parlour_healthy", "parlour_online", "parlour_feedback_answers_total"]
    assert [(before[name], figures(client)[name]) for name in names] == [(1, 1), (0, 1), (0, 1)]


def test_every_metric_in_the_manual_is_served_from_the_start_and_no_other(monkeypatch):
    monkeypatch.setattr(probe, "STALL_SECONDS", 60)
    manual = (Path(__file__).parents[3] / "docs/server.md").read_text("utf-8")
    rows = manual.partition("| `parlour_` and |")[2].partition("\n\n")[0].splitlines()[2:]
    listed = {name for row in rows for name in re.findall(r"`(\w+)`", row.split("|")[1])}
    with LoopbackIssuer() as issuer:
        sections = RankedConfig(enabled=True), AccountsConfig(issuer=issuer.address)
        with Community(*sections) as club:
            served = {name for name in figures(web(club)) if not name.startswith("process_")}
    assert served == {f"parlour_{name}" for name in listed}


def test_without_admins_the_page_is_like_any_that_does_not_exist():
    with Community() as club:
        replies = [web(club).get(path) for path in ("/admin", "/admin?ticket=0", "/nothing")]
    assert {(reply.status_code, reply.text) for reply in replies} == {(404, "not found\n")}


def test_a_stranger_is_shown_nothing_even_with_a_spent_link(club):
    ana, admin, stranger, url = club.player("Ana"), web(club), web(club), link(club)
    ana.call(Rate(finish(club, [ana]), 5, "in confidence"))
    assert stranger.head(url).status_code == 403
    opened = admin.get(url)
    assert ("in confidence" in opened.text, opened.url.query) == (True, b"")
    assert "HttpOnly" in opened.history[0].headers["set-cookie"]
    guessed = {"Cookie": f"{next(iter(admin.cookies))}={'0' * 48}"}
    replies = [stranger.get(it) for it in (url, "/admin", "/admin?ticket=", "/admin?ticket=%ff")]
    for reply in [*replies, stranger.get("/admin", headers=guessed)]:
        assert (reply.status_code, "in confidence" in reply.text) == (403, False)
    assert [admin.request(verb, "/admin").status_code for verb in ("POST", "DELETE")] == [405] * 2


def test_the_page_is_sifted_and_paged(club, monkeypatch):
    monkeypatch.setattr(answers, "GAMES_ON_A_PAGE", 2)
    ana, admin = club.player("Ana"), web(club)
    assert "No answers yet" in admin.get(link(club)).text
    for title, game, rating in [("T1", "estates", 1), ("T2", "cards", 5), ("T3", "estates", 5)]:
        ana.call(Rate(finish(club, [ana], title, game), rating))
    finish(club, [ana], "T4")

    def shown(query):
        texts = Document(admin.get(f"/admin?{query}").text).texts
        return [text for text in texts if text in ("T1", "T2", "T3", "T4", "3.7", "3.0")]

    assert shown("") == shown("page=-1&rating=²") == ["3.7", "T3", "T2"]
    assert shown("page=2") == shown("rating=1") == ["3.7", "T1"]
    assert shown("game=estates&rating=5") == ["3.0", "T3"]
    assert (shown("page=9"), shown("game='--")) == (["3.7"], [])


@pytest.mark.skipif(not CHROMIUM, reason="needs Chromium")
def test_in_a_browser_the_link_opens_the_page_and_what_players_wrote_is_text(club, tmp_path):
    eve = club.player(NAME)
    eve.call(Rate(finish(club, [eve], TITLE), 2, COMMENT))
    page = Document(browse(link(club), tmp_path))
    assert {"Feedback · Thursday Club", NAME, TITLE, COMMENT} <= set(page.texts)
    assert page.tags.isdisjoint({"script", "img", "u", "form"})
    assert {each.partition("?")[0] for each in page.links} == {"/admin"}


def test_behind_an_https_proxy_the_link_is_the_proxys_and_the_cookie_secure():
    with Community(NAMED, HttpConfig(url="https://club.example.org/")) as club:
        path = link(club).removeprefix("https://club.example.org")
        assert path.startswith("/admin?ticket=")
        assert "Secure" in web(club).get(path, follow_redirects=False).headers["set-cookie"]


def test_the_game_gives_a_browser_nothing_but_a_web_address(club):
    ana = club.player("Ana")
    assert page_address(ana, AdminLink("http://0.0.0.0:81/admin", 1)) == "http://127.0.0.1:81/admin"
    for url in ("file:///notes.txt", "--help", "http://["):
        with pytest.raises(Refusal):
            page_address(ana, AdminLink(url, 1))


def test_a_wrong_setting_stops_the_start_and_is_named(club):
    for config, words in [
        (HttpConfig(listen="off"), "--admin needs the web pages"),
        (HttpConfig(listen="127.0.0.1:99999"), "--http: write"),
        (HttpConfig(url="club.example.org"), "--http-url: write"),
        (HttpConfig(listen=str(club.running.site.address)), "cannot use TCP"),
    ]:
        with pytest.raises(ConfigError, match=words), Community(NAMED, config):
            pass
