"""How each event changes a state or a view. Nothing else changes either."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from engine.estates import events as ev
from engine.estates.state import (
    Auction,
    Ballot,
    Estate,
    Outcome,
    Phase,
    Scheduled,
    Spotlight,
    State,
)

DECLINED_MEMORY_TURNS = 60
DECLINED_MEMORY_PER_PAIR = 8


def apply(state: State, event: ev.Event) -> None:
    CHANGES[type(event)](state, event)


def _enter(state: State, phase: Phase) -> None:
    state.phase = phase
    state.decision += 1


def _use_pools(state: State, level: int, times: int) -> None:
    """Take the pieces of a tile at this level from the pools, or with -1 return them."""
    if level == state.content.rules.max_houses_per_property:
        if state.conglomerates is not None:
            state.conglomerates -= times
    elif state.subsidiaries is not None:
        state.subsidiaries -= times * level


def _nothing(state: State, event: ev.Event) -> None:
    """For events that only explain the ones that follow."""


def _shuffled(state: State, event: ev.Shuffled) -> None:
    if state.secrets is not None:
        state.secrets.decks[event.deck] = list(event.order)


def _turn_began(state: State, event: ev.TurnBegan) -> None:
    state.current, state.turn, state.auctioned = event.seat, event.turn, None
    state.doubles = state.built = 0
    if event.turn == 0:
        state.first = event.seat
    if state.declined:
        oldest = event.turn - DECLINED_MEMORY_TURNS
        state.declined = tuple(offer for offer in state.declined if offer.turn >= oldest)
    _enter(state, "before_move")


def _move_ended(state: State, event: ev.MoveEnded) -> None:
    _enter(state, "after_move")


def _card_played(state: State, event: ev.CardPlayed) -> None:
    player = state.players[event.seat]
    if player.route:
        player.route = player.route[1:]
    else:
        player.hand = tuple([value for value in player.hand if value != event.value])


def _hand_refilled(state: State, event: ev.HandRefilled) -> None:
    player = state.players[event.seat]
    player.hand, player.route = state.content.full_hand, ()
    player.cycles += 1


def _rolled(state: State, event: ev.Rolled) -> None:
    state.doubles = event.streak
    if state.players[event.seat].jailed:
        state.players[event.seat].tries += 1


def _rolls_again(state: State, event: ev.RollsAgain) -> None:
    _enter(state, "before_move")


def _turn_counted(state: State, event: ev.TurnCounted) -> None:
    player = state.players[event.seat]
    player.turns += 1
    player.cycles = player.turns // state.content.rules.turns_per_round


def _round_ended(state: State, event: ev.RoundEnded) -> None:
    state.round = event.round
    for player in state.players:
        # Someone whom the round passed by in jail does not hold the next one back.
        player.cycles = max(player.cycles, event.round)
    if event.seat is not None:
        state.players[event.seat].bonus += event.points


def _moved(state: State, event: ev.Moved) -> None:
    state.players[event.seat].position = event.tile


def _paid(state: State, event: ev.Paid) -> None:
    if event.payer is not None:
        state.players[event.payer].cash -= event.amount
    if event.payee is not None:
        state.players[event.payee].cash += event.amount


def _auction_opened(state: State, event: ev.AuctionOpened) -> None:
    state.auction = Auction(event.tile, event.price, {})
    _enter(state, "auction")


def _bid_placed(state: State, event: ev.BidPlaced) -> None:
    assert state.auction is not None
    state.auction.bids[event.seat] = event.amount


def _auction_closed(state: State, event: ev.AuctionClosed) -> None:
    state.auction, state.auctioned = None, event.tile
    _enter(state, "after_move")


def _acquired(state: State, event: ev.Acquired) -> None:
    before = state.estates.get(event.tile)
    state.estates[event.tile] = Estate(event.seat, mortgaged=bool(before and before.mortgaged))


def _level_changed(state: State, event: ev.LevelChanged) -> None:
    _use_pools(state, event.was, -1)
    _use_pools(state, event.level, 1)
    if event.level > event.was and state.content.rules.builds_per_turn:
        state.built += 1
    state.estates[event.tile] = replace(state.estates[event.tile], level=event.level)


def _mortgage_changed(state: State, event: ev.MortgageChanged) -> None:
    state.estates[event.tile] = replace(state.estates[event.tile], mortgaged=event.mortgaged)


def _boosts_changed(state: State, event: ev.BoostsChanged) -> None:
    state.estates[event.tile] = replace(state.estates[event.tile], boosts=event.boosts)


def _card_drawn(state: State, event: ev.CardDrawn) -> None:
    if state.secrets is not None:
        order = state.secrets.decks[event.deck]
        order.append(order.pop(0))


def _jail_card_gained(state: State, event: ev.JailCardGained) -> None:
    state.players[event.seat].jail_cards += 1


def _jailed(state: State, event: ev.Jailed) -> None:
    player = state.players[event.seat]
    player.jailed, player.position = True, state.content.jail
    state.doubles = 0


def _freed(state: State, event: ev.Freed) -> None:
    player = state.players[event.seat]
    player.jailed, player.tries = False, 0
    if event.by == "card":
        player.jail_cards -= 1
    elif event.by == "route":
        player.hand, player.route = (), event.route
    _enter(state, "before_move")


def _bribe_offered(state: State, event: ev.BribeOffered) -> None:
    state.ballot = Ballot(event.amount, {})
    _enter(state, "vote")


def _vote_cast(state: State, event: ev.VoteCast) -> None:
    assert state.ballot is not None
    state.ballot.votes[event.seat] = event.accept


def _vote_closed(state: State, event: ev.VoteClosed) -> None:
    state.ballot = None
    _enter(state, "after_move")


def _offered(state: State, event: ev.Offered) -> None:
    state.offers += (event.offer,)
    if state.secrets is not None:
        state.secrets.next_offer = event.offer.id + 1


def _offer_closed(state: State, event: ev.OfferClosed) -> None:
    closed = event.offer
    state.offers = tuple(offer for offer in state.offers if offer.id != closed.id)
    if event.by == "declined":
        # The cap is per pair, so that what a view forgets never depends on offers hidden from it.
        pair = [o for o in state.declined if (o.sender, o.to) == (closed.sender, closed.to)]
        forgotten = pair[0] if len(pair) >= DECLINED_MEMORY_PER_PAIR else None
        state.declined = (*(o for o in state.declined if o is not forgotten), closed)


def _spotlight_moved(state: State, event: ev.SpotlightMoved) -> None:
    state.spotlight = None if event.tile is None else Spotlight(event.tile, event.until)


def _forecast(state: State, event: ev.Forecast) -> None:
    state.forecast += (Scheduled(event.event, event.turn),)


def _market_opened(state: State, event: ev.MarketOpened) -> None:
    state.forecast = state.forecast[1:]
    state.market = None if event.until is None else Scheduled(event.event, event.until)


def _market_closed(state: State, event: ev.MarketClosed) -> None:
    state.market = None


def _went_out(state: State, event: ev.WentOut) -> None:
    seat = event.seat
    player = state.players[seat]
    player.out, player.cash, player.jailed, player.jail_cards = True, 0, False, 0
    state.fallen += (seat,)
    for tile, estate in list(state.estates.items()):
        if estate.owner == seat:
            _use_pools(state, estate.level, -1)
            del state.estates[tile]
    state.offers = tuple(offer for offer in state.offers if seat not in (offer.sender, offer.to))
    if state.auction is not None:
        state.auction.bids.pop(seat, None)
    if state.ballot is not None:
        state.ballot.votes.pop(seat, None)


def _won(state: State, event: ev.Won) -> None:
    state.outcome = Outcome(event.seat, event.by)


CHANGES: dict[type, Callable[[State, Any], None]] = {
    ev.Shuffled: _shuffled,
    ev.OpeningRolled: _nothing,
    ev.TurnBegan: _turn_began,
    ev.MoveEnded: _move_ended,
    ev.CardPlayed: _card_played,
    ev.HandRefilled: _hand_refilled,
    ev.Rolled: _rolled,
    ev.RollsAgain: _rolls_again,
    ev.TurnCounted: _turn_counted,
    ev.RoundEnded: _round_ended,
    ev.Moved: _moved,
    ev.Paid: _paid,
    ev.AuctionOpened: _auction_opened,
    ev.BidPlaced: _bid_placed,
    ev.AuctionClosed: _auction_closed,
    ev.Acquired: _acquired,
    ev.LevelChanged: _level_changed,
    ev.MortgageChanged: _mortgage_changed,
    ev.BoostsChanged: _boosts_changed,
    ev.CardDrawn: _card_drawn,
    ev.JailCardGained: _jail_card_gained,
    ev.Audited: _nothing,
    ev.Jailed: _jailed,
    ev.Freed: _freed,
    ev.BribeOffered: _bribe_offered,
    ev.VoteCast: _vote_cast,
    ev.VoteClosed: _vote_closed,
    ev.Offered: _offered,
    ev.OfferClosed: _offer_closed,
    ev.Traded: _nothing,
    ev.SpotlightMoved: _spotlight_moved,
    ev.Forecast: _forecast,
    ev.MarketOpened: _market_opened,
    ev.MarketClosed: _market_closed,
    ev.WentOut: _went_out,
    ev.Won: _won,
}
