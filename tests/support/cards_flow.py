"""Dealt tables whose every card has a name of its own."""

from engine.cardtable.decks.kit import Kit
from engine.cardtable.flow.mulligan import Keep
from engine.cardtable.flow.turns import PassTurn
from engine.cardtable.model.cards import Deck, Entry
from engine.rules import Entrant
from tests.support.cards import Table, card


def entrant(seat, team=None, main=30, **sections):
    entries = [
        Entry(card(f"{section} {seat}.{number}"), section=section)
        for section, count in {"main": main, **sections}.items()
        for number in range(count)
    ]
    return Entrant(f"Player {seat}", team, Kit(Deck(f"Deck {seat}", tuple(entries))))


def dealt(players=2, *, teams=None, deck=None, **more):
    teams = teams or [None] * players
    entrants = [entrant(seat, team, **(deck or {})) for seat, team in enumerate(teams)]
    return Table.dealt(len(teams), entrants=entrants, **more)


def begun(players=2, **more):
    table = dealt(players, **more)
    for seat in range(table.state.seats):
        table.play(seat, Keep())
    return table


def passes(table, count=1):
    """Pass some turns, and give the active seat and the round after each."""
    turns = []
    for _ in range(count):
        table.play(table.state.turn.active, PassTurn())
        turns.append((table.state.turn.active, table.state.turn.round))
    return turns


def lives(table):
    return [player.life for player in table.state.players]


def sizes(table, zone):
    return [len(table.state.ids(zone, seat)) for seat in range(table.state.seats)]
