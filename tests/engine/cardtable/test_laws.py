"""What holds after any command at the Card Table, in seeded random play over all of them."""

import re
from collections import Counter
from itertools import product
from random import Random
from typing import get_args

import msgspec
import pytest
from msgspec.structs import replace

from engine.cardtable.catalogue import HANDLERS, check
from engine.cardtable.contract.secrecy import sight
from engine.cardtable.game import CARDS
from engine.cardtable.model.events import DeckSet, Placed, PlayerSet, SparringSet
from engine.cardtable.model.pieces import FRESH, HIDDEN
from engine.match import Match, digest
from engine.recording import Playback
from engine.rules import SPECTATOR, Lineup
from engine.undo import Undo, Undoable
from tests.support.cards import Table, shipped
from tests.support.cards_moves import GENERATORS
from tests.support.cards_play import SECRET, attempts, change_secrets, entrants
from tests.support.matches import bare_recording, refusal, stored_entries

STEPS = 500
TABLES = {
    "solo": {"players": 1, "phantoms": 2, "sparring": "ruthless", "planechase": True},
    "duel": {"players": 2, "online": True, "best_of": 3},
    "couch": {"players": 3, "planechase": True, "best_of": 5, "mulligan": "free"},
    "giants": {"players": 4, "teams": [0, 0, 1, 1], "variant": "two_headed_giant", "online": True},
    "archenemy": {"players": 3, "teams": [0, 1, 1], "variant": "archenemy", "best_of": 5},
    "open": {"players": 3, "online": True, "touch_anything": True, "best_of": 5},
}
every_table = pytest.mark.parametrize("name", TABLES)
encode = msgspec.msgpack.encode


def dealt(name, seed):
    options = dict(TABLES[name])
    players = options.pop("players")
    seated = entrants(players, Random(seed), options.pop("teams", None))
    table = Table.dealt(players, entrants=seated, content=shipped(), seed=seed, **options)
    return table, Lineup(tuple(seated), not options.get("online"))


def weight(command):
    return HANDLERS[type(command)].weight if type(command) in HANDLERS else None


def game_of(state):
    """All that undo restores."""
    return replace(CARDS.copy(state), undo=Undoable(), attendance=[])


def real_cards(state):
    return Counter(it.card.name for it in state.pieces.values() if it.kind == "card")


def test_every_command_has_a_generator():
    assert set(GENERATORS) == set(get_args(CARDS.command_type))


def test_random_play_reaches_every_command():
    unplayed = set(GENERATORS)
    for seed, name in product(range(1, 30), TABLES):
        match = dealt(name, seed)[0].match
        match.viewers = set()
        for seat, command in attempts(match, seed, STEPS):
            if not refusal(match, seat, command):
                unplayed.discard(type(command))
        if not unplayed:
            break
    assert not unplayed


@every_table
def test_views_follow_cards_keep_to_one_zone_and_a_refusal_changes_nothing(name, seed=1):
    table, _ = dealt(name, seed)
    match = table.match
    for seat, command in attempts(match, seed, STEPS):
        before, seq = CARDS.copy(match.state), match.seq
        foreseen = check(match.state if seat is None else table.view(seat), seat, command)
        assert table.refusal(seat, command) == foreseen or type(command) not in HANDLERS, command
        if match.seq == seq:
            assert match.state == before
            continue
        CARDS.check_view(match.state)
        CARDS.check_view(table.view(None), table.shown(None))
        if weight(command) != "barrier":
            assert real_cards(match.state) == real_cards(before), command
        if weight(command) == "aside":
            assert replace(game_of(match.state), notes={}) == replace(game_of(before), notes={})
            assert match.state.undo == before.undo
        for piece in match.state.pieces.values():
            if piece.zone.kind in HIDDEN:
                assert (piece.status, piece.face, piece.arrived) == (FRESH, 0, 0), command
    for viewer, view in table.views.items():
        assert digest(view) == digest(match.view(viewer))
        msgspec.json.encode(CARDS.describe(view))
        for seat in viewer:
            for option in CARDS.legal(view, seat)[::5]:
                assert refusal(match.fork(), seat, option.command) == option.refusal


