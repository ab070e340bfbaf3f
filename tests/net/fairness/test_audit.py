"""The shared seed and the audit, at whole tables whose host is sometimes made to cheat."""

import pytest
from msgspec.structs import replace

from engine.chance import Chance
from engine.estates import commands as cmd
from engine.estates import events as ev
from engine.recording import Playback
from net import wire
from net.fairness.audit import Audit, find_match
from net.fairness.evidence import MARKS_PER_SLOT, Evidence, Mark, Notes
from net.host.audience import Audience
from net.host.draw import Draw
from net.keeping import MemoryShelf
from net.limits import AUDIT_ENTRIES_AT_ONCE, HEARTBEAT_SECONDS, PART_SECONDS, REVEAL_SECONDS
from net.table import news
from net.table.news import Verdict
from net.table.records import Begun, Promised
from net.table.requests import Play, Rematch, Start
from net.table.seed import Parts, commitment
from tests.support.table import Table

PASSED = Verdict("passed", had_part=True)


def seated(**settings):
    table = Table(**{"host": {"bot": "normal", "pace": 0.1}, "repeatable": False, **settings})
    return table, *(table.join(name, bot="normal", pace=0.1) for name in ("Gil", "Ida"))


def begun(table):
    records = table.ledger.journal.records
    return [record.change for record in records if isinstance(record.change, Begun)][-1]


def play_until(table, seq):
    table.network.run_until(lambda: table.ledger.match and table.ledger.match.seq >= seq, 600)


def verdicts(table, *guests, entries=60):
    """Play a while, end the game by resigning, and give each guest's verdict."""
    play_until(table, entries)
    for guest in guests:
        for seat in guest.mirror.seats:
            guest.send(Play(seat, cmd.Resign()))
    table.network.run_until(lambda: all(guest.mirror.finished for guest in guests), 60)
    return [guest.mirror.finished.audit for guest in guests]


def test_an_honest_game_passes_every_players_audit_and_leaves_each_the_whole_recording():
    table, gil, ida = seated()
    sam = table.join("Sam", watch=True)
    table.start()
    assert verdicts(table, gil, ida, sam) == [PASSED, PASSED, Verdict("none")]
    table.finish(gil, ida, sam)
    assert table.host.mirror.finished.audit == PASSED
    assert set(begun(table).parts.guests) == {gil.key, ida.key}
    for person in (table.host, gil, ida):
        recording = person.mirror.finished.recording
        assert recording.is_whole
        assert [step.command for step in recording.steps] == [
            entry.command for entry in table.ledger.match.entries
        ]
        assert 0 < recording.steps[-1].at <= table.network.now * 1000


def test_each_recording_seeks_to_what_its_viewer_saw_and_a_spectators_holds_no_secret():
    table, gil, ida = seated()
    table.start()
    play_until(table, 20)
    sam = table.join("Sam", watch=True)
    verdicts(table, gil, ida, sam, entries=90)
    for person in (gil, sam):
        playback, viewer = Playback(person.mirror.finished.recording), person.mirror.seats
        seen = {update.seq: update.events for update in person.heard(news.Update)}
        kept = {
            step.seq: playback.events(position, frozenset(viewer))
            for position, step in enumerate(playback.recording.steps)
            if step.view is None
        }
        assert kept == seen
        assert playback.seek(playback.length, frozenset(viewer)) == person.mirror.view
    share = sam.mirror.finished.recording
    bids = [e for step in share.steps for e in step.events if isinstance(e, ev.BidPlaced)]
    assert {bid.amount for bid in bids} == {None}
    assert (share.seed, {step.command for step in share.steps}) == (None, {None})


