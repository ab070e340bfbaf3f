"""Commands, clocks and bots at a table."""

import pytest

from engine.estates import commands as cmd
from engine.estates.game import ESTATES
from net import wire
from net.table import news
from net.table import requests as ask
from net.table.lobby import RELAXED, Timing
from tests.support.table import Table


def two_players(host=None, **settings):
    table = Table(host=host, first=0, **settings)
    gil = table.join("Gil")
    table.start()
    return table, gil


def time_of_next_entry(table):
    seq = table.ledger.match.seq
    table.network.run_until(lambda: table.ledger.match.seq > seq)
    return table.network.now


def test_an_illegal_command_is_refused_with_the_games_own_reason():
    table, gil = two_players()
    assert gil.ask(ask.Play(0, cmd.Resign())) == "not_your_seat"
    assert gil.ask(ask.Play(1, {"type": "fly"})) == "malformed"
    code = gil.ask(ask.Play(1, cmd.EndTurn()))
    assert gil.heard(news.Refused)[-1].message == ESTATES.refusals[code]
    assert gil.ask(ask.Play(1, cmd.TimeUp())) == "table_only"
    assert table.ledger.match.seq == 1


def test_a_late_bid_never_lands_in_the_next_auction():
    table, gil = two_players(timing=RELAXED)
    people = (table.host, gil)
    table.fall_back_until(people, lambda: table.state.phase == "auction")
    late = gil.mirror.play(1, cmd.Bid(0))
    table.fall_back_until(people, lambda: table.state.phase != "auction")
    table.fall_back_until(people, lambda: table.state.phase == "auction")
    assert gil.ask(late) == "too_late"


def test_a_repeated_id_is_applied_once_even_on_a_new_link():
    table = Table()
    chat = wire.Ask(1, 0, ask.Chat("once"))
    pip = table.puppet().say(chat, chat)
    again = table.puppet(key=pip.station.key).say(chat)
    assert len(table.host.heard(news.Said)) == 1
    assert (pip.reason, again.frames[0][2], again.frames[-1][:3]) == (
        "replaced",
        1,
        ["answer", 1, None],
    )


def test_a_rematch_is_a_new_match_and_ignores_the_last_ones_commands():
    table = Table()
    pip = table.puppet()
    table.start()
    first = table.ledger.match
    table.host.ask(ask.Play(0, cmd.Resign()))
    assert table.host.mirror.finished.result.winners == (1,)
    table.host.ask(ask.Rematch())
    assert table.host.names == ["Hana", "Pip", None, None]
    table.start()
    pip.say(wire.Ask(1, 1, ask.Play(1, cmd.Resign())))
    assert pip.frames[-1][:3] == ["answer", 1, "too_late"]
    assert table.ledger.match.seed != first.seed
    assert (table.host.mirror.seq, table.host.mirror.finished) == (1, None)


def test_a_turn_runs_into_a_bank_that_never_refills():
    table, gil = two_players()
    assert table.host.mirror.countdown(0, 20) == pytest.approx((0, 12, 37), abs=0.3)
    assert time_of_next_entry(table) == pytest.approx(12 + 45, abs=0.3)
    table.network.run(0.1)
    own, other = table.host.heard(news.Update)[-1], gil.heard(news.Update)[-1]
    assert (own.timed_out, type(own.command), other.timed_out) == (0, cmd.Move, None)
    assert gil.mirror.clocks.banks == (0, 45_000)


def test_an_auction_has_no_bank_and_a_time_out_bids_nothing():
    table, gil = two_players()
    table.fall_back_until((table.host, gil), lambda: table.state.phase == "auction")
    opened = table.network.now
    assert time_of_next_entry(table) - opened == pytest.approx(12, abs=0.3)
    table.network.run(0.1)
    assert gil.heard(news.Update)[-1].command == cmd.Bid(0)
    assert gil.mirror.clocks.banks == (45_000, 45_000)


