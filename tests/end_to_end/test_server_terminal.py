"""`--server` on `list`, `host` and `join`, as real processes on loopback."""

import json

from game.store.servers import ServerList
from net.server.address import server_link
from tests.support.terminal import SHORT_GAME
from tools.gallery.online.community import Community


def test_two_terminals_meet_on_a_server_and_finish_a_game(start):
    with Community() as club:
        server = ["--server", f"localhost:{club.address.port}"]
        bot = ["--bot", "--pace", 0]
        host = start(
            "host", "estates", *server, *bot, "--name", "Attic", "--start-at", 2, *SHORT_GAME
        )
        host.line("Attic")
        listing = start("list", *server, "--json")
        assert listing.end() == 0
        [row] = json.loads("".join(listing.lines))
        assert (row["name"], row["players"], row["yours"]) == ("Attic", 1, False)
        guest = start("join", row["code"], *server, *bot)
        assert guest.line("Digest") == host.line("Digest")
        assert (host.end(), guest.end()) == (0, 0)
        assert ServerList(guest.home).servers[0].key == club.running.key


def test_a_link_with_another_key_is_refused_and_not_kept(start):
    with Community() as club:
        listing = start("list", "--server", server_link("127.0.0.1", club.address.port, bytes(32)))
        assert listing.end() == 1
        assert "Another key answers" in listing.process.stderr.read()
        assert ServerList(listing.home).servers == ()
