"""Where people sit, and what they are called."""

import pytest

from engine.estates.game import ESTATES
from net.table import news
from net.table import requests as ask
from tests.support.seats import three, watching
from tests.support.table import Table


def test_an_accepted_swap_changes_places_and_the_same_player_still_starts():
    table, gil, ivy = three(first=1)
    assert gil.ask(ask.Swap(2)) is None
    assert ivy.mirror.lobby.swaps_asked_of(ivy.key) == [(1, 2)]
    assert table.host.ask(ask.AnswerSwap(True)) == "no_swap"
    assert ivy.ask(ask.AnswerSwap(True, 1)) is None
    lobby = gil.mirror.lobby
    assert (gil.names, lobby.settings.first) == (["Hana", "Ivy", "Gil", None], 2)
    assert [who.wants for who in lobby.players] == [None] * 3


def test_a_refusal_silences_requests_for_thirty_seconds():
    table, gil, ivy = three()
    gil.ask(ask.Swap(2))
    ivy.ask(ask.AnswerSwap(False))
    assert gil.heard(news.Notice)[-1] == news.Notice("no_swap", "Ivy")
    table.network.run(29)
    assert (gil.ask(ask.Swap(2)), table.host.ask(ask.Swap(2))) == ("swap_silenced",) * 2
    table.network.run(1)
    assert gil.ask(ask.Swap(2)) is None


@pytest.mark.parametrize("mover", [1, 2])
def test_a_request_to_swap_lapses_when_either_moves(mover):
    table, gil, ivy = three()
    gil.ask(ask.Swap(2))
    table.host.ask(ask.MovePlayer(3, mover))
    assert ivy.ask(ask.AnswerSwap(True)) == "no_swap"


def test_a_bot_swaps_at_once():
    table = Table(bots=("normal",))
    gil = table.join("Gil")
    gil.ask(ask.Swap(1))
    assert gil.names == ["Hana", "Gil", "Ada", None]


def test_the_host_moves_anyone_and_sits_anywhere():
    table, gil, ivy = three()
    host = table.host
    host.ask(ask.MovePlayer(2, 0))
    assert gil.names == ["Ivy", "Gil", "Hana", None]
    host.ask(ask.MovePlayer(None, 2))
    host.ask(ask.MovePlayer(None, key=gil.key))
    assert (ivy.names, watching(ivy)) == (["Ivy", None, None, None], ["Hana", "Gil"])
    host.ask(ask.MovePlayer(0, key=gil.key))
    assert (ivy.names, watching(ivy)) == (["Gil", None, None, None], ["Hana", "Ivy"])


@pytest.mark.parametrize(
    "request_", [ask.MovePlayer(3, 0), ask.Expel(bytes(32)), ask.Admit(bytes(32)), ask.StandIn(0)]
)
def test_the_hosts_powers_are_the_hosts_alone(request_):
    assert Table().join("Gil").ask(request_) == "host_only"


@pytest.mark.parametrize(
    ("request_", "code"),
    [
        (ask.MovePlayer(9, 0), "no_such_seat"),
        (ask.MovePlayer(0, 3), "no_such_person"),
        (ask.Swap(-1), "no_such_seat"),
        (ask.Expel(b"nobody"), "no_such_person"),
        (ask.Admit(b"nobody"), "no_such_person"),
        (ask.StandIn(0), "not_playing"),
        (ask.SetAvatar("../x"), "malformed"),
        (ask.SetTeam(0), "no_such_team"),
        (ask.Configure(teams=2), "bad_setting"),
    ],
)
def test_a_bad_request_about_seats_changes_nothing(request_, code):
    host = Table().host
    before = host.mirror.lobby
    assert (host.ask(request_), host.mirror.lobby) == (code, before)


def test_teams_fill_evenly_and_a_game_needs_two(monkeypatch):
    monkeypatch.setattr(ESTATES, "has_teams", True)
    table, gil, _ivy = three(teams=2)
    assert [who.team for who in gil.mirror.lobby.players] == [0, 1, 0]
    assert gil.ask(ask.SetTeam(1, 0)) == "not_your_seat"
    gil.ask(ask.SetTeam(0))
    assert table.host.ask(ask.Start(force=True)) == "one_team"
    table.host.ask(ask.SetTeam(1, 2))
    table.start()
    assert [who.team for who in gil.mirror.lobby.players] == [0, 0, 1]


def test_an_avatar_comes_with_its_player_and_can_be_changed():
    table = Table()
    gil = table.join("Gil", avatar="cat")
    assert table.host.mirror.lobby.seats[1].avatar == "cat"
    gil.ask(ask.SetAvatar("fish"))
    assert table.host.mirror.lobby.seats[1].avatar == "fish"


def test_a_bot_never_shares_a_name_with_a_person():
    table = Table(bots=("normal",))
    ada = table.join("ada")
    table.join("Cleo", watch=True)
    assert ada.names == ["Hana", "Basil", "ada", None]
    ada.ask(ask.Rename("Basil"))
    table.host.ask(ask.AddBot())
    assert ada.names == ["Hana", "Ada", "Basil", "Dot"]


def test_the_host_shuts_and_opens_the_gallery_in_play():
    table = Table(bots=("normal",))
    table.start()
    early = table.join("Early", watch=True)
    assert table.host.ask(ask.Configure(spectators=False)) is None
    assert table.join("Late", watch=True).reason == "no_spectators"
    assert table.host.ask(ask.Configure(spectators=True, seats=5)) == "already_started"
    table.host.ask(ask.Configure(spectators=True))
    table.join("Later", watch=True)
    assert (watching(early), early.names) == (["Early", "Later"], ["Hana", "Ada"])


def test_the_gallery_holds_thirty_two_besides_the_host():
    table = Table()
    puppets = [table.puppet(watch=True) for _ in range(33)]
    assert [each.reason for each in puppets] == [None] * 32 + ["full"]
    assert table.join("Gil").ask(ask.Stand()) == "no_gallery"
    assert table.host.ask(ask.Stand()) is None
