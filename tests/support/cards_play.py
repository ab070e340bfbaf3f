"""Seeded random play over the Card Table's whole catalogue, with cards that can be told apart."""

from random import Random

from msgspec.structs import replace

from engine.cardtable.catalogue import HANDLERS, check
from engine.cardtable.contract.secrecy import sight
from engine.cardtable.decks.kit import Kit
from engine.cardtable.game import CARDS
from engine.cardtable.model.cards import Deck, Entry, Face, numbered, printed_card
from engine.rules import Entrant
from engine.undo import AnswerUndo
from tests.support.cards_moves import GENERATORS

FACES = [
    Face("?", type_line="Basic Land — Forest"),
    Face("?", "{1}{G}", "Creature — Bear", "Trample", "2", "2", colours="G"),
    Face("?", "{4}{R}", "Legendary Creature — Dragon", "Flying", "*", "4", colours="R"),
    Face("?", "{U}", "Instant", "Draw a card.", colours="U"),
    Face("?", "{2}{W}", "Legendary Planeswalker", loyalty="3", colours="W"),
    Face("?", "{B}", "Enchantment — Saga", colours="B"),
    Face("?", "{2}", "Artifact — Equipment", "Equipped creature gets +1/+1."),
]
LAYOUTS = ["normal"] * 5 + ["transform", "adventure", "omen"]
SECRET = rb"Secret \d+\.\w+\.\d+\."
"""The name of any card but a commander, which everyone knows."""


def any_card(name, rng):
    layout = rng.choice(LAYOUTS)
    faces = [replace(rng.choice(FACES), name=name) for _ in range(1 if layout == "normal" else 2)]
    return printed_card(*faces, layout=layout)


def any_deck(seat, rng, size):
    counts = {"main": size, "sideboard": 2, "planes": 2, "schemes": 2}
    entries = [
        Entry(any_card(f"Secret {seat}.{section}.{number}.", rng), section=section)
        for section, count in counts.items()
        for number in range(count)
    ]
    leader = printed_card(replace(FACES[2], name=f"Commander {seat}"))
    return Deck(f"Deck {seat}", numbered([*entries, Entry(leader, section="commander")]))


def entrants(players, rng, teams=None, size=20):
    teams = teams or [None] * players
    return [Entrant(f"P{it}", teams[it], Kit(any_deck(it, rng, size))) for it in range(players)]


WEIGHTS = {
    **dict.fromkeys(["concede", "eliminate", "expel", "end_match", "restart"], 0.12),
    "end_game": 0.3, "pause": 0.5, "move": 10, "pass_turn": 4, "draw": 2, "create_tokens": 2,
    "cast": 2, "start_scheme": 3, "undo": 6, "redo": 4, "answer_undo": 2,
}  # fmt: skip
"""By tag, against 1 for the rest: boards should fill up, and games last."""
KINDS = sorted(GENERATORS, key=lambda kind: kind.__struct_config__.tag)
TRIES = 6


def attempts(match, seed, steps):
    """Any command from any seat, most of them allowed, until the match is over."""
    rng = Random(seed)
    for _ in range(steps):
        state = match.state
        if CARDS.result(state):
            return
        if state.undo.agreed and rng.random() < 0.8:
            kind = AnswerUndo
        else:
            wild = rng.random() < 0.05
            kinds = [it for it in KINDS if wild or _suits(it, state.phase)]
            weights = [WEIGHTS.get(it.__struct_config__.tag, 1) for it in kinds]
            [kind] = rng.choices(kinds, weights)
        tries = (_attempt(kind, state, rng) for _ in range(rng.choice([0, TRIES, TRIES, TRIES])))
        yield next((it for it in tries if not check(state, *it)), _attempt(kind, state, rng))
        if state.phase == "mulligan" and rng.random() < 0.3:
            for seat in CARDS.waiting(state)[:1]:
                yield seat, CARDS.fallback(state, seat)


def _attempt(kind, state, rng):
    seat = rng.randrange(state.seats)
    sender = HANDLERS[kind].sender if kind in HANDLERS else "player"
    by_table = rng.random() < {"player": 0.01, "either": 0.5, "table": 0.95}[sender]
    return None if by_table else seat, GENERATORS[kind](state, seat, rng)


def _suits(kind, phase):
    return kind not in HANDLERS or phase in HANDLERS[kind].phases


def change_secrets(state, viewer, rng, keep=b""):
    """Swap every card and choice that the viewer does not know, but for those named in `keep`."""
    for key, piece in state.pieces.items():
        name = piece.card.faces[0].name if piece.card and piece.card.faces else ""
        if not piece.known & sight(viewer) and name[:6] == "Secret" and name.encode() not in keep:
            state.pieces[key] = replace(piece, card=any_card(f"Other {key}", rng))
    for seat, player in enumerate(state.players):
        if seat not in viewer and player.choice and not keep:
            state.players[seat] = replace(player, choice="another")
