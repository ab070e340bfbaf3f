"""The commands that a seat may play, and no reasons: `legal` for those who list at every move.

It skips what is sure to be refused, and decides the commonest commands itself. A test holds it
to the answer and the order of `legal`.
"""

from engine.estates import commands as cmd
from engine.estates.legal import check, legal
from engine.estates.manage import MAX_BOOSTS
from engine.estates.prices import boost_cost, redemption_cost
from engine.estates.state import State
from engine.rules import Seat

_END_TURN, _RESIGN = cmd.EndTurn(), cmd.Resign()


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
            if check(view, seat, takeover) is None:
                commands.append(takeover)
        _add_management(view, seat, commands)
        commands.append(_END_TURN)
    elif player.jailed or view.content.rules.movement_dice:
        return _by_checking(view, seat)
    else:
        commands = [*map(cmd.Move, player.route[:1] or player.hand)]
        _add_management(view, seat, commands)
    commands.append(_RESIGN)
    return commands


def _by_checking(view: State, seat: Seat) -> list[cmd.Command]:
    return [option.command for option in legal(view, seat) if option.refusal is None]


def _add_management(view: State, seat: Seat, commands: list[cmd.Command]) -> None:
    content, estates, cash = view.content, view.estates, view.players[seat].cash
    deeds, group_of, boosting = content.properties, content.group_of, content.rules.rent_boost
    own, built = set(), set()
    for tile, estate in estates.items():
        if estate.owner == seat:
            own.add(tile)
        if estate.level:
            built.add(tile)
    for tile in sorted(own):
        estate, deed = estates[tile], deeds[tile]
        if estate.mortgaged:
            if cash >= redemption_cost(deed):
                commands.append(cmd.Redeem(deed.id))
            continue
        group = group_of[tile]
        may_build = cash >= deed.house_cost and own.issuperset(group)
        if may_build and check(view, seat, build := cmd.Build(deed.id)) is None:
            commands.append(build)
        if not built or built.isdisjoint(group):
            commands.append(cmd.Mortgage(deed.id))
        elif estate.level and check(view, seat, sell := cmd.Sell(deed.id)) is None:
            commands.append(sell)
        if boosting and estate.boosts < MAX_BOOSTS and cash >= boost_cost(view, tile):
            commands.append(cmd.Boost(deed.id))
