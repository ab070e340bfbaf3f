"""Bids and trades, judged by what they do to a seat's chance of winning."""

from collections.abc import Iterator
from itertools import islice
from random import Random

from msgspec.structs import replace

from engine.estates import commands as cmd
from engine.estates import legal, prices
from engine.estates.bots import dealing, normal, odds
from engine.estates.bots.appraisal import Appraisal
from engine.estates.bots.sandbox import sketch
from engine.estates.state import Auction, Estate, Proposal, State
from engine.estates.trade import check_terms, proposal
from engine.rules import Seat

AUCTIONS_IMAGINED = 4
LEAST_GAIN = 1.08
"""An offer is made only if it multiplies the chance of winning by this much."""
MOST_SWAPS = 40
SWAPS_HAGGLED = 4
HAGGLING_STEPS = 6


def bid(mind: Appraisal, auction: Auction, rng: Random) -> cmd.Bid:
    """Imagine the rivals' bids a few times, and choose the amount that does best against them."""
    view, seat = mind.view, mind.seat
    tops = [_top_bid(mind, auction, rng) for _ in range(AUCTIONS_IMAGINED)]
    losses = [(top, odds.chance(_sold(view, auction, rival, top), seat)) for top, rival in tops]

    def outlook(amount: int) -> float:
        if not amount and seat == view.current and auction.price <= mind.me.cash:
            amount = auction.price
        won = odds.chance(_sold(view, auction, seat, amount), seat)
        return sum([won if amount > top else lost for top, lost in losses])

    amounts = {auction.price, *(top + 1 for top, _ in tops)}
    allowed = sorted(amount for amount in amounts if auction.price <= amount <= mind.me.cash)
    return cmd.Bid(max([0, *allowed], key=outlook))


def _top_bid(mind: Appraisal, auction: Auction, rng: Random) -> tuple[int, Seat]:
    view = replace(mind.view, auction=Auction(auction.tile, auction.price, {}), offers=())
    bids = []
    for rival in mind.rivals:
        guess = normal.choose(view, rival, rng)
        must_buy = rival == view.current and view.players[rival].cash >= auction.price
        amount = guess.amount if isinstance(guess, cmd.Bid) else 0
        bids.append((max(amount, auction.price * must_buy), rival))
    return max(bids)


def _sold(view: State, auction: Auction, buyer: Seat, amount: int) -> State:
    if not amount:
        return view
    state = sketch(view)
    state.estates[auction.tile] = Estate(buyer)
    state.players[buyer].cash -= amount - prices.lander_rebate(amount) * (buyer == view.current)
    return state


def answer(mind: Appraisal, offer: Proposal) -> cmd.Command:
    return cmd.Accept(offer.id) if helps(mind, offer) else cmd.Decline(offer.id)


def helps(mind: Appraisal, offer: Proposal) -> bool:
    """Whether a deal, whoever made it, leaves the seat likelier to win."""
    return _chance_after(mind, offer) > odds.chance(mind.view, mind.seat)


def propose(mind: Appraisal) -> cmd.Offer | None:
    """The best of the promising swaps, each at the keenest price that `normal` would take."""
    view, seat = mind.view, mind.seat
    if any(offer.sender == seat for offer in view.offers):
        return None

    def chance(offer: cmd.Offer) -> float:
        return _chance_after(mind, proposal(view, seat, offer))

    swaps = islice(_swaps(mind), MOST_SWAPS)
    promising = sorted(swaps, key=chance, reverse=True)[:SWAPS_HAGGLED]
    offers = [offer for swap in promising if (offer := _haggled(mind, swap))]
    best = max(offers, key=chance, default=None)
    return best if best and chance(best) > LEAST_GAIN * odds.chance(view, seat) else None


def _swaps(mind: Appraisal) -> Iterator[cmd.Offer]:
    """Each way to complete a group, for cash or for part of another, at an even price."""
    content, seat = mind.content, mind.seat
    groups = list(dict.fromkeys([content.group_of[tile] for tile in mind.mine]))
    for wanted in groups:
        ask = [tile for tile in wanted if mind.owner(tile) != seat]
        rival, *others = {mind.owner(tile) for tile in ask} or {None}
        if others or rival is None or not dealing.may_ask(mind, rival, ask):
            continue
        spare = [group for group in groups if group != wanted and group not in mind.whole]
        for give in [[], *(mind.held(seat, group) for group in spare)]:
            swap = cmd.Offer(
                rival,
                give_tiles=tuple([content.tiles[tile].id for tile in give]),
                ask_tiles=tuple([content.tiles[tile].id for tile in ask]),
            )
            due = (mind.gain(seat, ask, give) - mind.gain(rival, give, ask)) / 2
            yield _paying(swap, max(min(int(due), mind.me.cash), -mind.view.players[rival].cash))


def _paying(swap: cmd.Offer, cash: int) -> cmd.Offer:
    return replace(swap, give_cash=max(cash, 0), ask_cash=max(-cash, 0))


def _haggled(mind: Appraisal, swap: cmd.Offer) -> cmd.Offer | None:
    def is_taken(cash: int) -> bool:
        offer = _paying(swap, cash)
        if legal.check(mind.view, mind.seat, offer):
            return False
        view = replace(mind.view, offers=(proposal(mind.view, mind.seat, offer),))
        return isinstance(dealing.answer(Appraisal(view, swap.to)), cmd.Accept)

    low, high = -mind.view.players[swap.to].cash, mind.me.cash
    if not is_taken(high):
        return None
    for _ in range(HAGGLING_STEPS):
        middle = (low + high) // 2
        low, high = (low, middle) if is_taken(middle) else (middle, high)
    return _paying(swap, high)


def _chance_after(mind: Appraisal, offer: Proposal) -> float:
    if check_terms(mind.view, offer):
        return 0.0
    state = sketch(mind.view)
    sides = {
        offer.sender: (offer.ask_tiles, offer.give_tiles, offer.ask_cash - offer.give_cash),
        offer.to: (offer.give_tiles, offer.ask_tiles, offer.give_cash - offer.ask_cash),
    }
    for seat, (gets, _, cash) in sides.items():
        state.players[seat].cash += cash
        state.estates.update({tile: replace(state.estates[tile], owner=seat) for tile in gets})
    winners = [s for s, (gets, gives, _) in sides.items() if mind.wins(s, gets, gives)]
    return float(winners == [mind.seat]) if winners else odds.chance(state, mind.seat)
