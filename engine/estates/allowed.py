"""The commands that a seat may play, and no reasons: `legal` for those who list at every move.

It skips what is sure to be refused, and decides the commonest commands itself. A test holds it
to the answer and the order of `legal`.
"""

from functools import lru_cache

from msgspec import Struct

from engine.estates import commands as cmd
from engine.estates.content import Content
from engine.estates.legal import HANDLERS, check, legal, ways_on
from engine.estates.manage import MAX_BOOSTS
from engine.estates.prices import boost_price, redemption_cost
from engine.estates.state import State
from engine.rules import Seat

_END_TURN, _RESIGN = cmd.EndTurn(), cmd.Resign()
_check_build, _check_sell, _check_takeover = (
    HANDLERS[kind].check for kind in (cmd.Build, cmd.Sell, cmd.TakeOver)
)


class _Terms(Struct, frozen=True):
    """What never changes about managing one property."""

    neighbours: tuple[int, ...]
    """The rest of its group."""
    house_cost: int
    redemption_cost: int
    boost_cost: int
    most_boosts: int
    build: cmd.Build
    sell: cmd.Sell
    mortgage: cmd.Mortgage
    redeem: cmd.Redeem
    boost: cmd.Boost


def allowed(view: State, seat: Seat) -> list[cmd.Command]:
    player = view.players[seat]
    if view.outcome is not None or player.out:
        return []
    if view.offers or view.ballot is not None:
        return _by_checking(view, seat)
    if (auction := view.auction) is not None:
        if seat in auction.bids:
            return [_RESIGN]
        if player.cash < auction.price:
            return [cmd.Bid(0), _RESIGN]
        return [cmd.Bid(0), cmd.Bid(auction.price), _RESIGN]
    if seat != view.current:
        return [_RESIGN]
    commands: list[cmd.Command]
    if view.phase == "after_move":
        commands = []
        underfoot = view.estates.get(player.position)
        if underfoot is not None and underfoot.owner != seat:
            takeover = cmd.TakeOver(view.content.tiles[player.position].id)
            if _check_takeover(view, seat, takeover) is None:
                commands.append(takeover)
        _add_management(view, seat, commands)
        commands.append(_END_TURN)
    elif view.doubles:
        return _by_checking(view, seat)
    elif player.jailed or view.content.rules.movement_dice:
        commands = [way for way in ways_on(view, seat) if check(view, seat, way) is None]
        _add_management(view, seat, commands)
    else:
        commands = [*_moves(player.route[:1] or player.hand)]
        _add_management(view, seat, commands)
    commands.append(_RESIGN)
    return commands


@lru_cache(maxsize=1024)
def _moves(cards: tuple[int, ...]) -> tuple[cmd.Move, ...]:
    return tuple(map(cmd.Move, cards))


def _by_checking(view: State, seat: Seat) -> list[cmd.Command]:
    return [option.command for option in legal(view, seat) if option.refusal is None]


def _add_management(view: State, seat: Seat, commands: list[cmd.Command]) -> None:
    estates, cash, terms = view.estates, view.players[seat].cash, view.content.derived(_terms)
    own = []
    for tile, estate in estates.items():  # Before Python 3.12, a comprehension costs a call.
        if estate.owner == seat:
            own.append(tile)
    own.sort()
    for tile in own:
        estate, term = estates[tile], terms[tile]
        if estate.mortgaged:
            if cash >= term.redemption_cost:
                commands.append(term.redeem)
            continue
        may_build, built = cash >= term.house_cost, estate.level > 0
        for place in term.neighbours:
            if (other := estates.get(place)) is None:
                may_build = False
            elif other.level:
                built = True
            elif other.mortgaged or other.owner != seat:
                may_build = False
        if may_build and _check_build(view, seat, term.build) is None:
            commands.append(term.build)
        if not built:
            commands.append(term.mortgage)
        elif estate.level and _check_sell(view, seat, term.sell) is None:
            commands.append(term.sell)
        if estate.boosts < term.most_boosts and cash >= term.boost_cost:
            commands.append(term.boost)


def _terms(content: Content) -> dict[int, _Terms]:
    return {
        tile: _Terms(
            neighbours=tuple(other for other in content.group_of[tile] if other != tile),
            house_cost=deed.house_cost,
            redemption_cost=redemption_cost(deed),
            boost_cost=boost_price(deed, content.rules),
            most_boosts=MAX_BOOSTS if content.rules.rent_boost else 0,
            build=cmd.Build(deed.id),
            sell=cmd.Sell(deed.id),
            mortgage=cmd.Mortgage(deed.id),
            redeem=cmd.Redeem(deed.id),
            boost=cmd.Boost(deed.id),
        )
        for tile, deed in content.properties.items()
    }
