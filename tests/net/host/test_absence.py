"""Who plays for someone who is away."""

from engine.estates.game import ESTATES
from net.table import news
from net.table import requests as ask
from net.table.lobby import RELAXED
from tests.support.seats import three, with_pip_away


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
