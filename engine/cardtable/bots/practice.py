"""The practice bot: someone to try a deck against, who always brings a game to an end."""

from collections.abc import Iterator
from random import Random

from engine.cardtable.actions.library import Draw
from engine.cardtable.actions.moving import Move
from engine.cardtable.actions.tidying import UntapAll
from engine.cardtable.bots import casting, combat, hand
from engine.cardtable.bots.answers import answers
from engine.cardtable.catalogue import check
from engine.cardtable.core.handlers import Command
from engine.cardtable.flow.knockouts import Concede
from engine.cardtable.flow.progress import has_attacked, has_done
from engine.cardtable.flow.series import ReadyForNext, unready
from engine.cardtable.flow.turns import PassTurn
from engine.cardtable.flow.upkeep import reminders
from engine.cardtable.flow.variants import AbandonSchemes, RollPlanarDie, StartScheme
from engine.cardtable.model.state import State
from engine.rules import Seat
from engine.undo import AnswerUndo


def choose(view: State, seat: Seat, random: Random) -> Command | AnswerUndo | None:
    """The first of its wishes that the rules allow."""
    if view.undo.agreed and check(view, seat, AnswerUndo()) is None:
        return AnswerUndo()
    return next((it for it in _wishes(view, seat, random) if check(view, seat, it) is None), None)


def _wishes(view: State, seat: Seat, random: Random) -> Iterator[Command]:
    if view.phase == "mulligan":
        yield from hand.decide(view, seat)
    elif view.phase == "over" and seat in unready(view):
        yield ReadyForNext()
    elif view.phase == "play" and not view.players[seat].out:
        yield from answers(view, seat, random)
        if seat == view.turn.active:
            yield from _turn(view, seat)
        else:
            own = view.ids("battlefield", seat)
            yield from (move for move in casting.casualties(view) if move.cards[0] in own)
            yield from combat.defend(view, seat)


def _turn(view: State, seat: Seat) -> Iterator[Command]:
    yield from _upkeep(view, seat)
    yield from casting.finish(view, seat)
    if has_attacked(view):
        yield from combat.fight(view, seat)
    else:
        yield from casting.lay(view, seat)
        yield from casting.cast(view, seat)
        yield from combat.declare(view, seat)
    yield PassTurn() if view.ids("library", seat) else Concede()


def _upkeep(view: State, seat: Seat) -> Iterator[Command]:
    due = reminders(view)
    if "untap" in due and not view.turn.done:
        yield UntapAll()
    if "draw" in due and not has_done(view, Draw):
        yield Draw()
    if "scheme" in due and not has_done(view, StartScheme):
        yield AbandonSchemes(view.ids("schemes", seat))
        yield StartScheme()
    if not view.turn.planar_rolls:
        yield RollPlanarDie()
    for piece in (*view.at("graveyard", seat), *view.at("exile", seat)):
        if piece.owner == seat and view.commander_index(piece) is not None:
            yield Move((piece.id,), "command")
