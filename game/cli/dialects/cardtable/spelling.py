"""A command as it would be typed. What a bot plays has a verb; anything else is given to `do`."""

from typing import Any

import msgspec

from engine.cardtable.actions import library, marks, stack, status, tidying
from engine.cardtable.actions.moving import Move
from engine.cardtable.flow import knockouts, life, mulligan, turns
from engine.cardtable.flow.series import ReadyForNext
from engine.cardtable.game import CARDS
from engine.cardtable.model.state import State
from engine.cardtable.sparring.prompt import AnswerPhantom
from engine.rules import Seat
from engine.undo import AnswerUndo
from game.cli.dialects.cardtable import sheets
from game.cli.dialects.dialect import Scene
from game.cli.lines import decode
from game.i18n import _

_WORDS: dict[Any, str] = {
    mulligan.Mulligan(): "mulligan",
    turns.PassTurn(): "pass",
    stack.Resolve(): "resolve",
    library.Draw(): "draw",
    tidying.UntapAll(): "untap",
    knockouts.Concede(): "concede now",
    AnswerUndo(): "yes",
    AnswerPhantom(): "allow",
    ReadyForNext(): "sided",
}


def read_json(_scene: Scene[State], text: str) -> Any:
    return decode(text, CARDS.command_type)


def spell(_scene: Scene[State], command: Any) -> str:
    cards = _numbers(getattr(command, "cards", ()))
    match command:
        case mulligan.Keep(bottom):
            return f"keephand {_numbers(bottom)}".strip()
        case Move() if command == Move(command.cards, command.to):
            return f"move {cards} to {command.to}"
        case stack.Cast(face=0, face_down=False):
            return f"cast {cards}"
        case status.Tap(on=True):
            return f"tap {cards}"
        case marks.DrawArrows(kind="attack", card=None, player=int(player)):
            return f"attack {cards} @{player + 1}"
        case life.ChangeLife(scope="player"):
            whose = "" if command.player is None else f" @{command.player + 1}"
            return f"life {command.change:+}{whose}"
    return _WORDS.get(command) or f"do {msgspec.json.encode(command).decode()}"


def _numbers(keys: tuple[int, ...]) -> str:
    return " ".join(f"#{key}" for key in keys)


def reason(scene: Scene[State], _seat: Seat, command: Any) -> str:
    """The practice player has no reasons to give, so this says which cards it means."""
    pieces = [scene.view.pieces[key] for key in getattr(command, "cards", ())]
    return sheets.brief(pieces) if pieces else _("That is what the practice player would do.")
