"""The `normal` bot: it values what it sees, looks a few cards ahead, and trades fairly."""

from random import Random

from engine.estates import commands as cmd
from engine.estates.bots import dealing, moving, spending
from engine.estates.bots.appraisal import Appraisal
from engine.estates.state import State
from engine.rules import Seat


def choose(view: State, seat: Seat, rng: Random) -> cmd.Command | None:
    if view.outcome is not None or view.players[seat].out:
        return None
    mind = Appraisal(view, seat)
    if view.auction is not None:
        return None if seat in view.auction.bids else spending.bid(mind, view.auction, rng)
    if view.ballot is not None:
        has_say = seat != view.current and seat not in view.ballot.votes
        return moving.vote(mind, view.ballot) if has_say else None
    if (reply := dealing.answer(mind)) or seat != view.current:
        return reply
    if win := spending.winning_build(mind):
        return win
    if view.phase == "before_move" and view.content.rules.movement_dice:
        # After a double, the tile underfoot can be taken over only now.
        return (spending.spend(mind) if view.doubles else None) or moving.roll(mind)
    if view.phase == "before_move" and mind.me.jailed:
        return moving.leave_jail(mind, rng)
    if view.phase == "before_move":
        return spending.bonus_build(mind) or moving.move(mind)
    # Cash is spent after the move, when its rent is known. An offer comes last, so that it
    # promises only cash that will still be there.
    return spending.spend(mind) or dealing.propose(mind) or cmd.EndTurn()
