"""What a command would do, found by letting the rules play it on a copy of the view."""

from engine.chance import Chance
from engine.estates import commands as cmd
from engine.estates import events as ev
from engine.estates import legal, secrecy, trade
from engine.estates.apply import apply
from engine.estates.play import Play
from engine.estates.state import Proposal, State
from engine.rules import Seat


def after(view: State, seat: Seat, command: cmd.Command) -> State:
    """The view after a command on a tile, whether or not the seat has the turn and the cash."""
    copy = _copy(view)
    _carry_out(copy, seat, command)
    return copy


def after_trade(view: State, offer: Proposal) -> State:
    """The view after an offer is accepted. Its terms must hold."""
    copy = _copy(view)
    copy.offers = (offer,)
    _carry_out(copy, offer.to, cmd.Accept(offer.id))
    return copy


def after_winning(view: State, seat: Seat, tile: int) -> State:
    """The view once the seat has this free tile."""
    copy = _copy(view)
    apply(copy, ev.Acquired(seat, tile, "auction"))
    return copy


def obstacle(view: State, seat: Seat, command: cmd.Command) -> str | None:
    """The refusal that would remain even on the seat's own turn, with cash enough."""
    copy = _copy(view)
    copy.current, copy.phase = seat, "after_move"
    copy.built = view.built if seat == view.current else 0
    code = legal.check(copy, seat, command)
    return None if code == "insufficient_funds" else code


def untradable(view: State, owner: Seat, tile: int) -> str | None:
    """Why this tile cannot be part of any offer, if it cannot."""
    alone = cmd.Offer(owner, give_tiles=(view.content.tiles[tile].id,))
    return trade.check_terms(view, trade.proposal(view, owner, alone))


def _copy(view: State) -> State:
    return secrecy.view(view, frozenset(range(len(view.players))))


def _carry_out(state: State, seat: Seat, command: cmd.Command) -> None:
    # None of the commands rehearsed here draws on chance.
    play = Play(state, Chance(b"", 0), lambda event: apply(state, event))
    legal.HANDLERS[type(command)].carry_out(play, seat, command)
