"""What one viewer saw of a recording, worked out once so that seeking is quick."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from engine.recording import Playback, Player, Recording
from engine.rules import SPECTATOR, AnyRules, Seat, Viewer
from game.i18n import _
from game.screens.table.screen import Dated
from game.words.table import occupant_name
from net.link import KEY_BYTES, TABLE_ID_BYTES
from net.table import news
from net.table.lobby import Lobby, Occupant, Settings

VIEWER_KEY = bytes(KEY_BYTES)


class Lens(NamedTuple):
    """A way to look at a recording: whose secrets show, and which seats are called "you"."""

    label: str
    viewer: Viewer
    seats: tuple[Seat, ...] = ()


class Script(NamedTuple):
    events: list[tuple[Any, ...]]
    """Those of each step."""
    lines: list[Dated]
    told: list[int]
    """How many of the log's lines there are at each position."""


def occupant(player: Player) -> Occupant:
    return Occupant(name=player.name, colour=player.colour, bot=player.bot)


def lenses(recording: Recording) -> list[Lens]:
    """A share has only the secrets of whoever kept it, and so has one lens."""
    names = [occupant_name(occupant(player)) for player in recording.players]

    def lens(seats: tuple[Seat, ...]) -> Lens:
        if not seats:
            return Lens(_("As a spectator"), SPECTATOR)
        label = _("As {name}", name=", ".join(names[seat] for seat in seats))
        return Lens(label, frozenset(seats), seats)

    if not recording.is_whole:
        return [lens(recording.seats)]
    everyone = range(len(names))
    revealed = Lens(_("All revealed"), frozenset(everyone))
    return [revealed, *(lens((seat,)) for seat in everyone), lens(())]


def shown_lobby(game: str, seats: Iterable[Occupant]) -> news.LobbyChanged:
    """For a board that has no table behind it, whose viewer has `VIEWER_KEY`."""
    lobby = Lobby(
        id=bytes(TABLE_ID_BYTES),
        code="",
        game=game,
        host=VIEWER_KEY,
        settings=Settings(),
        seats=tuple(seats),
        stage="playing",
    )
    return news.LobbyChanged(lobby)


def follow(
    rules: AnyRules, state: Any, view: Any, viewer: Viewer, events: Iterable[Any]
) -> Iterator[Any]:
    """What a viewer sees of each event, once it has changed their view and the state.

    Without a state, the events are already as the viewer saw them.
    """
    for event in events:
        shown = event
        if state is not None:
            shown = rules.redact(state, event, viewer)
            rules.apply(state, event)
        if shown is not None:
            rules.apply(view, shown)
            yield shown


def write_script(
    playback: Playback, viewer: Viewer, narrate: Callable[[Any, Any], object | None]
) -> Script:
    """`narrate(event, view)` gives the log's line for an event that has just changed the view."""
    rules, whole = playback.rules, playback.recording.is_whole
    state, view = playback.opening(), playback.seek(0, viewer)
    script = Script([], [], [0])
    for position, step in enumerate(playback.recording.steps):
        seen = []
        if step.view is not None:
            view = playback.seek(position + 1, viewer)
        events = step.events if step.view is None else ()
        for shown in follow(rules, state if whole else None, view, viewer, events):
            seen.append(shown)
            if (line := narrate(shown, view)) is not None:
                script.lines.append(Dated(line, step.seq, step.at / 1000))
        script.events.append(tuple(seen))
        script.told.append(len(script.lines))
    return script


def round_starts(playback: Playback) -> dict[int, int]:
    """The round that has just begun at each position, by play or by an undo."""
    rules, state, starts = playback.rules, playback.opening(), {}
    for position, step in enumerate(playback.recording.steps, start=1):
        before = rules.round(state)
        state = playback.advance(state, step)
        if rules.round(state) != before:
            starts[position] = rules.round(state)
    return starts
