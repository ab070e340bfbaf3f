from typing import get_args

from engine.cardtable.actions import (
    attachments,
    control,
    counters,
    dice,
    dig,
    library,
    looking,
    marks,
    piles,
    showing,
    stack,
    stats,
    status,
    tidying,
    tokens,
)
from engine.cardtable.actions.moving import MOVABLE
from engine.cardtable.model.cards import Face, printed_card
from engine.cardtable.model.filters import Filter, Preset
from tests.support.cards_moves.registry import (
    a_card,
    a_player,
    a_point,
    declare,
    generates,
    player,
    some_cards,
)

FIELD = ("battlefield",)
OPEN = ("battlefield", "battlefield", "battlefield", "exile", "stack", "command", "graveyard")
ANYWHERE = tuple(sorted(MOVABLE))
COUNTERS = ("+1/+1", "+1/+1", "loyalty", "Flying", "+2/-1", " ")
FILTERS = (
    Filter(),
    Filter(types=("land",)),
    Filter(nonland=True, max_value=2),
    Filter(colours="RC"),
)


def one_of(*values):
    return lambda state, seat, rng: rng.choice(values)


def cards_in(*kinds):
    return lambda state, seat, rng: some_cards(state, seat, rng, *kinds)


def card_in(*kinds):
    return lambda state, seat, rng: a_card(state, seat, rng, *kinds)


def mostly(suits, otherwise):
    """Usually one piece of which something public is true, where a blind choice would miss."""

    def field(state, seat, rng):
        keys = [key for key, it in state.pieces.items() if it.controller == seat and suits(it)]
        return (rng.choice(keys),) if keys and rng.random() < 0.8 else otherwise(state, seat, rng)

    return field


def maybe(field, chance=0.3):
    return lambda state, seat, rng: field(state, seat, rng) if rng.random() < chance else None


def coordinate(state, seat, rng):
    return a_point(rng)[0]


def mark(state, seat, rng):
    return rng.choice([0, *state.marks, *state.marks])


often, either = one_of(True, True, False), one_of(True, False)
few, behalf = one_of(0, 1, 1, 1, 2, 2, 3, 3), maybe(player)
colour, counter, label = one_of(0, 7, 15), one_of(*COUNTERS), one_of(*"abcde", "x" * 21)
permanents, anything, opened = cards_in(*FIELD), cards_in(*ANYWHERE), cards_in(*OPEN)

counted = mostly(lambda it: it.status.counters, permanents)
piled = mostly(lambda it: it.under or it.count > 1, lambda *game: (card_in(*FIELD)(*game),))

