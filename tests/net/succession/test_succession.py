"""A table outlives its host."""

from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.estates import commands as cmd
from engine.estates.game import ESTATES
from net import limits, wire
from net.discovery.advert import Listing
from net.link import Received
from net.succession import messages, sealing
from net.succession.opening import open_log
from net.table import news
from net.table import requests as ask
from net.table.lobby import RELAXED, Timing
from tests.support.fuzzing import FUZZ, mutated
from tests.support.network import Network
from tests.support.succession import (
    BOT,
    members,
    playing,
    seated,
    seconds_until_play_goes_on,
)
from tests.support.table import Person, Puppet, Table, unpack


def seqs(person):
    return [update.seq for update in person.heard(news.Update)]


def finish(*people, audit="passed"):
    people[0].network.run_until(lambda: all(person.mirror.finished for person in people), 120)
    assert len({person.mirror.finished.digest for person in people}) == 1
    for person in people:
        assert person.mirror.finished.audit.outcome == (audit if person.mirror.seats else "none")
        assert seqs(person) == sorted(set(seqs(person)))
        assert person.mirror.interrupted is None


@cache
def sent_to_a_member():
    table, (hana, gil) = seated(2)
    hana.ask(ask.Leave())
    tap = table.network.tap
    return gil.key, [s.data for s in tap if s.receiver is gil.station and s.kind is Received]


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
        assert seqs(person) == list(range(1, person.mirror.seq + 1))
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
    table, (hana, gil) = playing(2, visitor={}, timing=RELAXED, password="sesame", first=1)
    view = gil.mirror.view
    gil.visitor.pop("password")
    gil = gil.resumed(moved=True)
    table.network.run(0.5)
    assert (gil.mirror.seats, gil.mirror.view) == ((1,), view)
    assert gil.ask(ask.Play(1, ESTATES.fallback(view, 1))) is None
    assert hana.mirror.seq == 2


@pytest.mark.parametrize("reaches_host", [False, True])
def test_an_unanswered_command_is_applied_once(reaches_host):
    table, (hana, gil, ida) = playing(3, visitor={}, timing=RELAXED)
    table.network.cut(*(hana.station, ida.station)[:: 1 if reaches_host else -1])
    ida.ask(ask.Chat("once"))
    hana.station.kill()
    table.network.run(4)
    assert [[said.text for said in p.heard(news.Said)] for p in (gil, ida)] == [["once"]] * 2


def test_a_host_that_is_cut_off_pauses_and_later_rejoins_as_a_guest():
    table, (hana, *others) = playing(3)
    for other in others:
        table.network.cut(hana.station, other.station)
        table.network.cut(other.station, hana.station)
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
    table, (hana, gil, ida, kit, lev) = playing(5, visitor={}, timing=RELAXED)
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


def test_all_bids_look_alike_and_a_guests_shelf_holds_no_secret():
    table, people = playing(6, visitor={}, timing=Timing(3600, 45, {"auction": 12}))
    while table.state.phase != "auction":
        seat = ESTATES.waiting(table.state)[0]
        people[seat].ask(ask.Play(seat, ESTATES.fallback(table.state, seat)))
    log, bidders = people[1].device.memory.log, ESTATES.waiting(table.state)
    before = len(log.records)
    for seat, amount in zip(bidders, (0, table.state.auction.price + 300), strict=False):
        assert people[seat].ask(ask.Play(seat, cmd.Bid(amount))) is None
    assert [len(record.body) for record in log.records[before:]] == [128 + 16] * 2
    kept = b"".join([*people[1].shelf.records, *people[1].shelf.slots.values()])
    assert table.ledger.match.seed not in kept
    journal = people[0].device.leader.journal
    assert not any(key in kept for key in (journal.key, journal.reading_key))
    assert journal.signet.to_bytes() not in kept


def test_a_guests_update_averages_under_400_bytes():
    table, people = playing(4, timing=Timing(3600, 45, {"turn": 12, "auction": 12}))
    table.network.tap.clear()
    since = people[1].mirror.seq
    table.network.run(20)
    frames = [
        s for s in table.network.tap if s.receiver is people[1].station and s.kind is Received
    ]
    assert sum(len(sent.data) for sent in frames) / (people[1].mirror.seq - since) < 400


@FUZZ
@given(st.data())
def test_no_mutated_message_harms_a_member(data):
    key, frames = sent_to_a_member()
    frames = list(frames)
    at = data.draw(
        st.sampled_from([n for n, frame in enumerate(frames) if messages.is_of_succession(frame)])
    )
    frames[at] = mutated(data.draw, frames[at])
    network = Network()
    host, gil = Puppet(network), Person(network, "Gil", key)
    gil.device.join(host.station.address, 0)
    network.run(0.1)
    host.say(*frames)
    network.run(2)
    assert gil.reason in (None, "bad_host", "damaged")


def test_a_stranger_gets_no_pledge_log_or_share():
    table, (hana, gil) = playing(2)
    hana.station.kill()
    table.network.run(2)
    term, roster = messages.Term(9), gil.device.memory.log.roster
    pip = Puppet(table.network).call(gil.station.address)
    pip.say(
        messages.Canvass(gil.mirror.lobby.id),
        messages.Stand(term),
        messages.Fetch(term, messages.Outline()),
        messages.Unwrap(term, roster.dealer, roster.members[1].share),
    )
    assert {frame[0] for frame in pip.frames} == {"status"}
    assert gil.device.memory.pledged < term
    assert pip.say(wire.encode(["stand", "junk"])).reason == "nonsense"


@pytest.mark.parametrize(
    "message",
    [
        messages.Stored(5),
        messages.Holding(messages.Term(), messages.Outline(), bytes(32), ()),
        messages.Lead(messages.Term(9)),
    ],
    ids=["unasked", "no_box", "not_a_guests"],
)
def test_a_guest_that_lies_about_its_log_is_dropped(message):
    assert Table().puppet().say(message).reason == "nonsense"
