"""What the active player has done so far this turn. A bot has no memory but this."""

from engine.cardtable.actions.library import Draw
from engine.cardtable.actions.marks import DrawArrows
from engine.cardtable.actions.stack import Cast
from engine.cardtable.actions.status import Tap
from engine.cardtable.actions.tidying import UntapAll
from engine.cardtable.actions.tokens import CreateTokens
from engine.cardtable.core.handlers import Area, Command
from engine.cardtable.core.play import Play
from engine.cardtable.flow.commander import CommanderDamage
from engine.cardtable.flow.life import ChangeLife
from engine.cardtable.flow.variants import StartScheme
from engine.cardtable.model.state import State

_NOTED: dict[type[Command], str] = {
    kind: str(kind.__struct_config__.tag)
    for kind in (
        *(UntapAll, Draw, StartScheme, Cast, Tap, CreateTokens),
        *(DrawArrows, ChangeLife, CommanderDamage),
    )
}

AREA = Area()


def has_done(state: State, kind: type[Command], since: type[Command] | None = None) -> bool:
    """Whether they have played this kind of command, and after the latest of another kind."""
    done = state.turn.done
    start = done.index(_NOTED[since]) + 1 if since and _NOTED[since] in done else 0
    return _NOTED[kind] in done[start:]


@AREA.settles
def _note(play: Play, command: Command) -> None:
    turn = play.state.turn
    if turn.number != play.turn_before.number:
        play.set_turn(done=())
    elif play.by == turn.active and (tag := _NOTED.get(type(command))):
        play.set_turn(done=(*(it for it in turn.done if it != tag), tag))
