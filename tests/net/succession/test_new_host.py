"""A table outlives its host."""

import pytest

from net import limits
from net.succession import sealing
from net.succession.opening import open_log
from net.table import news
from net.table import requests as ask
from net.table.lobby import Timing
from tests.support.succession import (
    PEOPLE,
    finish,
    members,
    playing,
    seated,
    seconds_until_play_goes_on,
)
from tools.soak.network import Network


@pytest.mark.parametrize("devices", [3, 6])
def test_play_goes_on_within_three_seconds_of_the_hosts_death(devices):
    table, (hana, *others) = playing(devices, password="sesame")
    kit = table.join("Watcher", watch=True, password="sesame")
    hana.station.kill()
    assert seconds_until_play_goes_on([*others, kit]) < 3
    heir = others[0]
    assert heir.mirror.is_host
    assert (heir.adverts[-1].id, heir.adverts[-1].epoch) == (hana.adverts[-1].id, 2)
    assert others[1].mirror.entered.invite.key == heir.key
    finish(*others, kit)
    for person in others:
        assert person.seqs == list(range(1, person.mirror.seq + 1))
        lines = [(notice.what, notice.name) for notice in person.heard(news.Notice)]
        assert len(lines) == len(set(lines))
        assert [line for line in lines if line[0] in ("away", "back")] == [("away", "Hana")]


def test_the_game_clock_goes_on_from_its_reading():
    table, (hana, gil, ida) = playing(3, timing=Timing(game=1000))
    left = gil.mirror.game_left(table.network.now)
    hana.station.kill()
    seconds_until_play_goes_on([gil, ida])
    table.network.run(0.1)
    assert ida.mirror.game_left(table.network.now) == pytest.approx(left, abs=0.7)


def test_a_table_outlives_one_host_after_another_on_a_bad_network():
    table, people = seated(5, Network(3, loss=0.2, delay=(0.005, 0.04), duplicates=0.1))
    table.network.run(3)
    table.host.send(ask.Start(force=True))
    for _ in range(2):
        table.network.run(5)
        host = next(person for person in people if person.device.host)
        host.station.kill()
        people.remove(host)
    finish(*people)


@pytest.mark.parametrize("devices", [2, 3, 6])
def test_a_host_that_leaves_hands_over_within_a_second(devices):
    _, (hana, *others) = playing(devices)
    hana.send(ask.Leave())
    assert seconds_until_play_goes_on(others) < 1
    assert (hana.reason, members(others[0])) == ("left", devices - 1)
    assert not any(person.heard(news.Reconnecting) for person in others)
    if devices > 2:
        others[0].send(ask.Leave())
        assert seconds_until_play_goes_on(others[1:]) < 1


def test_a_lobby_is_handed_over_with_the_hosts_powers_and_its_password():
    table, (hana, gil, ida) = seated(3, visitor={}, password="sesame")
    hana.ask(ask.Leave())
    assert (ida.names[:3], ida.ask(ask.AddBot())) == ([None, "Gil", "Ida"], "host_only")
    assert table.join("Kit", gil.station.address).reason == "password_needed"
    assert (gil.ask(ask.AddBot()), gil.ask(ask.Start(force=True))) == (None, None)
    assert ida.mirror.seq >= 1


def test_a_rematch_under_a_new_host_has_a_key_that_nobody_was_told():
    table, (hana, gil, ida) = playing(3, timing=Timing(game=3))
    finish(hana, gil, ida)
    revealed = hana.device.leader.journal.reading_key
    hana.ask(ask.Leave())
    assert len(ida.heard(news.Finished)) == 1
    for request in (ask.Rematch(), ask.Start(force=True)):
        assert gil.ask(request) is None
        with pytest.raises(sealing.Unreadable):
            open_log(ida.device.memory.log, revealed)
    table.network.run(1)
    assert ida.mirror.finished is None
    table.network.run_until(lambda: ida.mirror.finished, 60)
    assert ida.mirror.finished.audit.outcome == "passed"


@pytest.mark.parametrize("reaches_host", [False, True])
def test_an_unanswered_command_is_applied_once(reaches_host):
    table, (hana, gil, ida) = playing(3, **PEOPLE)
    table.network.cut(*(hana.station, ida.station)[:: 1 if reaches_host else -1])
    ida.ask(ask.Chat("once"))
    hana.station.kill()
    table.network.run(4)
    assert [[said.text for said in p.heard(news.Said)] for p in (gil, ida)] == [["once"]] * 2


def test_a_host_that_is_cut_off_pauses_and_later_rejoins_as_a_guest():
    table, (hana, *others) = playing(3)
    for other in others:
        hana.cut_off_from(other)
    table.network.run(0.1)
    shown = hana.mirror.seq
    table.network.run(4)
    assert hana.mirror.interrupted == news.Paused(("Gil", "Ida"), can_go_alone=True)
    assert hana.mirror.seq == shown < others[0].mirror.seq
    table.network.heal()
    finish(hana, *others)
    assert not hana.mirror.is_host
    assert hana.device.memory.log.records == others[0].device.memory.log.records


def test_one_guest_that_cannot_hear_the_host_deposes_nobody():
    table, (hana, gil, ida) = playing(3)
    table.network.cut(hana.station, gil.station)
    table.network.run(6)
    table.network.heal()
    finish(hana, gil, ida)
    assert {person.mirror.epoch for person in (hana, gil, ida)} == {1}


def test_a_host_that_dies_just_as_it_goes_on_alone_keeps_its_game(monkeypatch):
    table, (hana, *others) = playing(3)
    for other in others:
        other.station.kill()
    table.network.run(2)
    monkeypatch.setattr(hana.device, "_lead", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        hana.send(ask.GoAlone())
    again = hana.resumed()
    assert (again.reason, again.mirror.seq >= hana.mirror.seq) == (None, True)


def test_people_going_home_never_freeze_a_table():
    table, (hana, gil, ida, kit, lev) = playing(5, **PEOPLE)
    for person in (lev, kit):
        person.station.kill()
    table.network.run(limits.AWAY_SECONDS + 1)
    assert members(hana) == 3
    for person in (gil, ida):
        person.send(ask.Leave())
    assert hana.ask(ask.Chat("alone")) is None
    assert (members(hana), hana.heard(news.Said)[-1].text) == (1, "alone")
    kit = kit.resumed()
    table.network.run(1)
    assert (members(hana), kit.mirror.seats) == (2, (3,))


def test_a_member_that_missed_the_matchs_first_record_still_helps_to_open_it():
    table, (hana, gil, ida) = seated(3)
    table.network.cut(hana.station, gil.station)
    hana.send(ask.Start(force=True))
    table.network.run_until(lambda: ida.mirror.seq, 10)
    hana.station.kill()
    finish(gil, ida)


def test_the_key_is_revealed_even_if_the_host_dies_at_the_last_entry():
    table, (hana, gil, ida) = playing(3, timing=Timing(game=3))
    table.network.run_until(lambda: table.ledger.lobby.stage == "finished")
    end = hana.device.memory.log.end
    table.network.run_until(lambda: ida.device.memory.log.end >= end)
    hana.station.kill()
    finish(gil, ida)
