"""The `Feed` of a recording: where it stands, how fast it runs and through whose eyes."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from engine.recording import Playback
from game.i18n import _
from game.screens.games import LOOKS
from game.screens.replay import controls
from game.screens.replay.script import (
    VIEWER_KEY,
    Lens,
    Script,
    lenses,
    occupant,
    round_starts,
    shown_lobby,
    write_script,
)
from game.store.games.recordings import Opened, RecordingError, read_recording
from game.ui import Notice, Rect, Shell, Ui
from net.table import news, requests
from net.table.mirror import Mirror

SPEEDS = (0.5, 1.0, 2.0, 4.0, 8.0)
GAP_MILLISECONDS = (150, 1500)
"""The time between two steps is held within these, before the speed divides it."""


class Replay:
    """Opens the game's board over whatever is on screen, and starts to play."""

    behind = 0

    def __init__(self, shell: Shell, playback: Playback) -> None:
        self.playback = playback
        self.position = 0
        self.dragged_to: int | None = None
        """Sought on the next tick, as a mouse may move many times in a frame."""
        self.playing = True
        self.speed = 1.0
        self.lenses = lenses(playback.recording)
        self.lens = self.lenses[0]
        self.round_at = round_starts(playback)
        self.rounds = list(self.round_at)
        self.mirror = Mirror()
        self._shell = shell
        self._scripts: dict[Lens, Script] = {}
        self._waited = 0.0
        self.mirror.fold(news.Entered(VIEWER_KEY, None, None))
        self.mirror.fold(self._lobby())
        self.mirror.fold(self._snapshot())
        self.board = LOOKS[playback.recording.game].open_board(self)
        self.board.transport = self
        shell.push(self.board)
        self.seek(0)

    @property
    def now(self) -> float:
        return self._shell.now

    @property
    def at_end(self) -> bool:
        return self.position == self.playback.length

    @property
    def milliseconds(self) -> int:
        """How long the game had been going at this position."""
        return self.playback.recording.steps[self.position - 1].at if self.position else 0

    def send(self, request: requests.Request) -> None:
        """Nobody is there to hear it."""

    def show_summary(self) -> None:
        """The summary, if there is one, is what the replay was opened from."""
        self.leave()

    def leave(self) -> None:
        self.board.close()

    def draw(self, ui: Ui, rect: Rect) -> None:
        controls.draw_controls(ui, rect, self)

    def hints(self, ui: Ui) -> None:
        controls.bind_controls(ui, self)

    def tick(self, dt: float) -> None:
        wanted, self.dragged_to = self.dragged_to, None
        if wanted is not None and wanted != self.position:
            self.seek(wanted)
        if not self.playing or self._shell.top is not self.board:
            return
        self._waited += dt * self.speed
        if self.board.busy:
            return
        if self.at_end:
            self.playing = False
            self.board.invalidate()
        elif self._waited >= self._gap():
            self._show_next()

    def toggle(self) -> None:
        """Play or pause. At the end, play starts again."""
        if self.at_end and not self.playing:
            self.seek(0)
        self.playing = not self.playing

    def step(self, direction: int) -> None:
        self.playing = False
        if direction < 0:
            self.seek(self.position - 1)
        elif not self.at_end:
            self._finish_update()
            self._show_next()

    def jump(self, marks: Sequence[int], direction: int) -> None:
        """Go to the nearest mark in a direction, or to that end if there is none."""
        if direction > 0:
            self.seek(min((m for m in marks if m > self.position), default=self.playback.length))
        else:
            self.seek(max((m for m in marks if m < self.position), default=0))

    def seek(self, position: int) -> None:
        self._finish_update()
        self.position, self._waited = max(0, min(self.playback.length, position)), 0.0
        self.board.receive(self._snapshot(), self.now)
        script = self._script()
        self.board.retell(script.lines[: script.told[self.position]])

    def change_speed(self, direction: int) -> None:
        index = SPEEDS.index(self.speed) + direction
        self.speed = SPEEDS[max(0, min(len(SPEEDS) - 1, index))]

    def change_lens(self, direction: int) -> None:
        self._finish_update()
        self.lens = self.lenses[(self.lenses.index(self.lens) + direction) % len(self.lenses)]
        self.mirror.fold(self._lobby())
        self.seek(self.position)

    def _finish_update(self) -> None:
        if self.board.busy:
            self.board.skip()

    def _gap(self) -> float:
        shortest, longest = GAP_MILLISECONDS
        real = self.playback.recording.steps[self.position].at - self.milliseconds
        return max(shortest, min(longest, real)) / 1000

    def _show_next(self) -> None:
        step = self.playback.recording.steps[self.position]
        if step.view is not None:
            self.seek(self.position + 1)
            return
        events = self._script().events[self.position]
        self.position, self._waited = self.position + 1, 0.0
        self.board.receive(news.Update(step.seq, 0, events), self.now)

    def _script(self) -> Script:
        if self.lens not in self._scripts:
            viewer = self.lens.viewer
            self._scripts[self.lens] = write_script(self.playback, viewer, self.board.narrate)
        return self._scripts[self.lens]

    def _snapshot(self) -> news.Snapshot:
        seq = self.playback.recording.steps[self.position - 1].seq if self.position else 0
        return news.Snapshot(1, seq, 0, self.playback.seek(self.position, self.lens.viewer))

    def _lobby(self) -> news.LobbyChanged:
        recording = self.playback.recording
        seats = tuple(
            replace(occupant(player), key=VIEWER_KEY if seat in self.lens.seats else None)
            for seat, player in enumerate(recording.players)
        )
        return shown_lobby(recording.game, seats)


def open_replay(shell: Shell, opened: Opened) -> None:
    """Play a file's recording as far as it is whole, after a word about any damage."""
    Replay(shell, Playback(opened.recording))
    if opened.damage:
        shell.push(Notice(_("The recording is damaged"), opened.damage))


def open_file(shell: Shell, path: Path) -> None:
    try:
        open_replay(shell, read_recording(path))
    except RecordingError as error:
        shell.push(Notice(_("This game cannot be shown"), str(error)))
