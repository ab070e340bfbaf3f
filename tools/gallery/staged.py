"""A real match behind a real board, with no network between them."""

from collections import deque
from collections.abc import Iterable
from typing import Any, Generic, Protocol, TypeVar

from engine.match import Match
from engine.rules import Refusal, Seat, State, Viewer
from net.link import KEY_BYTES, TABLE_ID_BYTES
from net.table import news, requests
from net.table.lobby import Lobby, Occupant, Settings
from net.table.mirror import Mirror
from tools.gallery.driver import Driver

KEY = bytes(KEY_BYTES)


class Board(Protocol):
    @property
    def busy(self) -> bool: ...
    def receive(self, item: news.News, now: float, /) -> object: ...
    def tick(self, dt: float, /) -> object: ...
    def close(self) -> object: ...


B = TypeVar("B", bound=Board)


class Staged(Generic[State, B]):
    """Stands in for a visit to a table. A game's subclass makes the `screen` and shows it."""

    screen: B

    def __init__(
        self,
        driver: Driver,
        match: Match[Any, State, Any, Any],
        viewer: Viewer,
        seats: Iterable[Occupant],
    ) -> None:
        self.driver, self.match, self.mirror, self._viewer = driver, match, Mirror(), viewer
        self.sent: list[requests.Request] = []
        self.news: deque[news.News] = deque()
        lobby = Lobby(
            id=bytes(TABLE_ID_BYTES), code="", game=match.rules.id, host=KEY, settings=Settings(),
            seats=tuple(seats), stage="playing",
        )  # fmt: skip
        self.mirror.fold(news.Entered(KEY, None, None))
        self.mirror.fold(news.LobbyChanged(lobby))
        self.mirror.fold(self._snapshot())

    @property
    def state(self) -> State:
        return self.match.state

    @property
    def now(self) -> float:
        return self.driver.shell.now

    @property
    def behind(self) -> int:
        return len(self.news)

    @property
    def commands(self) -> list[object]:
        """What the window has played."""
        return [request.command for request in self.sent if isinstance(request, requests.Play)]

    def send(self, request: requests.Request) -> None:
        self.sent.append(request)
        if isinstance(request, requests.Play):
            try:
                self.play(request.seat, request.command)
            except Refusal as refusal:
                sentence = self.match.rules.refusals[refusal.code]
                self.news.append(news.Refused(refusal.code, sentence, request))

    def show_summary(self) -> None:
        """The board stays, to be looked at."""

    def leave(self) -> None:
        self.screen.close()

    def play(self, seat: Seat | None, command: Any, *, timed_out: bool = False) -> None:
        """The screen hears of it on its next tick."""
        self.match.play(seat, command)
        self._publish(seat if timed_out else None, command if timed_out else None)

    def catch_up(self) -> None:
        """Show all the news, and end its motion."""
        self._drain()
        self.driver.step(2)
        self.driver.shell.skip()
        self.driver.step()

    def _snapshot(self) -> news.Snapshot:
        return news.Snapshot(1, self.match.seq, 0, self.match.view(self._viewer))

    def _publish(self, timed_out: Seat | None = None, command: object = None) -> None:
        events = tuple(self.match.shown[self._viewer])
        self.news.append(news.Update(self.match.seq, 0, events, timed_out, command))

    def _drain(self) -> None:
        while self.news or self.screen.busy:
            self._deliver(0.0)
            if self.screen.busy:
                self.screen.tick(1.0)

    def _deliver(self, _dt: float) -> None:
        while self.news and not self.screen.busy:
            self.screen.receive(self.news.popleft(), self.now)
