"""The sealed auction of a free tile."""

from engine.estates import commands as cmd
from engine.estates import events as ev
from engine.estates.holdings import survivors
from engine.estates.play import Handler, Handlers, Play, check_cash
from engine.estates.prices import lander_rebate
from engine.estates.state import Auction, State
from engine.rules import Seat


def missing_bidders(state: State, auction: Auction) -> list[Seat]:
    return [seat for seat in survivors(state) if seat not in auction.bids]


def close_if_complete(play: Play) -> None:
    state, auction = play.state, play.state.auction
    if auction is None or missing_bidders(state, auction):
        return
    lander, bids = state.current, {seat: bid or 0 for seat, bid in auction.bids.items()}
    if bids.get(lander) == 0 and state.players[lander].cash >= auction.price:
        bids[lander] = auction.price
    best = max(bids, key=lambda seat: (bids[seat], seat == lander, -seat))
    revealed = tuple(bids.get(seat) for seat in range(len(state.players)))
    play.emit(ev.AuctionClosed(auction.tile, revealed, best if bids[best] else None))
    if not bids[best]:
        return
    play.emit(ev.Paid(best, None, bids[best], "auction", auction.tile))
    play.emit(ev.Acquired(best, auction.tile, "auction"))
    if best == lander and (rebate := lander_rebate(bids[best])):
        play.emit(ev.Paid(None, best, rebate, "rebate", auction.tile))


def _check(state: State, seat: Seat, command: cmd.Bid) -> str | None:
    if state.auction is None:
        return "wrong_phase"
    if seat in state.auction.bids:
        return "already_bid"
    if command.amount != 0 and command.amount < state.auction.price:
        return "bid_too_low"
    return check_cash(state, seat, command.amount)


def _bid(play: Play, seat: Seat, command: cmd.Bid) -> None:
    play.emit(ev.BidPlaced(seat, command.amount))


HANDLERS: Handlers = {cmd.Bid: Handler(_check, _bid)}
