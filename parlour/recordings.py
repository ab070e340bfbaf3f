"""The journals of finished games."""

from dataclasses import dataclass
from pathlib import Path

from engine.recording import Playback
from game.store.games import recordings
from game.store.games.history import History, HistoryError
from parlour.values import Json, as_json, each_as_json, viewer_of


@dataclass(frozen=True, kw_only=True)
class Step:
    """One entry of the journal."""

    seconds: float
    """Of play, since the game began."""
    seat: int | None
    command: Json | None
    events: list[Json]


class Recording:
    """A finished game. A position counts the steps played, from 0 to `len(steps)`."""

    def __init__(self, opened: recordings.Opened) -> None:
        stored, self.damage = opened
        self._playback = Playback(stored)
        self.game = stored.game
        self.players = tuple(player.name for player in stored.players)
        self.started = stored.started
        self.result = stored.result
        self.is_whole = stored.is_whole
        self.turns = tuple(self._playback.turns)
        self.steps = tuple(
            Step(
                seconds=step.at / 1000,
                seat=step.seat,
                command=None if step.command is None else as_json(step.command),
                events=each_as_json(step.events),
            )
            for step in stored.steps
        )

    def state(self, position: int) -> Json:
        """All that the recording holds of the game at a position."""
        return as_json(self._playback.rules.describe(self._playback.seek(position)))

    def view(self, position: int, seat: int | None) -> Json:
        """What a seat could see there or, for None, a spectator."""
        view = self._playback.seek(position, viewer_of(seat, len(self.players)))
        return as_json(self._playback.rules.describe(view))


def read_recording(path: str | Path) -> Recording:
    """A file as far as it is whole. Raises `RecordingError` if that is nowhere."""
    return Recording(recordings.read_recording(path))


def finished_games() -> list[Path]:
    """The recordings in the player's history, the latest first. Raises `RecordingError`."""
    history = History()
    try:
        pages = [history.page(number) for number in range(history.page().pages)]
    except HistoryError as error:
        raise recordings.RecordingError(str(error)) from None
    return [history.file(game.id) for page in pages for game in page.games]