def test_a_host_that_rigs_one_draw_fails_the_audit_at_that_entry(monkeypatch):
    table, gil, ida = seated()
    table.start()
    honest, rigged = Chance.below, []

    def below(chance, limit):
        drawn, seq = honest(chance, limit), table.ledger.match.seq + 1
        if rigged or seq < 10 or limit < 3:
            return drawn
        rigged.append(seq)
        return (drawn + 1) % limit

    monkeypatch.setattr(Chance, "below", below)
    table.network.run_until(lambda: rigged, 600)
    found = verdicts(table, gil, ida, entries=rigged[0] + 30)
    assert found == [Verdict("failed", rigged[0], "rules", had_part=True)] * 2
    assert not gil.mirror.finished.recording.is_whole


@pytest.mark.parametrize(
    "cheat",
    [
        lambda parts: replace(parts, host=bytes(32)),
        lambda parts: replace(parts, guests={**parts.guests, bytes(32): bytes(32)}),
    ],
    ids=["another part than it promised", "a part from nobody"],
)
def test_a_host_that_swaps_the_seed_fails_at_the_first_entry(monkeypatch, cheat):
    honest = Draw.parts
    monkeypatch.setattr(Draw, "parts", lambda draw: cheat(honest(draw)))
    table, gil, ida = seated()
    table.start()
    assert verdicts(table, gil, ida, entries=5) == [Verdict("failed", 1, "seed")] * 2


def test_a_host_that_ignores_the_parts_that_it_lists_fails(monkeypatch):
    table, gil, ida = seated()
    with monkeypatch.context() as patch:
        patch.setattr(Parts, "seed", lambda parts: parts.host)
        table.start()
    assert verdicts(table, gil, ida, entries=5) == [Verdict("failed", 1, "seed")] * 2


def test_a_guest_whose_part_was_changed_says_so(monkeypatch):
    table, gil, ida = seated()
    honest = Draw.parts

    def parts(draw):
        return replace(honest(draw), guests={**honest(draw).guests, gil.key: bytes(32)})

    monkeypatch.setattr(Draw, "parts", parts)
    table.start()
    assert verdicts(table, gil, ida, entries=5) == [Verdict("failed", 1, "part"), PASSED]


def test_a_host_that_draws_again_after_seeing_the_parts_fails(monkeypatch):
    table, gil, ida = seated()
    honest, again = Draw.must_wait, []

    def must_wait(draw, now, force):
        if not honest(draw, now, force=force) and not again:
            again.append(draw.close())
            table.ledger.write(Promised(bytes(32)))
        return honest(draw, now, force=force)

    monkeypatch.setattr(Draw, "must_wait", must_wait)
    table.start()
    assert verdicts(table, gil, ida, entries=5) == [Verdict("failed", 1, "redrawn")] * 2


@pytest.mark.parametrize("upheaval", [False, True], ids=["at once", "after restarts"])
def test_a_different_story_told_to_one_guest_fails_that_guests_audit(monkeypatch, upheaval):
    table, gil, ida = seated()
    table.start()
    honest, lies = Audience._entry, []

    def entry(audience, match, viewer, timed_out):
        true, events = honest(audience, match, viewer, timed_out), match.shown[viewer]
        if lies or viewer != frozenset(gil.mirror.seats) or not events:
            return true
        if not isinstance(events[-1], ev.BidPlaced):
            return true
        lies.append(match.seq)
        return replace(true, events=wire.raw([*events, events[-1]]))

    monkeypatch.setattr(Audience, "_entry", entry)
    table.network.run_until(lambda: lies and gil.mirror.seq >= lies[0], 600)
    if upheaval:
        gil = gil.resumed()
        table.network.run_until(lambda: gil.mirror.seq, 60)
        table.host.station.kill()
        table.network.run_until(lambda: gil.mirror.is_host or ida.mirror.is_host, 60)
        table.host = gil if gil.mirror.is_host else ida
    found = verdicts(table, gil, ida)
    assert found == [Verdict("failed", lies[0], "story", had_part=True), PASSED]


