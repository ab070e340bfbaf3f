"""Players in separate homes, behind the kernel's own NAT, and a server that both can reach."""

import json

import pytest

from tests.support.terminal import BOT, SHORT_GAME
from tools.namespaces import Unavailable

NO_RELAY = ["--relay-kib", "0"]


class Town:
    def __init__(self, lan, *, symmetric):
        self._lan, self._machine = lan, lan.host()
        self.address = self._machine.address
        try:
            self.homes = [lan.behind_router(symmetric=symmetric) for _ in range(2)]
        except Unavailable as error:
            pytest.skip(str(error))

    def serve(self, *flags):
        server = self._lan.parlour(self._machine, "serve", "--http", "off", *flags)
        server.line("parlour://server/")
        return server

    def host(self, *arguments):
        via = ["--via", self.address]
        host = self._lan.parlour(self.homes[0], "host", "estates", *via, *SHORT_GAME, *arguments)
        lobby = host.event("lobby")
        await_server(host, "registered")
        return host, lobby

    def join(self, table):
        return self._lan.parlour(self.homes[1], "join", table, "--server", self.address, *BOT)

    def listed(self):
        lister = self._lan.parlour(self.homes[1], "list", "--server", self.address, "--json")
        return [table["code"] for table in json.loads(lister.line("["))]


def await_server(player, state):
    player.event("server", where=lambda event: event["state"] == state)


def first_path(guest):
    """The first word of how the guest is reached. A game between bots can end before it."""
    return guest.event("paths", where=lambda event: event["paths"][1] is not None)["paths"][1]


def paths(guest):
    return {event["paths"][1] for event in guest.events("paths")} - {None}


def play_out(player):
    """Play what a bot suggests, and give the `finished` event."""
    while True:
        player.send({"suggest": "normal"})
        event = player.event("suggestion", "finished")
        if event["event"] == "suggestion":
            if event["command"]:
                player.send(event["command"])
            event = player.event("update", "refused", "finished")
        if event["event"] == "finished":
            return event


def test_two_homes_play_directly_and_the_game_outlives_the_server(lan):
    town = Town(lan, symmetric=False)
    # On a loaded machine the relay could answer first. The simulated routers test that race.
    server = town.serve(*NO_RELAY)
    host, lobby = town.host("--json")
    guest = town.join(lobby["code"])
    assert first_path(guest) == "direct"

    server.kill()
    server = town.serve(*NO_RELAY)
    await_server(host, "registered")
    assert town.listed() == [lobby["code"]]

    host.send({"type": "start", "force": True})
    host.event("update")
    server.kill()
    assert play_out(host)["digest"] == guest.event("finished")["digest"]
    assert paths(guest) == {"direct"}


def test_homes_that_defeat_hole_punching_finish_through_the_relay(lan):
    town = Town(lan, symmetric=True)
    town.serve()
    host, lobby = town.host("--private", "--json")
    assert town.listed() == []
    guest = town.join(lobby["invite"])
    assert first_path(guest) == "relayed"
    host.send({"type": "start", "force": True})
    host.event("update")
    ours, theirs = play_out(host), guest.event("finished")
    assert ours["digest"] == theirs["digest"] and theirs["audit"] == "passed"
    assert paths(guest) == {"relayed"}
