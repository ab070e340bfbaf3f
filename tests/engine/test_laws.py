"""The laws of the rules contract, over every shipped mod."""

from functools import cache
from random import Random
from typing import get_args

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from engine.chance import seed_from_number
from engine.games import GAMES
from engine.match import Match, digest
from engine.rules import SPECTATOR
from game.store.mods.library import list_mods, load_content
from tests.support import estates_moves
from tests.support.matches import refusal, stored_entries

MOVES = {"estates": estates_moves}
"""The Card Table's larger states have `cardtable/test_laws.py`: fewer and longer games."""
STEPS = 400

every_mod = pytest.mark.parametrize(
    ("game", "mod"), [(game, mod.ref) for game in MOVES for mod in list_mods(game) if mod.shipped]
)
content_of = cache(lambda game, mod: load_content(game, [mod]))


def seeded(test):
    """A smaller seed is no simpler game, so a failure is not shrunk."""
    few = settings(max_examples=8, phases=[Phase.generate])
    return every_mod(few(given(seed=st.integers(0, 2**32))(test)))


def opened(game, mod, seed):
    """A match that is not yet started, watched by each seat, a couch and a spectator."""
    rules = GAMES[game]
    players = rules.players[seed % len(rules.players)]
    viewers = [SPECTATOR, frozenset({0, players - 1}), *(frozenset({s}) for s in range(players))]
    return Match(rules, content_of(game, mod), players, seed_from_number(seed), viewers)


def attempts(match, seed):
    """A bot's commands, mixed with wild ones from any seat."""
    rules, rng = match.rules, Random(seed)
    generators = list(MOVES[rules.id].GENERATORS.values())
    for _ in range(STEPS):
        if rules.result(match.state):
            return
        if rng.random() < 0.5:
            seat = rng.randrange(match.players)
            yield seat, rng.choice(generators)(match.state, seat, rng)
        else:
            seat = rng.choice(rules.waiting(match.state))
            yield seat, rules.bots["random"](match.view(frozenset({seat})), seat, rng)


def test_every_game_is_held_to_the_laws():
    assert GAMES.keys() == {*MOVES, "cards"}


@pytest.mark.parametrize("game", MOVES)
def test_every_command_has_a_generator(game):
    assert set(MOVES[game].GENERATORS) == set(get_args(GAMES[game].command_type))


@seeded
def test_redacted_events_turn_a_view_into_the_view_of_the_new_state(game, mod, seed):
    match = opened(game, mod, seed)
    views = {viewer: match.view(viewer) for viewer in match.viewers}

    def follow():
        for viewer, view in views.items():
            for event in match.shown[viewer]:
                match.rules.apply(view, event)
            assert view == match.view(viewer)

    match.start()
    follow()
    for seat, command in attempts(match, seed):
        if not refusal(match, seat, command):
            follow()
    for viewer, view in views.items():
        match.rules.check_view(view)
        assert digest(view) == digest(match.view(viewer))


@seeded
def test_games_that_differ_only_in_a_secret_look_the_same(game, mod, seed):
    match, moves, rng = opened(game, mod, seed), MOVES[game], Random(seed)
    match.start()
    for seat, command in attempts(match, seed):
        viewer = rng.choice(sorted(match.viewers, key=sorted))
        twin = match.fork()
        moves.change_secrets(twin.state, viewer, rng)
        assert twin.view(viewer) == match.view(viewer)

        other = moves.secret_twin(command)
        twin = other and match.fork()
        if refusal(match, seat, command) or not other or refusal(twin, seat, other):
            continue
        for viewer in match.viewers:
            if not moves.may_know(match.state, viewer, seat, command):
                assert twin.shown[viewer] == match.shown[viewer]
                assert twin.view(viewer) == match.view(viewer)


@seeded
def test_legal_on_a_view_agrees_with_the_rules_and_a_refusal_changes_nothing(game, mod, seed):
    match, rng = opened(game, mod, seed), Random(seed)
    match.start()
    for seat, command in attempts(match, seed):
        option = rng.choice(match.rules.legal(match.view(frozenset({seat})), seat))
        assert refusal(match.fork(), seat, option.command) == option.refusal
        before = match.fork()
        if code := refusal(match, seat, command):
            assert code in match.rules.refusals
            assert (match.state, match.seq) == (before.state, before.seq)


@seeded
def test_a_game_opens_by_its_stored_events_alone_and_someone_can_always_act(game, mod, seed):
    match, rules = opened(game, mod, seed), GAMES[game]
    match.start()
    for seat, command in attempts(match, seed):
        waiting = rules.waiting(match.state)[0]
        assert not refusal(match.fork(), waiting, rules.fallback(match.state, waiting))
        refusal(match, seat, command)
    copy = Match(rules, match.content, match.players, b"another seed")
    for entry in stored_entries(match):
        copy.restore(entry)
    assert copy.state == match.state
