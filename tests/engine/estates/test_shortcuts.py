"""The engine's fast paths give the answers of the plain ones."""

from random import Random

import pytest

from engine.chance import Chance, seed_from_number
from engine.estates import turns
from engine.estates.allowed import allowed
from engine.estates.commands import Resign
from engine.estates.events import TurnBegan, Won
from engine.estates.game import ESTATES
from engine.estates.holdings import scores, tiles_of, whole_groups
from engine.estates.legal import legal
from engine.estates.play import Play
from engine.match import Match
from engine.sim import MAX_TURNS
from game.store.mods.library import load_content
from tools.bench.engine import play_estates

VARIANTS = [
    ("base", {}),
    ("standard", {}),
    ("base", {"movement_dice": 2}),
    ("base", {"starting_balance": 400, "go_salary": 0, "rent_boost": 0, "win_victory_points": 99}),
    ("base", {"starting_tiles": 20, "starting_balance": 9000, "win_full_groups": 2}),
]


def positions(mod, changes):
    """Every state of a few games between sensible and random bots."""
    content = ESTATES.configure(load_content("estates", [mod]), changes)
    for players in (2, 4):
        match, rng = Match(ESTATES, content, players, seed_from_number(players)), Random(players)
        match.start()
        while (waiting := ESTATES.waiting(match.state)) and match.seq < 500:
            seat = rng.choice([*waiting, *(offer.to for offer in match.state.offers)])
            bot = ESTATES.bots["random" if rng.random() < 0.3 else "normal"]
            if command := bot(match.view(frozenset({seat})), seat, rng):
                match.play(seat, command)
                yield match


@pytest.mark.parametrize(("mod", "changes"), VARIANTS)
def test_the_fast_paths_agree_with_the_rules_in_every_position(mod, changes):
    for match in positions(mod, changes):
        state, unsettled = match.state, []
        turns.settle(Play(state, Chance(b"", 0), unsettled.append))
        assert unsettled == []
        for seat, player in enumerate(state.players):
            view = match.view(frozenset({seat}))
            assert allowed(view, seat) == [o.command for o in legal(view, seat) if not o.refusal]
            own, content = tiles_of(state, seat), state.content
            tops = sum(state.estates[t].level == content.rules.max_houses_per_property for t in own)
            utilities = sum(content.properties[t].rent_model == "group_scaled" for t in own)
            expected = player.bonus + 3 * whole_groups(state, seat) + 2 * tops + utilities
            assert scores(state)[seat] == expected


def test_the_benchmark_plays_whole_games_and_counts_their_commands(monkeypatch):
    played, play = [], Match.play
    monkeypatch.setattr(Match, "play", lambda match, *move: played.append(play(match, *move)))
    assert play_estates(load_content("estates"), 1) == len(played)
    ending = played[-1].events[-1]
    assert isinstance(ending, Won) or ending == TurnBegan(ending.seat, MAX_TURNS)
    assert Resign() not in [entry.command for entry in played]
