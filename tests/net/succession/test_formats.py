"""What members send, seal and store, pinned."""

from itertools import combinations
from pathlib import Path
from random import Random
from typing import get_args

import pytest

from engine.match import digest
from net import wire
from net.fairness.evidence import Mark, Notes
from net.invite import Via
from net.keeping import MemoryShelf
from net.succession import messages as m
from net.succession import sealing
from net.succession.log import Log
from net.succession.memory import Standing, Whereabouts, proof_of
from net.table import records as r
from net.table.news import Clocks, Notice, Said
from net.table.seed import Parts, commitment
from net.transport.identity import Identity
from tests.support.wire import LOBBY, reads_with_added_fields

SAMPLE = Path(__file__).parents[2] / "samples" / f"succession-{wire.PROTOCOL}.txt"
KEY, SHORT = bytes(range(32)), bytes(range(16))
TERM = m.Term(2, 10, 1)
OUTLINE = m.Outline(7, ((TERM, 9),))
CONTACT = m.Contact(KEY, "Gil", (("10.0.0.2", 7878),))
COMPANY = m.Company(SHORT, SHORT, (CONTACT,), Via(KEY, "example.org"), KEY)
ROSTER = m.Roster(7, SHORT, KEY, (m.Member(KEY, KEY, KEY),), KEY + SHORT, (KEY,))
RAW, CHECK, CLOCKS = wire.raw({"a": 1}), r.PasswordCheck(SHORT, KEY), Clocks(1000, banks=(5, 0))
CHANGES = [
    r.Founded(LOBBY, RAW, SHORT, CHECK, KEY),
    r.Arranged(LOBBY),
    r.ModsChosen(LOBBY, RAW),
    r.Brought(LOBBY, 1, RAW),
    r.PasswordSet(CHECK),
    r.Expelled(LOBBY, KEY),
    r.Chatted(Said(KEY, "Gil", 2, "hi")),
    r.Promised(KEY),
    r.Begun(LOBBY, RAW, KEY, RAW, CLOCKS, 1, Parts(KEY, {KEY: KEY}), (RAW,)),
    r.Played(RAW, CLOCKS, True, 1500),
    r.Carried({KEY: 3}, (KEY,), (KEY,), (Notice("joined", "Gil"),), 1, {1: RAW}),
    r.Succeeded(KEY),
    r.Forked(SHORT),
]
VALUES = [
    m.Sealed(TERM, sealing.seal(SHORT, TERM, 7, b"a bid"), ROSTER),
    Whereabouts(COMPANY, KEY, 7878),
    m.Holding(TERM, OUTLINE, KEY, CONTACT.places),
    m.Stored(9),
    m.Retire(),
    COMPANY,
    m.Lead(TERM),
    m.Store(9, b"\x90"),
    m.Waiting(("Gil",)),
    m.Reveal(SHORT),
    m.Handover(KEY, SHORT),
    m.Canvass(SHORT),
    m.Stand(TERM),
    m.Fetch(TERM, OUTLINE),
    m.Unwrap(TERM, KEY, KEY),
    m.Status(TERM, host=CONTACT, proof=SHORT, warrant=KEY + KEY),
    m.Pledge(TERM, OUTLINE, ((KEY,),), None, (CONTACT,)),
    m.Share(TERM, SHORT),
    m.Measured((m.Trip(KEY, 40, relayed=True),)),
    m.Disclosure(b"\x90"),
    Standing(TERM, KEY),
    Notes(SHORT, 1, KEY, KEY, False, 1_700_000_000),
    Mark(12, "events", (1,), "ab"),
    *(r.Record(2, change, (KEY, 3)) for change in CHANGES),
]


def test_the_stored_samples_are_every_message_as_it_is_sent_and_read():
    assert set(map(type, VALUES)) >= set(get_args(m.ToLeader | m.FromLeader | m.Question | m.Reply))
    assert set(map(type, CHANGES)) == set(get_args(r.Change))
    for line, value in zip(SAMPLE.read_text().split(), VALUES, strict=True):
        assert wire.decode(bytes.fromhex(line), type(value)) == value
        assert wire.encode(value).hex() == line
        assert reads_with_added_fields(value)


def test_all_that_is_made_from_a_key_stays_the_same():
    signet, private = Identity.from_bytes(KEY), bytes(range(32, 64))
    roster = sealing.deal(SHORT, signet, {KEY: sealing.box_of(private)}, 0, (), lambda n: KEY[:n])
    made = [
        roster,
        sealing.reading_key(SHORT),
        sealing.warrant(signet, KEY),
        proof_of(SHORT, KEY, KEY),
    ]
    made += [commitment(KEY), Parts(KEY, {KEY: private}).seed()]
    assert digest(made) == "d5df5c67688deaf0a4dcf393682ae629"


def test_any_majority_opens_the_key_and_no_minority_does():
    entropy = Random(1).randbytes
    private = {bytes([n]) * 32: entropy(32) for n in range(4)}
    boxes = {key: sealing.box_of(box) for key, box in private.items()}
    roster = sealing.deal(SHORT, Identity.from_bytes(KEY), boxes, 0, (), entropy)
    shares = [
        (o.key, sealing.unwrap(private[o.key], roster.dealer, o.share)) for o in roster.members
    ]
    assert {sealing.combine(roster, dict(some)) for some in combinations(shares, 3)} == {SHORT}
    assert {sealing.combine(roster, dict(some)) for some in combinations(shares, 2)} == {None}
    assert sealing.unwrap(private[bytes(32)], roster.dealer, roster.members[1].share) is None


def test_a_record_opens_only_at_its_own_place():
    assert sealing.unseal(SHORT, TERM, 7, VALUES[0].body) == b"a bid"
    with pytest.raises(sealing.Unreadable):
        sealing.unseal(SHORT, TERM, 8, VALUES[0].body)


def test_an_uncommitted_tail_is_cut_back_and_a_gap_is_refused():
    shelf, later = MemoryShelf(), m.Sealed(m.Term(3))
    log = Log(shelf)
    log.write(7, [VALUES[0], m.Sealed(TERM), m.Sealed(TERM)])
    log.write(8, [later])
    with pytest.raises(wire.Nonsense):
        log.write(10, [later])
    assert Log(shelf).records == log.records == [VALUES[0], later]
