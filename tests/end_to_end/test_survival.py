"""Computers are killed in the middle of a game, and the game is finished all the same."""

from signal import SIGINT, SIGKILL, SIGTERM

import pytest

from tools.party import Party

THREE_ROUNDS = ["--set", "round_limit=3"]
UNDER_WAY = 6


def finish_as_one(party):
    """Everyone who is left ends with one digest and a passed audit, and was shown nothing twice."""
    endings = party.finish()
    assert len({(ending["seq"], ending["digest"]) for ending in endings}) == 1
    assert {ending["audit"] for ending in endings} == {"passed"}
    for player in party.players:
        player.process.stdin.close()
    for player in party.players:
        assert player.end() == 0
        assert seqs(player) == sorted(set(seqs(player)))
        assert epochs(player) == sorted(epochs(player))
    return endings[0]


def seqs(player):
    return [update["seq"] for update in player.events("update")]


def epochs(player):
    return [update["epoch"] for update in player.events("update")]


@pytest.mark.parametrize(
    ("size", "signal", "status"),
    [(3, SIGKILL, -SIGKILL), (6, SIGKILL, -SIGKILL), (3, SIGTERM, 0), (2, SIGINT, 0)],
    ids=["killed at 3", "killed at 6", "hands over at 3", "hands over to the only guest"],
)
def test_the_game_outlives_its_host(lan, size, signal, status):
    party = Party(lan, size, *THREE_ROUNDS)
    party.play_to(UNDER_WAY)
    host = party.players[0]
    guest, command = party.play_to_a_guest()
    before = party.seq

    guest.send(command)  # It is on its way as the host goes.
    party.stop(host, signal)
    assert host.end() == status
    party.catch_up(before + 1)
    party.hand_to_a_bot(host)

    ending = finish_as_one(party)
    for player in party.players:
        assert seqs(player) == [*range(1, ending["seq"] + 1)]
        assert epochs(player)[-1] > epochs(player)[0]


def test_a_killed_guest_resumes_in_its_seat_even_from_a_new_address(lan):
    party = Party(lan, 3, *THREE_ROUNDS)
    guest = party.players[-1]
    for moves_house in (False, True):
        party.play_to(party.seq + UNDER_WAY // 2)
        seat, view = guest.seat, guest.view()
        party.stop(guest, SIGKILL)
        guest.end()
        if moves_house:
            lan.change_address(guest.computer)
        [guest] = party.resume(guest)
        assert (guest.seat, guest.view()) == (seat, view)
    finish_as_one(party)


@pytest.mark.parametrize("new_leases", [False, True], ids=["same addresses", "new addresses"])
def test_when_everyone_is_killed_and_resumes_no_entry_is_lost(lan, new_leases):
    party = Party(lan, 3, *THREE_ROUNDS)
    party.play_to(UNDER_WAY)
    everyone = [*party.players]
    guest, command = party.play_to_a_guest()
    guest.send(command)
    guest.event("update")  # The others may not have been shown this one.
    view = guest.view()
    for player in everyone:
        party.stop(player, SIGKILL)
    for player in everyone:
        player.end()
        if new_leases:
            lan.change_address(player.computer)

    back = party.resume(*everyone)
    assert [player.seat for player in back] == [player.seat for player in everyone]
    assert party.seq == max(player.seq for player in everyone) + 1  # The new epoch's empty entry.
    view["seq"] += 1
    assert back[everyone.index(guest)].view() == view

    # Each audit holds the journal to every update that was shown, before the kill too.
    ending = finish_as_one(party)
    for player in back:
        assert seqs(player) == [*range(view["seq"] + 1, ending["seq"] + 1)]
        assert epochs(player)[0] > epochs(guest)[-1]
