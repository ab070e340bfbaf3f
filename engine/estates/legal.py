"""Who must act, what they may do, and what is played when their time runs out."""

from collections.abc import Iterator

from engine.estates import auction, dice, jail, manage, movement, prices, takeover, trade, turns
from engine.estates import commands as cmd
from engine.estates.content import Audit, GoToJail, Tax
from engine.estates.holdings import net_worth, tiles_of
from engine.estates.play import Handlers
from engine.estates.state import State
from engine.rules import Option, Seat

HANDLERS: Handlers = (
    movement.HANDLERS
    | dice.HANDLERS
    | auction.HANDLERS
    | manage.HANDLERS
    | takeover.HANDLERS
    | trade.HANDLERS
    | jail.HANDLERS
    | turns.HANDLERS
)


def check(state: State, seat: Seat, command: cmd.Command) -> str | None:
    """The code of the refusal that a command would meet. A seat's view is enough to tell."""
    if state.outcome is not None:
        return "game_over"
    if not 0 <= seat < len(state.players):
        return "no_such_seat"
    if state.players[seat].out:
        return "out"
    handler = HANDLERS.get(type(command))
    return "table_only" if handler is None else handler.check(state, seat, command)


def waiting(state: State) -> list[Seat]:
    if state.outcome is not None:
        return []
    if state.auction is not None:
        return auction.missing_bidders(state, state.auction)
    if state.ballot is not None:
        return jail.missing_voters(state, state.ballot)
    return [state.current]


def legal(view: State, seat: Seat) -> list[Option[cmd.Command]]:
    """Amounts and routes appear once, at their least. An offer is made up, then put to `check`."""
    return [Option(command, check(view, seat, command)) for command in _candidates(view, seat)]


def _candidates(view: State, seat: Seat) -> Iterator[cmd.Command]:
    player, content = view.players[seat], view.content
    if view.auction is not None:
        yield from (cmd.Bid(0), cmd.Bid(view.auction.price))
    elif view.ballot is not None:
        yield from (cmd.Vote(False), cmd.Vote(True))
    else:
        yield from ways_on(view, seat)
        if player.position in view.estates:
            yield cmd.TakeOver(content.tiles[player.position].id)
        for tile in tiles_of(view, seat):
            for action in (cmd.Build, cmd.Sell, cmd.Mortgage, cmd.Redeem, cmd.Boost):
                yield action(content.tiles[tile].id)
        yield cmd.EndTurn()
    for offer in view.offers:
        if offer.to == seat:
            yield from (cmd.Accept(offer.id), cmd.Decline(offer.id))
        elif offer.sender == seat:
            yield cmd.Withdraw(offer.id)
    yield cmd.Resign()


def ways_on(view: State, seat: Seat) -> Iterator[cmd.Command]:
    """The moves, and the ways out of jail."""
    player = view.players[seat]
    if view.content.rules.movement_dice:
        yield cmd.Roll()
        if player.jailed:
            yield from (cmd.UseJailCard(), cmd.PayFine())
    else:
        yield from map(cmd.Move, movement.playable(player))
        if player.jailed:
            yield from (cmd.UseJailCard(), cmd.Bribe(1), cmd.Route(view.content.full_hand))


def fallback(state: State, seat: Seat) -> cmd.Command:
    player = state.players[seat]
    if state.phase == "auction":
        return cmd.Bid(0)
    if state.phase == "vote":
        return cmd.Vote(False)
    if state.phase == "after_move":
        return cmd.EndTurn()
    if state.content.rules.movement_dice:
        return cmd.Roll()
    if player.jailed:
        return cmd.Route(state.content.full_hand)
    return cmd.Move(min(movement.playable(player), key=lambda steps: harm(state, seat, steps)))


def harm(state: State, seat: Seat, steps: int) -> int:
    """About how much a move would lose."""
    place = (state.players[seat].position + steps) % len(state.content.tiles)
    match tile := state.content.tiles[place]:
        case Tax():
            return tile.amount
        case Audit():
            return net_worth(state, seat) * (2 * tile.min_pct + tile.max_pct) // 300
        case GoToJail():
            return state.content.rules.go_salary
    estate = state.estates.get(place)
    return prices.rent(state, place) if estate is not None and estate.owner != seat else 0
