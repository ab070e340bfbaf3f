"""Private offers of cash and tiles. An offer reserves nothing, so it is checked twice."""

from engine.estates import commands as cmd
from engine.estates import events as ev
from engine.estates.holdings import group_has_buildings, survivors
from engine.estates.manage import check_owner, check_property
from engine.estates.play import Handler, Handlers, Play
from engine.estates.state import Proposal, State
from engine.rules import Seat

MAX_OPEN_OFFERS = 4


def proposal(state: State, seat: Seat, offer: cmd.Offer, number: int = 0) -> Proposal:
    """The offer as it would be listed. Its tile ids must be on the board."""
    give = tuple(state.content.index[tile] for tile in offer.give_tiles)
    ask = tuple(state.content.index[tile] for tile in offer.ask_tiles)
    mortgaged = _mortgaged(state, give + ask)
    return Proposal(
        number, seat, offer.to, offer.give_cash, give, offer.ask_cash, ask, mortgaged, state.turn
    )


def check_terms(state: State, offer: Proposal) -> str | None:
    """Why the exchange could not be made now, if it could not."""
    for seat, cash, tiles in (
        (offer.sender, offer.give_cash, offer.give_tiles),
        (offer.to, offer.ask_cash, offer.ask_tiles),
    ):
        for tile in tiles:
            if check_owner(state, seat, tile):
                return "tile_not_theirs"
            if group_has_buildings(state, tile):
                return "buildings_in_group"
        if state.players[seat].cash < cash:
            return "cash_not_there"
    changed = _mortgaged(state, offer.give_tiles + offer.ask_tiles) != offer.mortgaged
    return "mortgage_changed" if changed else None


def _mortgaged(state: State, tiles: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(tile for tile in tiles if tile in state.estates and state.estates[tile].mortgaged)


def _find(state: State, number: int) -> Proposal | None:
    return next((offer for offer in state.offers if offer.id == number), None)


def _check_phase(state: State) -> str | None:
    return "wrong_phase" if state.phase in ("auction", "vote") else None


def _check_offer(state: State, seat: Seat, offer: cmd.Offer) -> str | None:
    tiles = offer.give_tiles + offer.ask_tiles
    if refusal := _check_phase(state):
        return refusal
    if offer.to == seat or offer.to not in survivors(state):
        return "unknown_player"
    if offer.give_cash < 0 or offer.ask_cash < 0:
        return "negative_cash"
    if not (tiles or offer.give_cash or offer.ask_cash):
        return "empty_offer"
    if len(set(tiles)) < len(tiles):
        return "repeated_tile"
    for tile in tiles:
        if refusal := check_property(state, tile):
            return refusal
    if sum(listed.sender == seat for listed in state.offers) >= MAX_OPEN_OFFERS:
        return "offer_limit"
    return check_terms(state, proposal(state, seat, offer))


def _offer(play: Play, seat: Seat, offer: cmd.Offer) -> None:
    assert play.state.secrets is not None, "a view cannot number an offer"
    play.emit(ev.Offered(proposal(play.state, seat, offer, play.state.secrets.next_offer)))


def _check_accept(state: State, seat: Seat, command: cmd.Accept) -> str | None:
    # Someone else's offer gets the same answer as one that does not exist.
    offer = _find(state, command.offer)
    if offer is None or offer.to != seat:
        return "no_such_offer"
    return _check_phase(state) or check_terms(state, offer)


def _accept(play: Play, seat: Seat, command: cmd.Accept) -> None:
    offer = _find(play.state, command.offer)
    assert offer is not None
    play.emit(ev.OfferClosed(offer, "accepted"))
    play.emit(ev.Traded(offer.sender, offer.to))
    for giver, taker, cash, tiles in (
        (offer.sender, offer.to, offer.give_cash, offer.give_tiles),
        (offer.to, offer.sender, offer.ask_cash, offer.ask_tiles),
    ):
        if cash:
            play.emit(ev.Paid(giver, taker, cash, "trade"))
        for tile in tiles:
            play.emit(ev.Acquired(taker, tile, "trade", giver))


def _check_close(state: State, seat: Seat, command: cmd.Decline | cmd.Withdraw) -> str | None:
    offer = _find(state, command.offer)
    closer = offer and (offer.to if isinstance(command, cmd.Decline) else offer.sender)
    return None if closer == seat else "no_such_offer"


def _close(play: Play, seat: Seat, command: cmd.Decline | cmd.Withdraw) -> None:
    offer = _find(play.state, command.offer)
    assert offer is not None
    play.emit(ev.OfferClosed(offer, "declined" if seat == offer.to else "withdrawn"))


HANDLERS: Handlers = {
    cmd.Offer: Handler(_check_offer, _offer),
    cmd.Accept: Handler(_check_accept, _accept),
    cmd.Decline: Handler(_check_close, _close),
    cmd.Withdraw: Handler(_check_close, _close),
}
