"""Who may come to a table, where they sit, and who plays while they are away."""

import pytest

from engine.estates import commands as cmd
from engine.estates.game import ESTATES
from net import limits, wire
from net.table import news
from net.table import requests as ask
from net.table.lobby import RELAXED
from tests.support.seats import knock, three, with_pip_away
from tests.support.table import Table


def watching(person):
    return [who.name for who in person.mirror.lobby.gallery]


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


@pytest.mark.parametrize("watch", [False, True])
def test_expulsion_is_for_good_even_with_the_invite(watch):
    table = Table()
    gil = table.join("Gil", watch=watch)
    assert table.host.ask(ask.Expel(table.host.key)) == "not_yourself"
    table.host.ask(ask.Expel(gil.key))
    again = table.join("Gilbert", gil.mirror.entered.invite, gil.key)
    assert (gil.reason, again.reason) == ("expelled", "expelled")
    assert table.host.mirror.lobby.person(gil.key) is None


def test_a_new_host_remembers_who_was_expelled_and_still_minds_the_door():
    table, gil, ivy = three(timing=RELAXED)
    zed = table.join("Zed")
    table.host.ask(ask.Configure(approval=True))
    table.host.ask(ask.Expel(zed.key))
    table.start()
    table.network.run(1)
    table.host.station.kill()
    table.network.run_until(lambda: ivy.mirror.lobby.host == gil.key, 30)
    table.network.run(1)
    table.address = gil.station.address
    assert knock(table, "Zed", zed.key, watch=True).reason == "expelled"
    una = knock(table, "Una", watch=True)
    assert gil.ask(ask.Admit(una.key)) is None
    assert watching(una) == ["Una"]


def test_a_bot_takes_the_seat_of_a_player_expelled_in_play():
    table, gil, ivy = three(timing=RELAXED, first=1)
    table.start()
    table.host.ask(ask.Expel(gil.key))
    table.network.run_until(lambda: ivy.mirror.seq > 1, 10)
    assert (gil.reason, ivy.names) == ("expelled", ["Hana", "Ada", "Ivy"])
    assert table.ledger.match.entries[1].seat == 1


def test_a_newcomer_waits_for_the_host_and_is_shown_nothing_meanwhile():
    table = Table(approval=True)
    gil, ivy = knock(table, "Gil"), knock(table, "Ivy", watch=True)
    table.network.run(limits.APPROVAL_SECONDS - 5)
    assert gil.news == [news.Knocking()]
    knocks = table.host.mirror.lobby.knocks
    assert [(each.name, each.watch) for each in knocks] == [("Gil", False), ("Ivy", True)]
    table.host.ask(ask.Admit(gil.key))
    table.host.ask(ask.Admit(ivy.key, False))
    assert (gil.names[1], ivy.reason, table.host.mirror.lobby.knocks) == ("Gil", "declined", ())


def test_no_answer_is_a_refusal_and_only_so_many_may_wait():
    table = Table(approval=True)
    people = [knock(table, "Gil") for _ in range(limits.MAX_KNOCKS + 1)]
    table.network.run(limits.APPROVAL_SECONDS)
    assert [each.reason for each in people] == ["unanswered"] * limits.MAX_KNOCKS + ["crowded"]
    assert table.host.mirror.lobby.knocks == ()


def test_an_invite_or_a_returning_key_needs_no_approval():
    table = Table(approval=True)
    gil = table.join("Gil", table.host.mirror.entered.invite)
    gil.ask(ask.Leave())
    assert table.host.names[1] is None
    assert knock(table, "Gil", gil.key).names[1] == "Gil"


def test_the_password_comes_before_the_host_is_asked():
    table = Table(approval=True, password="biscuit")
    assert knock(table, "Ivy", password="cake").reason == "wrong_password"
    gil = knock(table, "Gil", password="biscuit")
    table.host.ask(ask.Admit(gil.key))
    assert gil.names[1] == "Gil"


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


def test_excess_datagrams_are_discarded_unread():
    table = Table()
    pip = table.puppet()
    for _ in range(2 * limits.DATAGRAMS_PER_SECOND):
        pip.station.send_datagram(pip.link, wire.encode(wire.Beat(0, 0)))
    table.network.run(0.004)
    pip.station.send_datagram(pip.link, b"unreadable")
    table.network.run(1)
    assert pip.reason is None
    pip.station.send_datagram(pip.link, b"unreadable")
    table.network.run(1)
    assert pip.reason == "nonsense"


