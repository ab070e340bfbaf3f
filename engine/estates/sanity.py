"""Checks on a view that another device sent, so that nothing drawn from it can fail."""

from engine.estates.checking import problems
from engine.estates.content import Content
from engine.estates.dice import DOUBLES_TO_JAIL
from engine.estates.manage import MAX_BOOSTS
from engine.estates.state import State
from engine.rules import ContentError

PLAYERS = range(2, 7)


def check_content(content: Content) -> None:
    if found := problems(content):
        raise ContentError("\n".join(map(str, found)))


def check_view(view: State, after: object = None) -> None:
    content, count = view.content, len(view.players)
    if after is None:  # No event changes the content.
        check_content(content)
    offers = view.offers + view.declined
    seats = [view.current, view.first, *view.fallen]
    seats += [estate.owner for estate in view.estates.values()]
    seats += [seat for offer in offers for seat in (offer.sender, offer.to)]
    seats += [view.outcome.winner] if view.outcome else []
    seats += [*view.auction.bids] if view.auction else []
    seats += [*view.ballot.votes] if view.ballot else []
    tiles = [*view.estates, *(tile for o in offers for tile in o.give_tiles + o.ask_tiles)]
    tiles += [marker.tile for marker in (view.auction, view.spotlight) if marker]
    events = [*view.forecast, *([view.market] if view.market else [])]
    top, cards = content.rules.max_houses_per_property, set(content.full_hand)
    sound = {
        "players": count in PLAYERS and not all(player.out for player in view.players),
        "seats": all(0 <= seat < count for seat in seats),
        "tiles": all(tile in content.properties for tile in tiles),
        "pawns": all(0 <= player.position < len(content.tiles) for player in view.players),
        "hands": all(
            cards.issuperset(held := player.hand + player.route)
            and bool(cards) <= len(held) <= len(cards)
            for player in view.players
        ),
        "dice": 0 <= view.doubles < DOUBLES_TO_JAIL
        and all(0 <= player.tries <= content.rules.jail_tries for player in view.players),
        "buildings": all(
            0 <= estate.level <= top and 0 <= estate.boosts <= MAX_BOOSTS
            for estate in view.estates.values()
        ),
        "market": all(0 <= scheduled.event < len(content.events) for scheduled in events),
        "phase": (view.phase == "auction", view.phase == "vote")
        == (view.auction is not None, view.ballot is not None),
    }
    if broken := [part for part, holds in sound.items() if not holds]:
        raise ContentError(f"impossible view: {', '.join(broken)}")
