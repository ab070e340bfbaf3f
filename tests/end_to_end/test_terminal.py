"""`host` and `join` as real processes, on loopback."""

import signal
import subprocess

import pytest

from tests.support.terminal import SEEDED, SHORT_GAME, join_by_code

QUICK = ["--pace", 0, "--set", "turn_seconds=0", *SHORT_GAME]


def test_a_person_plays_a_whole_game_by_typing_and_then_a_rematch(start):
    game = start("host", "estates", "--player", "[b]{Ada}", *QUICK, program=SEEDED)
    game.line("Type start")
    for line, answer in [
        ("move 3", "No game is being played"),
        ("start", "needs more players"),
        ("help", "Show this list"),
        ("bot", "normal bot"),
        ("set go_salary=123", "go_salary=123"),
        ("start", "The game begins"),
    ]:
        game.send(line)
        game.line(answer)
    wanted = ["Your turn", "Your bid", "for a share of"]
    while "Digest" not in game.line(*wanted, "Digest"):
        # The first thing that a prompt lists is always allowed; `end` is the plain way on.
        first = game.line("  ").split("   ")[0].strip().split("  ")[0]
        game.send(first if first.split()[0] in ("move", "pass", "no", "card") else "end")
        if first.startswith("bribe"):
            game.send("route")
    assert any(line.startswith("[b]{Ada} moved") for line in game.lines)
    game.send("rematch")
    game.send("start")
    game.line("The game begins")
    game.send("quit")
    assert game.end() == 0
    assert game.process.stderr.read() == ""


def test_a_script_plays_a_seat_while_a_spectator_watches(start):
    host = start("host", "estates", "--json", "--bot", "--start-at", 2, *QUICK)
    lobby = host.event("lobby")
    watcher = start("join", lobby["invite"], "--json", "--watch")
    assert watcher.event("lobby")["seat"] is None
    guest = start("join", lobby["address"], "--json", "--player", "Script")
    entered = guest.event("lobby")
    assert (entered["code"], entered["seat"], entered["players"][1]) == (lobby["code"], 1, "Script")
    for bad in ['{"type":"fly"}', "{", "fly"]:
        guest.send(bad)
    while (event := guest.event("update", "suggestion", "finished"))["event"] != "finished":
        if event["event"] == "update" and 1 in event["waiting"]:
            guest.send({"suggest": "normal"})
        elif event.get("command"):
            # Both shapes of a command are understood.
            guest.send(
                {"seat": 1, "command": event["command"]} if event["seq"] % 2 else event["command"]
            )
    guest.process.stdin.close()
    assert [each.end() for each in (host, watcher, guest)] == [0, 0, 0]
    assert [each["reason"] for each in guest.events("refused")].count("malformed") == 3
    ends = [end for each in (host, watcher, guest) for end in each.events("finished")]
    assert [(end["seq"], end["digest"]) for end in ends] == [(event["seq"], event["digest"])] * 3
    assert [end["audit"] for end in ends] == ["passed", "none", "passed"]
    checks = [start("replay", end["journal"], "--verify") for end in ends]
    assert [(check.end(), check.lines) for check in checks] == [(0, [event["digest"]])] * 3
    for each in (host, watcher, guest):
        assert [update["seq"] for update in each.events("update")] == [*range(1, event["seq"] + 1)]


def test_a_guest_who_is_turned_away_is_told_why(start):
    host = start("host", "estates", "--json", "--password", " pä ss ", stdin=subprocess.DEVNULL)
    address = host.event("lobby")["address"]
    wrong = start("join", address, "--json", "--password", "pä ss")
    assert wrong.event("closed")["reason"] == "wrong_password"
    assert wrong.end() == 1
    assert wrong.process.stderr.read() == "parlour: That is the wrong password.\n"
    assert start("join", address, "--json", "--password", " pä ss ").event("lobby")["seat"] == 1


@pytest.mark.linux
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM], ids=["SIGINT", "SIGTERM"])
def test_a_signal_leaves_on_purpose(start, number):
    host = start("host", "estates", "--json")
    guest = join_by_code(start, host.event("lobby")["code"].lower(), "--json", "--bot")
    host.event("lobby", where=lambda lobby: len(lobby["players"]) == 2)
    guest.process.send_signal(number)
    host.event("lobby", where=lambda lobby: len(lobby["players"]) == 1)
    host.process.send_signal(number)
    for each in (guest, host):
        assert each.end() == 0
        assert [closed["reason"] for closed in each.events("closed")] == ["left"]
        assert each.process.stderr.read() == ""
