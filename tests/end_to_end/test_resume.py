"""`parlour resume` as real processes, on loopback."""

import json
import os

import pytest

from game.cli import main

TABLE = ["--json", "--set", "turn_seconds=0", "--set", "auction_seconds=0", "--start-at", 2]


def view_of(player):
    player.send({"view": True})
    return player.event("view")["view"]


def until_an_auction(players):
    """Have the players move as a bot would, until both have a bid to make."""
    while True:
        players[0].send({"view": True})
        shown = players[0].event("view")
        if shown["view"]["phase"] == "auction":
            return
        player = players[shown["view"]["waiting"][0]]
        player.send({"suggest": "normal"})
        suggestion = player.event("suggestion")
        # A player who is further on than that view would be told to bid.
        if suggestion["command"] and suggestion["seq"] == shown["seq"]:
            player.send(suggestion["command"])
            player.event("update", "refused")


def test_killed_players_get_their_seats_hands_and_bids_back_in_a_password_room(start, home, capsys):
    host = start("host", "estates", "--password", "biscuit", *TABLE)
    lobby = host.event("lobby")
    guest = start("join", lobby["address"], "--json", "--password", "biscuit", home=home)
    host.event("update")
    guest.event("update")
    until_an_auction([host, guest])
    before = view_of(host)
    while (known := view_of(guest))["phase"] != "auction":
        pass

    assert main(["resume"]) == 1
    assert "open in another Parlour" in capsys.readouterr().err

    guest.kill()
    guest = start("resume", lobby["code"].lower(), "--json", home=guest.home)
    assert guest.event("lobby")["seat"] == 1
    assert guest.event("view")["view"] == known

    host.kill()
    assert guest.event("paused", where=lambda paused: paused["waiting_for"])["reason"] == "waiting"
    host = start("resume", "--json", home=host.home)
    assert host.event("view")["view"] == before
    guest.event("resumed")
    guest.send({"type": "bid", "amount": 0})
    host.event("update", where=lambda update: 1 not in update["waiting"])

    host.send("keep")
    assert [host.end(), guest.end()] == [0, 0]
    for each in (host, guest):
        assert len(list((each.home / "journals").glob("*.journal"))) == 1


@pytest.mark.skipif(not hasattr(os, "openpty"), reason="needs a pseudo-terminal")
def test_a_person_who_waits_for_the_host_is_answered_and_then_hears_no_old_news(start):
    host = start("host", "estates", "--player", "Hana", *TABLE)
    address = host.event("lobby")["address"]
    guest = start("join", address, "--json")
    guest.event("update")
    host.send("say before")
    guest.event("chat")

    late = start("join", address)
    assert late.end() == 1
    assert "already started. Add --watch" in late.process.stderr.read()

    guest.kill()
    host.kill()
    keyboard, terminal = os.openpty()
    with os.fdopen(keyboard, "wb", buffering=0) as keys, os.fdopen(terminal, "rb") as stdin:
        guest = start("resume", home=guest.home, stdin=stdin)
        guest.line("Waiting for Hana")
        keys.write(b"who\n")
        guest.line("Type quit to stop waiting")
        start("resume", "--json", home=host.home)
        guest.line("<Hana> before")
        keys.write(b"quit\n")
        assert guest.end() == 0
    assert not [line for line in guest.lines if "joined" in line]


def test_a_kept_game_is_listed_and_can_be_discarded(start, home, capsys):
    host = start("host", "estates", "--name", "Attic", "--bots", 1, "--start-at", 2, home=home)
    host.line("The game begins")
    host.send("keep")
    code = host.line("To come back: parlour resume").split()[-1]
    assert host.end() == 0
    (home / "journals" / "junk.journal").write_text("junk")

    assert main(["resume", "--list", "--json"]) == 0
    printed = capsys.readouterr()
    assert [(game["code"], game["name"]) for game in json.loads(printed.out)] == [(code, "Attic")]
    assert "junk.journal is not a Parlour journal" in printed.err
    for arguments, status, words in [
        (["nope"], 1, f"Try {code}"),
        (["--discard"], 1, "Give the code"),
        (["--discard", code], 0, "junk.journal"),
        ([], 1, "no unfinished game"),
    ]:
        assert main(["resume", *arguments]) == status
        assert words in capsys.readouterr().err
