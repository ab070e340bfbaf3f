"""The journals of games, finished or not."""

from dataclasses import dataclass
from pathlib import Path

from engine.recording import Playback
from game.scripting.journals import read_game
from game.scripting.matches import viewer_of
from game.store import home
from game.store.games import recordings
from game.store.games.history import History, HistoryError
from game.store.games.journals import Journals
from parlour.values import Json, as_json, check_seat, each_as_json


@dataclass(frozen=True, kw_only=True)
class Step:
    """One entry of the journal."""

    seconds: float
    """Of play, since the game began."""
    seat: int | None
    command: Json | None
    events: list[Json]


class Recording:
    """What `read_recording` gives. A position counts the steps played, from 0 to `len(steps)`."""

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

    def content(self) -> Json:
        """The board and the rules."""
        return self._playback.rules.describe_content(self._playback.seek(0))

    def state(self, position: int) -> Json:
        """All that the recording holds of the game at a position."""
        return as_json(self._playback.rules.describe(self._playback.seek(position)))

    def view(self, position: int, seat: int | None) -> Json:
        """What a seat could see there or, for None, a spectator."""
        check_seat(seat, len(self.players))
        view = self._playback.seek(position, viewer_of(seat))
        return as_json(self._playback.rules.describe(view))


def read_recording(path: str | Path) -> Recording:
    """A file as far as it is whole. Raises `RecordingError` if that is nowhere, or still secret."""
    return Recording(read_game(Path(path)))


def finished_games() -> list[Path]:
    """The recordings in the player's history, the latest first. Raises `RecordingError`."""
    history = History()
    try:
        pages = [history.page(number) for number in range(history.page().pages)]
    except HistoryError as error:
        raise recordings.RecordingError(str(error)) from None
    return [history.file(game.id) for page in pages for game in page.games]


def unfinished_games() -> list[Path]:
    """The journals of the games that the player can go back to, the latest first."""
    games = Journals(home()).unfinished()
    return [game.path for game in games if game.opens and game.label.stage == "playing"]