def test_a_silent_guest_holds_the_start_briefly_and_is_told_that_it_had_no_part(monkeypatch):
    table, gil, ida = seated()
    honest = Draw.add
    monkeypatch.setattr(Draw, "add", lambda *given: given[2] == gil.key or honest(*given))
    asked = table.network.now
    table.host.send(Start(force=True))
    play_until(table, 1)
    assert PART_SECONDS <= table.network.now - asked <= PART_SECONDS + 2 * HEARTBEAT_SECONDS
    assert verdicts(table, gil, ida, entries=5) == [Verdict("passed", had_part=False), PASSED]


def test_a_host_that_dies_during_the_draw_leaves_its_heir_the_same_commitment():
    table, gil, ida = seated()
    table.host.send(Start(force=True))
    table.network.run_until(lambda: Evidence(ida.shelf).notes.commitment, 60)
    table.host.station.kill()
    promised = Evidence(ida.shelf).notes.commitment
    table.network.run_until(lambda: gil.mirror.is_host, 60)
    table.network.run(2)
    table.host = gil
    assert table.ledger.lobby.stage == "lobby"
    table.start()
    assert commitment(begun(table).parts.host) == promised
    assert not Evidence(ida.shelf).notes.redrawn


def test_a_rematch_has_a_seed_and_an_audit_of_its_own():
    table, gil, ida = seated()
    table.start()
    verdicts(table, gil, ida, entries=MARKS_PER_SLOT * 2)
    first = begun(table).parts
    table.host.ask(Rematch())
    table.start()
    assert verdicts(table, gil, ida, entries=5) == [PASSED] * 2
    second = begun(table).parts
    assert not {first.host, *first.guests.values()} & {second.host, *second.guests.values()}


def test_a_repeatable_table_keeps_its_seed_and_tells_guests_that_they_had_no_part():
    table, gil, ida = seated(repeatable=True)
    table.start()
    assert begun(table).seed == table.seed
    assert verdicts(table, gil, ida, entries=5) == [Verdict("passed", had_part=False)] * 2


def test_a_fixed_seed_is_the_players_own_in_a_solo_game():
    table = Table(bots=("normal",), repeatable=True)
    table.start()
    assert verdicts(table, table.host, entries=1) == [PASSED]


def test_a_game_that_is_never_revealed_ends_unchecked_with_only_what_the_player_saw(monkeypatch):
    table, gil, ida = seated()
    monkeypatch.setattr(gil.device.guest.witness, "reveal", lambda *_: None)
    table.start()
    asked = table.network.now
    assert verdicts(table, gil, ida, entries=1)[0] == Verdict("none", fault="unrevealed")
    assert table.network.now - asked < REVEAL_SECONDS + 1
    assert not gil.mirror.finished.recording.is_whole


def test_an_audit_takes_a_few_entries_at_a_time_and_misses_no_entry_that_was_shown():
    table, gil, ida = seated()
    table.start()
    verdicts(table, gil, ida)
    revealed, last = find_match(table.ledger.journal.records, 1), table.ledger.match.seq
    marks = [Mark(last + 1, "events", (1,), "")]
    audit, steps = Audit(revealed, gil.key, Notes(), marks, gil.mirror.finished.recording), 0
    while audit.verdict is None:
        audit.step()
        steps += 1
    assert steps == last // AUDIT_ENTRIES_AT_ONCE + 1
    assert audit.verdict == Verdict("failed", last + 1, "story")


@pytest.mark.parametrize("count", [0, 1, MARKS_PER_SLOT, 2 * MARKS_PER_SLOT + 3])
def test_evidence_survives_a_restart_and_is_forgotten_at_the_next_match(count):
    shelf, notes = MemoryShelf(), Notes(b"table", 1, b"promise", b"part")
    marks = [Mark(seq, "events", (0,), "ab") for seq in range(count)]
    Evidence(shelf).begin(notes)
    for mark in marks:
        Evidence(shelf).mark(mark)
    assert (Evidence(shelf).notes, Evidence(shelf).marks) == (notes, marks)
    Evidence(shelf).begin(Notes(b"table", 2))
    assert list(shelf.slots) == ["audit"]