@pytest.mark.parametrize(("shown_after", "starts"), [(2, 2), (30, 6)])
def test_a_clock_starts_once_shown_or_after_six_seconds(shown_after, starts):
    table, _ = two_players({"animates": True}, timing=Timing(decisions={"turn": 10}))
    table.join("Kit", watch=True, animates=True)
    table.network.later(shown_after - 0.2, lambda: table.host.send(ask.Shown(1)))
    assert time_of_next_entry(table) == pytest.approx(starts + 10, abs=0.3)


def test_offers_do_not_win_time():
    table, _ = two_players(timing=Timing(decisions={"turn": 10}))
    table.network.run(8)
    tile = next(place for place, estate in table.state.estates.items() if estate.owner == 0)
    offer = cmd.Offer(1, give_tiles=(table.state.content.tiles[tile].id,), ask_cash=1)
    assert table.host.ask(ask.Play(0, offer)) is None
    assert time_of_next_entry(table) == pytest.approx(10, abs=0.3)


def test_the_game_clock_ends_the_game():
    table, gil = two_players(timing=Timing(game=100))
    table.network.run_until(lambda: gil.mirror.lobby.stage == "finished", 200)
    assert round(table.network.now) == 100
    table.finish(gil)
    assert gil.mirror.finished.result.by == "time"


def test_a_relaxed_table_waits_for_ever():
    table, gil = two_players(timing=RELAXED)
    table.network.run(300)
    assert (gil.mirror.seq, gil.reason, gil.mirror.latency) == (1, None, news.Latency(4, (0, 4)))


def test_a_bot_waits_for_the_screen_and_then_keeps_the_pace():
    table = Table(host={"animates": True}, bots=("normal",), first=1, pace=1.5)
    table.start()
    table.network.later(1.9, lambda: table.host.send(ask.Shown(1)))
    assert time_of_next_entry(table) == pytest.approx(3.5, abs=0.1)


def test_a_bot_answers_an_offer_out_of_turn():
    table = Table(bots=("normal",), first=0)
    table.start()
    tile = next(place for place, estate in table.state.estates.items() if estate.owner == 1)
    table.host.ask(ask.Play(0, cmd.Offer(1, 1, ask_tiles=(table.state.content.tiles[tile].id,))))
    assert table.host.mirror.view.offers
    table.network.run(1)
    assert not table.host.mirror.view.offers


@pytest.mark.parametrize(
    "bot",
    [lambda *_: cmd.Move(999), lambda *_: None, lambda *_: 1 / 0],
    ids=["wrong", "idle", "raises"],
)
def test_a_failing_bot_falls_back_and_never_stalls(monkeypatch, bot):
    monkeypatch.setattr(ESTATES, "bots", {"normal": bot})
    table = Table(host={"watch": True}, bots=("normal", "normal"), pace=0)
    table.host.send(ask.Start())
    table.network.run_until(lambda: table.state.turn > 5, 1)
    assert table.host.mirror.view.turn > 5


def test_a_returning_key_has_its_seat_and_its_pending_choice():
    table, gil = two_players(timing=RELAXED)
    table.fall_back_until((table.host, gil), lambda: table.state.phase == "auction")
    bid = table.state.auction.price + 7
    gil.ask(ask.Play(1, cmd.Bid(bid)))
    gil.station.kill()
    back = table.join("Other name", key=gil.key)
    assert (back.mirror.seats, back.mirror.view.auction.bids) == ((1,), {1: bid})
    assert back.ask(ask.Chat("back")) is None
    assert table.host.heard(news.Said)[-1].name == "Gil"


def test_nobody_is_shown_an_entry_before_it_is_committed():
    table = Table(first=0)
    guests = [table.join("Gil"), table.join("Ida")]
    table.start()
    for guest in guests:
        table.network.cut(guest.station, table.host.station)
    table.host.ask(ask.Play(0, ESTATES.fallback(table.state, 0)))
    table.network.run(10)
    assert (table.ledger.match.seq, table.host.mirror.seq, guests[0].mirror.seq) == (2, 1, 1)
    table.network.heal()
    table.network.run(1)
    assert table.host.mirror.seq == guests[0].mirror.seq == 2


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
    began = table.network.now
    assert time_of_next_entry(table) - began == pytest.approx(seconds + 45 * banked, abs=0.3)
