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
ATTACK = "attack"
"""What attack arrows are noted as, apart from other arrows."""

AREA = Area()


def has_done(state: State, kind: type[Command], since: type[Command] | None = None) -> bool:
    """Whether they have played this kind of command, and after the latest of another kind."""
    return _NOTED[kind] in _after(state, _NOTED[since] if since else "")


def has_attacked(state: State) -> bool:
    return ATTACK in state.turn.done


def has_followed_attack(state: State, kind: type[Command]) -> bool:
    """Whether they have played this kind of command since their latest attack."""
    return has_attacked(state) and _NOTED[kind] in _after(state, ATTACK)


def _after(state: State, deed: str) -> tuple[str, ...]:
    done = state.turn.done
    return done[done.index(deed) + 1 :] if deed in done else done


@AREA.settles
def _note(play: Play, command: Command) -> None:
    turn = play.state.turn
    attacks = isinstance(command, DrawArrows) and command.kind == "attack"
    if turn.number != play.turn_before.number:
        play.set_turn(done=())
    elif play.by == turn.active and (deed := ATTACK if attacks else _NOTED.get(type(command))):
        play.set_turn(done=(*(it for it in turn.done if it != deed), deed))
