"""What a member is sent and keeps, and what it will not believe."""

from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.estates import commands as cmd
from engine.estates.game import ESTATES
from net import wire
from net.succession import messages
from net.table import requests as ask
from net.table.lobby import Timing
from tests.support.fuzzing import FUZZ, mutated
from tests.support.succession import (
    playing,
    seated,
)
from tests.support.table import Person, Puppet, Table
from tools.soak.network import Network


@cache
def sent_to_a_member():
    _, (hana, gil) = seated(2)
    hana.ask(ask.Leave())
    return gil.key, gil.frames


def test_all_bids_look_alike_and_a_guests_shelf_holds_no_secret():
    table, people = playing(6, visitor={}, timing=Timing(3600, 45, {"auction": 12}))
    table.fall_back_until(people, lambda: table.state.phase == "auction")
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
    assert sum(map(len, people[1].frames)) / (people[1].mirror.seq - since) < 400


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
