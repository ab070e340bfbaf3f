"""Commander tax and commander damage."""

from collections.abc import Iterable
from typing import Annotated, Any, TypeAlias

from msgspec import Meta
from msgspec.structs import replace

from engine.cardtable.core.handlers import Area, Command
from engine.cardtable.core.permissions import is_player, still_in
from engine.cardtable.core.play import Play
from engine.cardtable.core.zones import Moved
from engine.cardtable.flow.life import MAX_TOTAL, Change, change_life
from engine.cardtable.model.events import Narration
from engine.cardtable.model.pieces import Piece, Place
from engine.cardtable.model.state import Blow, Damage, State
from engine.rules import Seat

TAX_PER_CAST = 2
MAX_CASTS = 999

Index: TypeAlias = Annotated[int, Meta(ge=0, le=99)]
"""Which of a player's commanders, from 0."""


class SetCasts(Command, tag="set_casts", frozen=True):
    owner: Place
    casts: Annotated[int, Meta(ge=0, le=MAX_CASTS)]
    commander: Index = 0


class WaiveTax(Command, tag="waive_tax", frozen=True):
    owner: Place
    commander: Index = 0
    waived: bool = True


class CommanderDamage(Command, tag="commander_damage", frozen=True):
    """Change one cell of the grid, and the player's life with it."""

    player: Place
    owner: Place
    change: Change
    commander: Index = 0


class CommanderCast(Narration, tag="commander_cast", frozen=True):
    owner: Seat
    name: str
    tax: int


class TaxChanged(Narration, tag="tax_changed", frozen=True):
    seat: Seat
    owner: Seat
    name: str
    casts: int
    tax: int


class CommanderDamaged(Narration, tag="commander_damaged", frozen=True):
    player: Seat
    owner: Seat
    name: str
    change: int
    total: int


AREA = Area(
    events=[CommanderCast, TaxChanged, CommanderDamaged],
    refusals={
        "no_such_commander": "There is no such commander.",
        "own_commander": "Damage from a player’s own commander can only be reduced.",
    },
)


def fallen(state: State, owner: Seat) -> list[Piece]:
    """A player's commanders that lie face up in their graveyard or exile."""
    lying = (*state.at("graveyard", owner), *state.at("exile", owner))
    return [it for it in lying if not it.face_down and state.commander_index(it) is not None]


def tax(state: State, owner: Seat, commander: int) -> int:
    """What the next cast from the command zone costs on top."""
    it = state.players[owner].commanders[commander]
    return 0 if it.waived else TAX_PER_CAST * it.casts


def damage(state: State, player: Seat, owner: Seat, commander: int) -> int:
    cells = state.players[player].damage
    return sum(it.amount for it in cells if (it.owner, it.commander) == (owner, commander))


def count_casts(play: Play, moves: Iterable[Moved]) -> None:
    """Count each of these moves that took a commander out of the command zone as a cast."""
    state = play.state
    if not state.content.options.commander_tax:
        return
    for piece in (moved.before for moved in moves if moved.before.zone.kind == "command"):
        if piece.up and (index := state.commander_index(piece)) is not None:
            was = state.players[piece.owner].commanders[index]
            play.emit(CommanderCast(piece.owner, was.name, tax(state, piece.owner, index)))
            _update(play, piece.owner, index, casts=min(was.casts + 1, MAX_CASTS))


@AREA.settles
def _count_stacked(play: Play, _: Command) -> None:
    count_casts(play, (it for it in play.moves if it.after and it.after.zone.kind == "stack"))


def _update(play: Play, owner: Seat, index: int, **fields: Any) -> None:
    commanders = list(play.state.players[owner].commanders)
    commanders[index] = replace(commanders[index], **fields)
    play.set_player(owner, commanders=tuple(commanders))


def _exists(state: State, seat: Seat, command: SetCasts | WaiveTax | CommanderDamage) -> str | None:
    if code := is_player(state, command.owner):
        return code
    known = command.commander < len(state.players[command.owner].commanders)
    return None if known else "no_such_commander"


@AREA.handles(SetCasts, _exists)
def _set_casts(play: Play, command: SetCasts) -> None:
    _update(play, command.owner, command.commander, casts=command.casts)
    _tell_tax(play, command.owner, command.commander)


@AREA.handles(WaiveTax, _exists)
def _waive(play: Play, command: WaiveTax) -> None:
    _update(play, command.owner, command.commander, waived=command.waived)
    _tell_tax(play, command.owner, command.commander)


def _tell_tax(play: Play, owner: Seat, index: int) -> None:
    it = play.state.players[owner].commanders[index]
    play.emit(TaxChanged(play.seat, owner, it.name, it.casts, tax(play.state, owner, index)))


def _check_damage(state: State, seat: Seat, hit: CommanderDamage) -> str | None:
    if code := still_in(state, hit.player) or _exists(state, seat, hit):
        return code
    if hit.player == hit.owner and hit.change > 0:
        return "own_commander"
    return None if _real_change(state, hit) else "nothing_changes"


def _real_change(state: State, hit: CommanderDamage) -> int:
    """A correction refunds no more than was recorded."""
    recorded = damage(state, hit.player, hit.owner, hit.commander)
    return max(-recorded, min(hit.change, MAX_TOTAL - recorded))


@AREA.handles(CommanderDamage, _check_damage)
def _damage(play: Play, hit: CommanderDamage) -> None:
    state, change = play.state, _real_change(play.state, hit)
    cells = {(it.owner, it.commander): it.amount for it in state.players[hit.player].damage}
    total = cells[hit.owner, hit.commander] = cells.get((hit.owner, hit.commander), 0) + change
    row = tuple([Damage(*cell, amount) for cell, amount in sorted(cells.items()) if amount])
    play.set_player(hit.player, damage=row)
    name = state.players[hit.owner].commanders[hit.commander].name
    play.emit(CommanderDamaged(hit.player, hit.owner, name, change, total))
    change_life(play, hit.player, -change, Blow(hit.owner, name))