declare(status.Tap, status.PhaseOut, status.StayTapped, cards=permanents, on=often)
declare(status.TurnFaceDown, cards=opened, on=either)
declare(status.Transform, cards=mostly(status.can_transform, opened))
declare(status.Highlight, cards=opened, colour=maybe(colour, 0.7))
declare(status.AddLabel, cards=permanents, text=label, colour=colour)
declare(status.RemoveLabel, cards=mostly(lambda it: it.status.labels, opened), text=maybe(label))
declare(counters.AddCounters, cards=opened, name=counter, amount=one_of(1, 3, -1), temporary=either)
declare(counters.SetCounters, cards=permanents, name=counter, count=few, temporary=either)
declare(
    counters.MultiplyCounters, cards=counted, name=one_of("", "+1/+1"), factor=one_of(2, 10, 11)
)
declare(counters.MakeCountersTemporary, cards=counted, name=counter, temporary=either)
declare(counters.SetKeyword, cards=permanents, name=counter, on=often, temporary=either)
declare(stats.ModifyStats, cards=permanents, power=few, toughness=one_of(-1, 2), temporary=either)
declare(stats.FixStats, cards=permanents, stats=one_of(None, (0, 1), (4, 4), (10**7, 0)))
declare(stats.ResetStats, piles.Pile, attachments.Detach, cards=permanents)
declare(piles.Unpile, card=lambda *game: piled(*game)[0], count=few, together=either)
declare(piles.ResizePile, card=card_in(*FIELD), count=one_of(1, 5, 1_000, 1_001))
declare(attachments.Attach, cards=permanents, to=card_in(*FIELD))
declare(attachments.ExileUnder, cards=anything, to=card_in("battlefield", "exile"))
declare(attachments.Ungroup, cards=cards_in("exile"))
declare(control.GiveControl, cards=permanents, player=player)
declare(
    control.TakeControl,
    cards=lambda state, seat, rng: some_cards(state, rng.randrange(state.seats), rng, *FIELD),
    temporary=either,
)
declare(showing.Show, cards=anything, to=one_of((), (0,), (1,), (0, 2)))
declare(showing.StopShowing, cards=mostly(lambda it: it.shown, anything))
declare(stack.Activate, cards=anything)
declare(stack.Cast, cards=anything, face=one_of(0, 0, 1), face_down=one_of(*[False] * 5, True))
declare(stack.Resolve, card=maybe(card_in("stack")))
declare(library.Draw, library.Mill, library.Manifest, count=few, player=behalf)
declare(library.ExileTop, count=few, player=behalf, how=one_of("face_up", "face_down", "blind"))
declare(library.Shuffle, count=maybe(few, 0.5), end=one_of("top", "bottom"), player=behalf)
declare(library.RevealTop, on=often, always=either, player=behalf)
declare(library.Steal, card=maybe(card_in("library")), player=player)
declare(library.Wheel, count=maybe(few), player=behalf)
declare(looking.LookAt, count=few, how=one_of("top", "bottom", "scry", "surveil"), player=behalf)
declare(looking.Search, how=one_of("view", "search", "land"), player=behalf)
declare(looking.CloseLook, shuffle=either)
declare(
    dig.Dig,
    preset=one_of(*get_args(Preset)),
    number=few,
    wanted=one_of(*FILTERS),
    depth=maybe(few),
    repeats=one_of(1, 1, 1, 2),
    player=behalf,
)
declare(tidying.UntapAll, tidying.Organise, player=behalf)
discards = one_of("graveyard", "exile")
declare(tidying.TakeRandom, zone=discards, to=one_of("hand", "battlefield", "exile"), player=behalf)
declare(
    tidying.EmptyZone, zone=discards, to=one_of("shuffle", "random_bottom", "exile"), player=behalf
)
declare(
    tokens.CreateTokens,
    token=one_of("green 3/3 beast", "Treasure", printed_card(Face("Sage", loyalty="2")), ""),
    count=few,
    pile=either,
    player=behalf,
    tapped=either,
)
declare(tokens.Copy, cards=anything, count=few, pile=either, player=behalf)
declare(marks.PlaceMarker, x=coordinate, y=coordinate, colour=colour, player=behalf)
declare(
    marks.MoveMarker,
    marker=mark,
    x=coordinate,
    y=coordinate,
    size=one_of(None, 0, 2),
    player=behalf,
)
declare(marks.RemoveMarker, marker=mark)
declare(marks.ClearArrows, kind=one_of(None, "attack"), everyone=either)
declare(dice.RollDice, sides=one_of(*dice.SIDES, 7), count=few)
declare(dice.FlipCoins, count=maybe(few, 0.7), thumbs=one_of(0, 0, 1, 2, 5))


@generates(marks.DrawArrows)
def _arrows(state, seat, rng):
    aim = rng.choice([{"card": a_card(state, seat, rng, *OPEN)}, {"player": a_player(state, rng)}])
    return marks.DrawArrows(opened(state, seat, rng), rng.choice(["attack", "target"]), **aim)


@generates(dig.Route)
def _route(state, seat, rng):
    look, lists = state.players[seat].look, {}
    for key in look.cards if look else ():
        if rng.random() < 0.5:
            outlet = rng.choice(list(dig.Route().listed()))
            lists[outlet] = (key, *lists.get(outlet, ()))
    outlets = get_args(dig.Outlet)
    return dig.Route(**lists, hits=rng.choice(outlets), rest=rng.choice([None, None, *outlets]))
