"""The `tutor` bot, which shows a newcomer the game and does not try to win.

It pays rent where it can, lets auctions go, and sells the tile that completes a rival's group.
"""

from random import Random

from engine.estates import commands as cmd
from engine.estates import holdings, legal
from engine.estates.content import GoToJail
from engine.estates.movement import playable
from engine.estates.state import Proposal, State
from engine.rules import Seat

FIRST_OFFER_TURN = 5
"""Before this, the newcomer has enough to take in."""
LATER_OFFERS_TURN = 13
"""Until this, a rival who has one whole group is left to take the next over."""


def choose(view: State, seat: Seat, rng: Random) -> cmd.Command | None:
    if view.outcome is not None or view.players[seat].out:
        return None
    wishes = _wishes(view, seat)
    wish = next((each for each in wishes if legal.check(view, seat, each) is None), None)
    return wish or (legal.fallback(view, seat) if seat in legal.waiting(view) else None)


def _wishes(view: State, seat: Seat) -> list[cmd.Command]:
    wishes: list[cmd.Command] = [cmd.Vote(True)]
    for offer in view.offers:
        if offer.to == seat:
            wishes += [cmd.Accept(offer.id)] if _is_fair(view, offer) else []
            wishes.append(cmd.Decline(offer.id))
    if view.current == seat and view.phase == "before_move":
        cards = sorted(playable(view.players[seat]), key=lambda card: _dullness(view, seat, card))
        wishes += map(cmd.Move, cards)
    elif view.current == seat:
        wishes += _sales(view, seat)
    return wishes


def _is_fair(view: State, offer: Proposal) -> bool:
    def worth(cash: int, tiles: tuple[int, ...]) -> int:
        return cash + sum(view.content.properties[tile].price for tile in tiles)

    return worth(offer.give_cash, offer.give_tiles) >= worth(offer.ask_cash, offer.ask_tiles)


def _dullness(view: State, seat: Seat, steps: int) -> int:
    """Least for paying a rival, then for a quiet tile, then for an auction, and most for jail."""
    tile = (view.players[seat].position + steps) % len(view.content.tiles)
    if estate := view.estates.get(tile):
        return int(estate.owner == seat)
    if tile in view.content.properties:
        return 2
    return 3 if isinstance(view.content.tiles[tile], GoToJail) else 1


def _sales(view: State, seat: Seat) -> list[cmd.Offer]:
    if any(offer.sender == seat for offer in view.offers):
        return []
    refused = {offer.give_tiles for offer in view.declined if offer.sender == seat}
    return [
        cmd.Offer(rival, give_tiles=(deed.id,), ask_cash=deed.price)
        for rival in holdings.survivors(view)
        if rival != seat and view.turn >= _selling_from(view, rival)
        for tile, deed in view.content.properties.items()
        if (tile,) not in refused
        and view.players[rival].cash >= deed.price
        and tile in holdings.tiles_of(view, seat)
        and holdings.owned_in_group(view, rival, tile) == len(view.content.group_of[tile]) - 1
    ]


def _selling_from(view: State, rival: Seat) -> int:
    return LATER_OFFERS_TURN if holdings.whole_groups(view, rival) else FIRST_OFFER_TURN
