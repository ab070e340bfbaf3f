"""A table waits for those who are missing, and goes on from what they kept."""

import pytest

from engine.estates.game import ESTATES
from net import limits
from net.discovery.advert import Listing
from net.table import news
from net.table import requests as ask
from net.table.lobby import Timing
from tests.support.succession import (
    BOT,
    PEOPLE,
    finish,
    playing,
    seated,
    seconds_until_play_goes_on,
)
from tests.support.table import unpack


def discover(*people):
    """Do what mDNS would, once the devices ask for it."""
    network = people[0].network
    network.run(limits.BROWSE_AFTER_SECONDS + 0.5)
    found = [
        Listing(p.adverts[-1], p.station.address, 0.0, p.station.addresses)
        for p in people
        if p.adverts and p.adverts[-1]
    ]
    for person in people:
        person.device.sight(found, network.now)


def test_two_players_wait_for_a_crashed_host_and_go_on_when_it_resumes():
    table, (hana, gil) = playing(2)
    hana.station.kill()
    table.network.run(45)
    assert gil.mirror.interrupted == news.Paused(("Hana",), can_go_alone=False)
    assert gil.ask(ask.GoAlone()) == "not_paused"
    finish(hana.resumed(), gil)


def test_a_spectators_list_of_the_missing_holds_still_while_it_calls_again():
    table, (hana, _gil) = seated(2)
    watcher = table.join("Wyn", watch=True)
    table.start()
    table.network.run(2)
    hana.station.kill()
    table.network.run(2 * limits.AWAY_SECONDS + 10)
    assert watcher.heard(news.Paused) == [news.Paused(("Hana",))]


def test_a_player_whom_the_host_cannot_hear_is_not_told_to_wait_for_themselves():
    table, (hana, gil, ida) = playing(3)
    ida.station.kill()
    table.network.cut(gil.station, hana.station)
    table.network.run(4)
    assert hana.mirror.interrupted.waiting_for == ("Gil", "Ida")
    assert gil.mirror.interrupted
    assert not [paused for paused in gil.heard(news.Paused) if "Gil" in paused.waiting_for]


@pytest.mark.parametrize("moved", [False, True])
def test_nothing_shown_is_lost_when_everyone_is_killed(moved):
    table, people = playing(4)
    for person in people:
        person.station.kill()
    shown = max(person.mirror.seq for person in people)
    back = [person.resumed(moved=moved) for person in people[1:]]
    if moved:
        discover(*back)
    seconds_until_play_goes_on(back)
    table.network.run(0.1)
    assert min(person.heard(news.Snapshot)[0].seq for person in back) >= shown
    back.append(people[0].resumed())
    discover(*back)
    finish(*back)


def test_a_guest_resumes_from_a_new_address_to_its_pending_choice():
    table, (hana, gil) = playing(2, password="sesame", first=1, **PEOPLE)
    view = gil.mirror.view
    gil.visitor.pop("password")
    gil = gil.resumed(moved=True)
    table.network.run(0.5)
    assert (gil.mirror.seats, gil.mirror.view) == ((1,), view)
    assert gil.ask(ask.Play(1, ESTATES.fallback(view, 1))) is None
    assert hana.mirror.seq == 2


def test_a_paused_host_goes_on_alone_as_a_new_table_that_reveals_nothing():
    table, (hana, *others) = playing(3, timing=Timing(game=10))
    old = hana.mirror.lobby
    for other in others:
        other.station.kill()
    table.network.run(2)
    assert hana.ask(ask.GoAlone()) is None
    assert hana.mirror.lobby.id == hana.adverts[-1].id != old.id
    again = table.join("Gil", key=others[0].key, **BOT)
    finish(hana, again, audit="none")
    assert hana.mirror.finished.recording.seed is None
    assert not [sent for sent in table.network.tap if unpack(sent.data)[0] == "reveal"]


def test_a_game_kept_for_another_evening_gives_everyone_their_seats():
    _, people = playing(3)
    people[0].ask(ask.Leave(keep=True))
    assert [person.reason for person in people] == ["left", "kept", "kept"]
    back = [person.resumed() for person in people]
    finish(*back)
    assert [person.mirror.seats for person in back] == [(0,), (1,), (2,)]


def test_a_solo_game_resumes_at_once_from_its_shelf():
    _, (hana,) = playing(1, bots=("normal",))
    again = hana.resumed()
    assert (again.mirror.view, again.heard(news.Reconnecting)) == (hana.mirror.view, [])
    finish(again)


def test_a_shelf_that_does_not_open_is_named_and_left_as_it_is():
    _, (hana,) = playing(1, bots=("normal",))
    hana.shelf.replace([hana.shelf.records[0][:200] + b"!" + hana.shelf.records[0][201:]])
    records = list(hana.shelf.records)
    assert (hana.resumed().reason, hana.shelf.records) == ("damaged", records)
