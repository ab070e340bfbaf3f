"""What is kept beside a life total: poison, named trackers, titles, and day or night."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

from engine.cardtable.core.checks import one_line, whose
from engine.cardtable.core.handlers import Area, Command
from engine.cardtable.core.permissions import still_in
from engine.cardtable.core.play import Play
from engine.cardtable.flow.life import MAX_TOTAL, Change
from engine.cardtable.flow.talk import check_text
from engine.cardtable.model.events import Narration
from engine.cardtable.model.pieces import Place
from engine.cardtable.model.state import State, Tracker
from engine.rules import Seat

STANDARD_TRACKERS = ("energy", "experience", "storm", "rad", "mana", "speed")
MAX_SPEED = 4
MAX_TRACKERS = 20
MAX_TRACKER_NAME = 20

Title: TypeAlias = Literal["monarch", "initiative", "blessing"]


class ChangePoison(Command, tag="change_poison", frozen=True):
    change: Change
    player: Place | None = None


class ChangeTracker(Command, tag="change_tracker", frozen=True):
    name: Annotated[str, Meta(min_length=1, max_length=MAX_TRACKER_NAME)]
    """One of `STANDARD_TRACKERS`, or any other word."""
    change: Change
    player: Place | None = None


class SetTitle(Command, tag="set_title", frozen=True):
    """Only one player is the monarch or has the initiative. Any may have the city's blessing."""

    title: Title
    player: Place | None = None
    held: bool = True


class SetDaytime(Command, tag="set_daytime", frozen=True):
    daytime: Literal["day", "night"] | None = None


class PoisonChanged(Narration, tag="poison_changed", frozen=True):
    seat: Seat
    player: Seat
    change: int
    poison: int


class TrackerChanged(Narration, tag="tracker_changed", frozen=True):
    seat: Seat
    player: Seat
    name: str
    change: int
    value: int


class TitleChanged(Narration, tag="title_changed", frozen=True):
    player: Seat
    title: Title
    held: bool


class DaytimeChanged(Narration, tag="daytime_changed", frozen=True):
    seat: Seat
    daytime: Literal["day", "night"] | None


AREA = Area(
    events=[PoisonChanged, TrackerChanged, TitleChanged, DaytimeChanged],
    refusals={"too_many_trackers": "A player can have no more than 20 trackers."},
)


def _within(value: int, most: int = MAX_TOTAL) -> int:
    return max(0, min(value, most))


def _check_poison(state: State, seat: Seat, command: ChangePoison) -> str | None:
    if code := still_in(state, command.player):
        return code
    was = state.players[whose(seat, command.player)].poison
    return "nothing_changes" if _within(was + command.change) == was else None


@AREA.handles(ChangePoison, _check_poison)
def _poison(play: Play, command: ChangePoison) -> None:
    player = play.whom(command.player)
    was = play.state.players[player].poison
    poison = _within(was + command.change)
    play.set_player(player, poison=poison)
    play.emit(PoisonChanged(play.seat, player, poison - was, poison))


def _tracked(state: State, player: Seat, command: ChangeTracker) -> tuple[str, int, int]:
    """The tracker's name, and its value before and after."""
    name = one_line(command.name).lower()
    was = state.players[player].tracker(name)
    return name, was, _within(was + command.change, MAX_SPEED if name == "speed" else MAX_TOTAL)


def _check_tracker(state: State, seat: Seat, command: ChangeTracker) -> str | None:
    if code := still_in(state, command.player) or check_text(command.name):
        return code
    player = whose(seat, command.player)
    _, was, value = _tracked(state, player, command)
    if not was and len(state.players[player].trackers) >= MAX_TRACKERS:
        return "too_many_trackers"
    return "nothing_changes" if value == was else None


@AREA.handles(ChangeTracker, _check_tracker)
def _tracker(play: Play, command: ChangeTracker) -> None:
    player = play.whom(command.player)
    name, was, value = _tracked(play.state, player, command)
    values = {it.name: it.value for it in play.state.players[player].trackers} | {name: value}
    play.set_player(player, trackers=tuple([Tracker(*it) for it in values.items() if it[1]]))
    play.emit(TrackerChanged(play.seat, player, name, value - was, value))


def holds(state: State, player: Seat, title: Title) -> bool:
    if title == "blessing":
        return state.players[player].blessing
    return player == (state.table.monarch if title == "monarch" else state.table.initiative)


def set_title(play: Play, player: Seat, title: Title, held: bool) -> None:
    if title == "blessing":
        play.set_player(player, blessing=held)
    else:
        play.set_table(**{title: player if held else None})
    play.emit(TitleChanged(player, title, held))


def _check_title(state: State, seat: Seat, command: SetTitle) -> str | None:
    if code := still_in(state, command.player):
        return code
    held = holds(state, whose(seat, command.player), command.title)
    return "nothing_changes" if held == command.held else None


@AREA.handles(SetTitle, _check_title)
def _title(play: Play, command: SetTitle) -> None:
    set_title(play, play.whom(command.player), command.title, command.held)


def _check_daytime(state: State, seat: Seat, command: SetDaytime) -> str | None:
    return "nothing_changes" if command.daytime == state.table.daytime else None


@AREA.handles(SetDaytime, _check_daytime)
def _daytime(play: Play, command: SetDaytime) -> None:
    play.set_table(daytime=command.daytime)
    play.emit(DaytimeChanged(play.seat, command.daytime))
