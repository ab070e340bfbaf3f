"""The Card Table among real processes."""

from signal import SIGKILL

from tests.support.terminal import BOT
from tools.party import Party


def hand(player):
    return player.view()["view"]["players"][player.seat]["hand"]


def command(party, player, **fields):
    seq = party.seq
    player.send(fields)
    party.catch_up(seq + 1)


def test_a_match_of_four_goes_on_through_a_killed_host_to_its_next_game(lan):
    party = Party(lan, 4, "--set", "best_of=3", game="cards")
    party.play_to(12)
    host, *guests = party.players
    hands = [hand(guest) for guest in guests]
    before = party.seq

    party.stop(host, SIGKILL)
    party.catch_up(before + 1)
    assert [hand(guest) for guest in guests] == hands
    assert all(held and all(card["name"] for card in held) for held in hands)

    heir = next(guest for guest in guests if guest.lobby["host"])
    command(party, heir, type="expel", key=heir.lobby["occupants"][host.seat]["key"])
    winner, *losers = guests
    for game in (1, 2):
        while heir.view()["view"]["series"].get("game", 1) != game:
            heir.event("update")
        party.catch_up()
        assert game == 1 or {len(hand(guest)) for guest in guests} == {7}
        for loser in losers:
            command(party, loser, type="concede")
        while not heir.view()["view"]["outcome"]:
            heir.event("update")
        command(party, heir, type="confirm_ending")
        if game == 1:
            command(party, heir, type="next_game")
    endings = [guest.finished or guest.event("finished") for guest in guests]
    assert {(it["digest"], it["audit"]) for it in endings} == {(endings[0]["digest"], "passed")}
    assert endings[0]["winners"] == [winner.seat]


def test_bots_play_a_match_with_a_deck_from_a_file_and_exit(start, tmp_path):
    deck = tmp_path / "Odd one.txt"
    deck.write_text("Deck\n4 Nobody Knows This\n56 Forest\n")
    rules = ["--set", "best_of=3", "--set", "life=2", "--set", "format=Constructed"]
    host = start("host", "cards", "--port", 0, "--start-at", 2, *rules, *BOT)
    guest = start("join", host.event("lobby")["address"], "--deck", deck, *BOT)
    assert (host.end(), guest.end()) == (0, 0)
    [ours], [theirs] = host.events("finished"), guest.events("finished")
    assert (ours["digest"], theirs["audit"]) == (theirs["digest"], "passed")
    assert host.events("lobby")[-1]["occupants"][1]["kit"] == {"name": "Odd one", "size": 60}


def test_a_deck_that_cannot_be_played_is_named_at_once(start, tmp_path):
    deck = tmp_path / "few.txt"
    deck.write_text("9 Forest\n")
    host = start("host", "cards", "--port", 0, "--start-at", 2, *BOT)
    failing = [
        start("join", host.event("lobby")["address"], "--deck", deck, *BOT),
        start("host", "cards", "--port", 0, "--deck", deck, "--set", "format=constructed", *BOT),
    ]
    for process in failing:
        assert process.end() != 0
        assert "--deck: Constructed: " in process.process.stderr.read()