def test_after_thirty_seconds_the_table_plays_for_whoever_is_away_even_without_clocks():
    table, _pip = with_pip_away()
    safe = ESTATES.fallback(table.state, 3)
    table.network.run(29)
    assert (table.host.mirror.lobby.seats[3].away, table.ledger.match.seq) == (True, 1)
    table.network.run(3)
    assert table.ledger.match.entries[1].command == safe
    assert news.Notice("autoplay", "Pip") in table.host.heard(news.Notice)


def test_a_device_that_dies_is_away_in_five_seconds_and_played_for_in_thirty():
    table, gil, ivy = three(timing=RELAXED, first=1)
    table.start()
    table.network.run(1)
    gil.station.kill()
    table.network.run(5.5)
    assert ivy.mirror.lobby.seats[1].away
    table.network.run(23)
    assert ivy.mirror.seq == 1
    table.network.run(3)
    assert ivy.mirror.seq > 1
    assert ivy.heard(news.Notice).count(news.Notice("away", "Gil")) == 1


def test_a_player_who_is_heard_again_is_back():
    table, gil, ivy = three(timing=RELAXED, first=1)
    table.start()
    table.network.run(1)
    table.network.cut(gil.station, table.host.station)
    table.network.run_until(lambda: ivy.mirror.lobby.seats[1].away, 6)
    table.network.heal()
    table.network.run(60)
    assert (ivy.mirror.lobby.seats[1].away, ivy.mirror.seq) == (False, 1)


def test_a_game_may_prefer_to_wait_for_whoever_is_away(monkeypatch):
    monkeypatch.setattr(ESTATES, "plays_for_absent", False)
    table, _pip = with_pip_away()
    table.network.run(60)
    assert table.ledger.match.seq == 1


def test_a_bot_stands_in_only_for_someone_who_is_away():
    table, _pip = with_pip_away()
    assert table.host.ask(ask.StandIn(1)) == "not_away"
    assert table.host.ask(ask.StandIn(3, "genius")) == "no_such_bot"
    table.host.ask(ask.StandIn(3))
    table.network.run(2)
    assert table.ledger.match.entries[1].seat == 3


def test_a_player_who_is_back_has_the_seat_at_once():
    table, pip = with_pip_away()
    table.host.ask(ask.StandIn(3))
    back = table.join("Pip", key=pip.station.key)
    table.network.run(60)
    who = back.mirror.lobby.seats[3]
    assert (who.away, who.stand_in, who.autoplay, back.mirror.seq) == (False, None, False, 1)


def test_a_late_beat_of_the_last_match_starts_no_clock_in_the_next():
    table = Table()
    pip = table.puppet()
    table.start()
    table.host.ask(ask.Play(0, cmd.Resign()))
    table.host.ask(ask.Rematch())
    table.start()
    table.network.run_until(lambda: table.host.mirror.lobby.stage == "playing", 30)
    for match, running in ((1, False), (2, True)):
        pip.station.send_datagram(pip.link, wire.encode(wire.Beat(match, 2)))
        table.network.run(0.5)
        assert table.host.mirror.clocks.running is running


@pytest.mark.parametrize(("clock", "seconds", "banked"), [("jail", 20, True), ("vote", 5, False)])
def test_jail_has_twenty_seconds_and_a_bank_and_a_vote_five(clock, seconds, banked):
    table = Table(first=0)
    people = (table.host, table.join("Gil"))
    table.start()

    def choice(seat):
        if ESTATES.decision(table.state).clock == "jail":
            return cmd.Bribe(100)
        return ESTATES.fallback(table.state, seat)

    while ESTATES.decision(table.state).clock != clock:
        seat = ESTATES.waiting(table.state)[0]
        assert people[seat].ask(ask.Play(seat, choice(seat))) is None
    seq, began = table.ledger.match.seq, table.network.now
    table.network.run_until(lambda: table.ledger.match.seq > seq)
    assert table.network.now - began == pytest.approx(seconds + 45 * banked, abs=0.3)
