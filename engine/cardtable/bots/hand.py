"""Whether to keep an opening hand."""

from collections.abc import Iterator

from engine.cardtable.core.handlers import Command
from engine.cardtable.flow.mulligan import Keep, Mulligan, to_bottom
from engine.cardtable.model.state import State
from engine.rules import Seat

MOST_MULLIGANS = 2
FEWEST = 2
"""Of lands, and of spells."""
SMALLEST_JUDGED = 5


def decide(view: State, seat: Seat) -> Iterator[Command]:
    hand = [(it.id, it.card) for it in view.at("hand", seat) if it.card]
    lands = [key for key, card in hand if card.is_land]
    others = sorted((card.mana_value, key) for key, card in hand if not card.is_land)
    spells = [key for _, key in others]
    needs_mana = any(card.front.cost or card.is_land for _, card in hand)
    lopsided = len(hand) >= SMALLEST_JUDGED and min(len(lands), len(spells)) < FEWEST
    if needs_mana and lopsided and view.players[seat].mulligans < MOST_MULLIGANS:
        yield Mulligan()
    owed = range(to_bottom(view, seat).start)
    yield Keep(tuple([(lands if len(lands) > len(spells) else spells).pop() for _ in owed]))
