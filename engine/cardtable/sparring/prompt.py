"""The phantom's prompt, the player's three answers to it, and the choice of intensity."""

from msgspec.structs import replace

from engine.cardtable.actions.moving import tell_moves
from engine.cardtable.core.handlers import UNFINISHED, Area, Command
from engine.cardtable.core.play import Play
from engine.cardtable.core.zones import Destination
from engine.cardtable.model.content import Intensity
from engine.cardtable.model.events import Narration
from engine.cardtable.model.pieces import NO_PIECE, Piece, PieceId, ZoneKind
from engine.cardtable.model.sparring import MAX_PAST, Answer, Reaction
from engine.cardtable.model.state import State
from engine.cardtable.sparring.aiming import PLAYER, can_hit, creatures
from engine.cardtable.sparring.triggers import may_react, roll, target
from engine.rules import Seat


class AnswerPhantom(Command, tag="answer_phantom", frozen=True):
    answer: Answer = "resolve"
    sacrifice: PieceId = NO_PIECE
    """The creature to give up. It need not be named if there is only one."""


class SetSparring(Command, tag="set_sparring", frozen=True):
    intensity: Intensity


class PhantomReacted(Narration, tag="phantom_reacted", frozen=True):
    reaction: Reaction


class PhantomAnswered(Narration, tag="phantom_answered", frozen=True):
    seat: Seat
    name: str
    """That of the phantom's card."""
    answer: Answer


class SparringChanged(Narration, tag="sparring_changed", frozen=True):
    seat: Seat
    intensity: Intensity


AREA = Area(
    events=[PhantomReacted, PhantomAnswered, SparringChanged],
    refusals={
        "solo_only": "Only a solo table has a phantom to spar with.",
        "no_reaction": "The phantom is not waiting for an answer.",
        "choose_sacrifice": "Choose one of your creatures to sacrifice.",
    },
)


def at_stake(state: State, reaction: Reaction) -> list[Piece]:
    """What resolving would hit now, or the creatures to choose a sacrifice from."""
    card = reaction.card
    if card.effect == "sacrifice":
        return [it for it in creatures(state) if can_hit(card, it)]
    pieces = filter(None, (state.pieces.get(it.id) for it in reaction.targets))
    there = ("battlefield", "stack") if card.effect == "counter" else ("battlefield",)
    return [it for it in pieces if it.zone.kind in there and not it.status.phased_out]


def _check_answer(state: State, seat: Seat, command: AnswerPhantom) -> str | None:
    if not (reaction := state.sparring.pending):
        return "no_reaction"
    if command.answer != "resolve" or reaction.card.effect != "sacrifice":
        return None
    choices = [it.id for it in at_stake(state, reaction)]
    chosen = command.sacrifice in choices if command.sacrifice else len(choices) <= 1
    return None if chosen else "choose_sacrifice"


@AREA.handles(AnswerPhantom, _check_answer)
def _answer(play: Play, command: AnswerPhantom) -> None:
    sparring = play.state.sparring
    assert sparring.pending
    reaction = replace(sparring.pending, answer=command.answer)
    play.emit(PhantomAnswered(play.seat, reaction.card.name, command.answer))
    if command.answer == "resolve":
        hit = at_stake(play.state, reaction)
        if reaction.card.effect == "sacrifice":
            hit = [it for it in hit if command.sacrifice in (it.id, NO_PIECE)]
            reaction = replace(reaction, targets=tuple(map(target, hit)))
        _resolve(play, reaction, hit)
    play.set_sparring(pending=None, past=(*sparring.past, reaction)[-MAX_PAST:])


def _resolve(play: Play, reaction: Reaction, hit: list[Piece]) -> None:
    card = reaction.card
    if card.effect != "wipe" and hit and hit[0].count > 1:
        play.put([replace(hit[0], count=hit[0].count - 1)])
    elif hit:
        to: ZoneKind = "hand" if card.effect == "bounce" else "exile" if card.exile else "graveyard"
        tell_moves(play, play.move([it.id for it in hit], Destination(to, PLAYER)), to)


def _check_solo(state: State, seat: Seat, command: SetSparring) -> str | None:
    return "solo_only" if state.seats > 1 else None


@AREA.handles(SetSparring, _check_solo, phases=UNFINISHED)
def _set_sparring(play: Play, command: SetSparring) -> None:
    play.set_sparring(intensity=command.intensity)
    if command.intensity == "off":
        play.set_sparring(pending=None)
    play.emit(SparringChanged(play.seat, command.intensity))


@AREA.settles
def _react(play: Play, command: Command) -> None:
    if may_react(play.state) and (reaction := roll(play)):
        play.set_sparring(pending=reaction)
        play.emit(PhantomReacted(reaction))
