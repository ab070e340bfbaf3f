"""Leaving jail by a card, by a bribe that is put to the vote, or by a Legal Route."""

from engine.estates import commands as cmd
from engine.estates import events as ev
from engine.estates.holdings import survivors
from engine.estates.movement import play_card
from engine.estates.play import Handler, Handlers, Play, check_cash, check_turn
from engine.estates.state import Ballot, State
from engine.rules import Seat


def voters(state: State) -> list[Seat]:
    return [seat for seat in survivors(state) if seat != state.current]


def missing_voters(state: State, ballot: Ballot) -> list[Seat]:
    return [seat for seat in voters(state) if seat not in ballot.votes]


def votes_needed(state: State) -> int:
    return len(voters(state)) // 2 + 1


def bribe_share(state: State, amount: int) -> int:
    """What each opponent gets of a bribe that is accepted."""
    return amount // len(voters(state))


def close_vote_if_complete(play: Play) -> None:
    state, ballot, briber = play.state, play.state.ballot, play.state.current
    if ballot is None:
        return
    if state.players[briber].out:
        play.emit(ev.VoteClosed(briber, False))
        return
    if missing_voters(state, ballot):
        return
    opponents = voters(state)
    accepted = sum(map(bool, ballot.votes.values())) >= votes_needed(state)
    play.emit(ev.VoteClosed(briber, accepted))
    if accepted:
        if share := bribe_share(state, ballot.amount):
            for opponent in opponents:
                play.emit(ev.Paid(briber, opponent, share, "bribe"))
        play.emit(ev.Freed(briber, "bribe"))


def check_prisoner(state: State, seat: Seat) -> str | None:
    jailed = state.players[seat].jailed
    return check_turn(state, seat, "before_move") or (None if jailed else "not_in_jail")


def _check_card(state: State, seat: Seat, command: cmd.UseJailCard) -> str | None:
    has_card = state.players[seat].jail_cards > 0
    return check_prisoner(state, seat) or (None if has_card else "no_jail_card")


def _use_card(play: Play, seat: Seat, command: cmd.UseJailCard) -> None:
    play.emit(ev.Freed(seat, "card"))


def _check_route(state: State, seat: Seat, command: cmd.Route) -> str | None:
    if state.content.rules.movement_dice:
        return "dice_on"
    whole = tuple(sorted(command.order)) == state.content.full_hand
    return check_prisoner(state, seat) or (None if whole else "invalid_route")


def _take_route(play: Play, seat: Seat, command: cmd.Route) -> None:
    play.emit(ev.Freed(seat, "route", command.order))
    play_card(play, seat, command.order[0])


def _check_bribe(state: State, seat: Seat, command: cmd.Bribe) -> str | None:
    if state.content.rules.movement_dice:
        return "dice_on"
    return (
        check_prisoner(state, seat)
        or check_cash(state, seat, max(command.amount, 1))
        or ("bribe_too_low" if command.amount < 1 else None)
    )


def _bribe(play: Play, seat: Seat, command: cmd.Bribe) -> None:
    play.emit(ev.BribeOffered(seat, command.amount))


def _check_vote(state: State, seat: Seat, command: cmd.Vote) -> str | None:
    if state.ballot is None:
        return "wrong_phase"
    if seat == state.current:
        return "own_bribe"
    return "already_voted" if seat in state.ballot.votes else None


def _vote(play: Play, seat: Seat, command: cmd.Vote) -> None:
    play.emit(ev.VoteCast(seat, command.accept))


HANDLERS: Handlers = {
    cmd.UseJailCard: Handler(_check_card, _use_card),
    cmd.Route: Handler(_check_route, _take_route),
    cmd.Bribe: Handler(_check_bribe, _bribe),
    cmd.Vote: Handler(_check_vote, _vote),
}