@pytest.mark.parametrize("name", ["solo", "couch", "archenemy"])
def test_undo_gives_exactly_the_earlier_state_and_play_can_go_on(name, seed=2):
    match = dealt(name, seed)[0].match
    match.viewers, marks = set(), {}
    for seat, command in attempts(match, seed, STEPS):
        before, notes = game_of(match.state), dict(match.state.notes)
        if refusal(match, seat, command) or match.state.undo.entry != match.seq:
            continue
        marks[match.seq] = before
        twin = match.fork()
        twin.play(0, Undo())
        assert game_of(twin.state) == before and twin.state.notes == notes, command
        assert digest(game_of(twin.state)) == digest(before)
        for waiting in CARDS.waiting(twin.state):
            assert not refusal(twin.fork(), waiting, CARDS.fallback(twin.state, waiting)), command
        if match.seq % 10 == 0:
            twin = match.fork()
            since = twin.play(0, Undo(0)).events[-2].since
            assert replace(game_of(twin.state), notes={}) == replace(marks[since], notes={})
            CARDS.check_view(twin.state)


@every_table
def test_no_message_holds_a_card_that_its_viewer_never_knew(name, seed=3):
    match, once_public = dealt(name, seed)[0].match, set()
    for seat, command in attempts(match, seed, STEPS):
        state = CARDS.copy(match.state)
        if refusal(match, seat, command):
            continue
        pieces = list(state.pieces.values())
        for event in match.entries[-1].events:
            CARDS.apply(state, event)
            pieces += [state.pieces[key] for key in event.ids] if type(event) is Placed else []
        once_public |= {it.card.name for it in pieces if it.card and it.is_public}
        remembered = set(re.findall(SECRET, encode([state.sparring, state.players])))
        assert remembered <= set(re.findall(SECRET, encode(once_public))), command
        for viewer, shown in match.shown.items():
            sent = encode(
                [it for it in shown if not isinstance(it, DeckSet | PlayerSet | SparringSet)]
            )
            known = [it.card.name for it in pieces if it.card and it.known & sight(viewer)]
            assert set(re.findall(SECRET, sent)) <= set(re.findall(SECRET, encode(known))), command
            assert all(event.seat in viewer for event in shown if isinstance(event, DeckSet))


@every_table
def test_twin_games_that_differ_in_hidden_cards_send_the_same(name, seed=4):
    match, rng = dealt(name, seed)[0].match, Random(seed)
    viewers, compared = sorted(match.viewers, key=sorted), 0
    for seat, command in attempts(match, seed, STEPS):
        viewer, twin, joined = rng.choice(viewers), match.fork(), match.fork()
        change_secrets(joined.state, viewer, rng)
        assert encode(joined.view(viewer).pieces) == encode(match.view(viewer).pieces)
        assert joined.view(viewer) == match.view(viewer)
        # The phantom plays for a lone player, who has no secrets from anyone.
        if refusal(match, seat, command) or name == "solo":
            continue
        change_secrets(twin.state, viewer, rng, keep=encode(match.shown[viewer]))
        if not refusal(twin, seat, command):
            assert twin.shown[viewer] == match.shown[viewer], command
            compared += 1
    assert compared > 50 or name == "solo"


@every_table
def test_a_game_and_its_history_survive_saving_a_new_host_the_audit_and_a_replay(name, seed=5):
    table, lineup = dealt(name, seed)
    match = table.match
    for step, (seat, command) in enumerate(attempts(match, seed, STEPS)):
        if step % 100 == 50:
            heir = Match(CARDS, match.content, match.players, match.seed)
            for entry in stored_entries(match):
                heir.restore(entry)
            assert heir.state == match.state
            heir.skip()
            vars(match).update(vars(heir))
        refusal(match, seat, command)
    audit = Match(CARDS, match.content, match.players, match.seed)
    audit.start(0, lineup)
    for entry in stored_entries(match)[1:]:
        again = audit.play(entry.seat, entry.command) if entry.command else audit.skip()
        assert encode(again) == encode(entry)
    assert (
        Playback(bare_recording(match)).digest() == match.digest() == digest(audit.view(SPECTATOR))
    )
