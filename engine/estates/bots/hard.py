"""The `hard` bot: it plays each of its choices a few turns on, and keeps the one that ends best."""

from collections.abc import Sequence
from random import Random

from engine.estates import commands as cmd
from engine.estates.bots import bargains, normal, odds, plans, spending
from engine.estates.bots.appraisal import Appraisal
from engine.estates.bots.plans import Plan
from engine.estates.bots.sandbox import Sandbox
from engine.estates.movement import playable
from engine.estates.state import State
from engine.rules import Seat

LAPS = 1
"""How many more turns everyone gets in a trial. A second costs more and wins no more."""
MOST_PLANS = 8
WORK = 800
"""The most commands that one choice may try. Work is counted, not timed, so that games repeat."""
USUAL_TILES = 40
"""On a larger board each command costs more, so fewer are tried."""
WORLDS_WITH_DICE = 3
HABIT = 1.01
"""What another plan must multiply the chance by, to be preferred to `normal`'s."""


def choose(view: State, seat: Seat, rng: Random) -> cmd.Command | None:
    if view.outcome is not None or view.players[seat].out:
        return None
    mind = Appraisal(view, seat)
    if view.auction is not None and seat not in view.auction.bids:
        return bargains.bid(mind, view.auction, rng)
    if view.auction is not None or view.ballot is not None:
        return normal.choose(view, seat, rng)
    for offer in view.offers:
        if offer.to == seat:
            return bargains.answer(mind, offer)
        if offer.sender == seat and not bargains.helps(mind, offer):
            return cmd.Withdraw(offer.id)
    if seat != view.current:
        return None
    if win := spending.winning_build(mind):
        return win
    return _before_move(mind, rng) if view.phase == "before_move" else _after_move(mind)


def _before_move(mind: Appraisal, rng: Random) -> cmd.Command | None:
    # Its own open offers are not `normal`'s to take back.
    habit = normal.choose(Sandbox(mind.view).state, mind.seat, rng)
    if not isinstance(habit, cmd.Move):
        return habit
    others = [(cmd.Move(card),) for card in playable(mind.me) if card != habit.value]
    return _best(mind, [(habit,), *others])[0]


def _after_move(mind: Appraisal) -> cmd.Command:
    """A deal comes first, so that the group can be built on in the same turn."""
    if offer := bargains.propose(mind):
        return offer
    ways = plans.after_move(mind.view, mind.seat)
    return _best(mind, [(*plan, cmd.EndTurn()) for plan in ways])[0]


def _best(mind: Appraisal, choices: Sequence[Plan]) -> Plan:
    """The first choice is the habit."""
    view, choices = mind.view, choices[:MOST_PLANS]
    if len(choices) == 1:
        return choices[0]
    worlds = range(WORLDS_WITH_DICE if view.content.rules.movement_dice else 1)
    work = WORK * USUAL_TILES // max(len(view.content.tiles), USUAL_TILES)
    until = view.turn + 1 + LAPS * (len(mind.rivals) + 1)

    def trial(plan: Plan, world: int) -> float:
        box = Sandbox(view, world)
        box.play_all(mind.seat, plan)
        box.play_on(until, work // (len(choices) * len(worlds)))
        # A win in hand beats one that rests on the rivals playing as imagined.
        won_at_once = box.state.outcome is not None and box.state.turn == view.turn
        return odds.chance(box.state, mind.seat) * (1 + won_at_once)

    chances = [sum([trial(plan, world) for world in worlds]) for plan in choices]
    chances[0] *= HABIT
    return choices[chances.index(max(chances))]
