"""A real game of cards behind the real screen, with no network between them."""

from collections import deque
from collections.abc import Iterable, Sequence
from typing import Any

from msgspec.structs import replace

from engine.cardtable.cards import Card
from engine.cardtable.content import Content
from engine.cardtable.events import Event
from engine.cardtable.flow.mulligan import Keep
from engine.cardtable.game import CARDS
from engine.cardtable.pieces import PieceId, ZoneKind
from engine.cardtable.play import Play
from engine.cardtable.state import State
from engine.cardtable.tuning import with_format
from engine.chance import Chance
from engine.match import Match
from engine.rules import Entrant, Lineup, Refusal, Seat
from game.screens.cardtable.moments.handover import Handover
from game.screens.cardtable.screen import CardTableScreen
from game.store.mods import load_content
from net.link import KEY_BYTES, TABLE_ID_BYTES
from net.table import news, requests
from net.table.lobby import Lobby, Occupant, Settings
from net.table.mirror import Mirror
from tools.gallery.driver import Driver

KEY = bytes(KEY_BYTES)
NAMES = ("Ada", "Bruno", "Chiyo", "Dmitri", "Esme", "Femi", "Gus", "Hana", "Ivo", "Juno")


def staged_content(
    format_id: str = "constructed", mods: Sequence[str] = (), **options: Any
) -> Content:
    content: Content = load_content("cards", mods)
    chosen = next(it for it in content.formats if it.id == format_id)
    return replace(content, options=replace(with_format(content.options, chosen), **options))


class StagedCards:
    """Starter decks are dealt and kept, and it is seat 0's turn. Other keywords are `Options`."""

    def __init__(
        self,
        driver: Driver,
        players: int = 2,
        format_id: str = "constructed",
        *,
        seats: Iterable[Seat] = (0,),
        kept: bool = True,
        teams: Sequence[int | None] = (),
        seed: int = 1,
        content: Content | None = None,
        **options: Any,
    ) -> None:
        """`seats` are this device's: all of them on a shared screen, and none for a spectator."""
        self.driver, self.mirror = driver, Mirror()
        self.sent: list[requests.Request] = []
        self.news: deque[news.News] = deque()
        self._viewer = frozenset(seats)
        content = content or staged_content(format_id, **options)
        self.match = Match(CARDS, content, players, bytes([seed]), [self._viewer])
        sides = teams or [None] * players
        entrants = tuple(Entrant(NAMES[seat], sides[seat]) for seat in range(players))
        self.match.start(0, Lineup(entrants, one_device=len(self._viewer) == players))
        for seat in range(players) if kept and self.state.phase == "mulligan" else ():
            self.match.play(seat, Keep())
        occupants = tuple(
            Occupant(
                name=name,
                colour=seat,
                key=KEY if seat in self._viewer else bytes([seat + 1]) * KEY_BYTES,
            )
            for seat, name in enumerate(NAMES[:players])
        )
        lobby = Lobby(
            id=bytes(TABLE_ID_BYTES), code="", game="cards", host=KEY, settings=Settings(),
            seats=occupants, stage="playing",
        )  # fmt: skip
        self.mirror.fold(news.Entered(KEY, None, None))
        self.mirror.fold(news.LobbyChanged(lobby))
        self.mirror.fold(self._snapshot())
        self.screen = CardTableScreen(self)
        ticks = driver.shell.on_tick
        others = (it for it in ticks if not isinstance(getattr(it, "__self__", None), StagedCards))
        ticks[:] = [self._deliver, *others]
        driver.show(self.screen)
        if len(self._viewer) > 1 and self.state.table.started:
            self.screen.part(Handover).hand_to(self.state.turn.active)
        self.screen.on_view()
        self.catch_up()

    @property
    def state(self) -> State:
        return self.match.state

    @property
    def now(self) -> float:
        return self.driver.shell.now

    @property
    def behind(self) -> int:
        return len(self.news)

    def send(self, request: requests.Request) -> None:
        self.sent.append(request)
        if isinstance(request, requests.Play):
            try:
                self.play(request.seat, request.command)
            except Refusal as refusal:
                self.news.append(news.Refused(refusal.code, CARDS.refusals[refusal.code], request))

    def show_summary(self) -> None:
        """The table stays, to be looked at."""

    def leave(self) -> None:
        self.screen.close()

    def play(self, seat: Seat | None, command: Any) -> None:
        """The screen hears of it on its next tick."""
        self.match.play(seat, command)
        self.news.append(news.Update(self.match.seq, 0, tuple(self.match.shown[self._viewer])))

    def staging(self) -> Play:
        """Changes the game behind the journal's back. Follow it with `refresh`."""

        def emit(event: Event) -> None:
            CARDS.apply(self.state, event)

        return Play(self.state, None, Chance(self.match.seed, 0), emit)

    def put(
        self, seat: Seat, zone: ZoneKind, *cards: str | Card, **fields: Any
    ) -> tuple[PieceId, ...]:
        """Add cards of the starter set, by name, with `point=` or any fields of a `Piece`."""
        content = self.state.content
        known = [content.named(it) or Card(it) if isinstance(it, str) else it for it in cards]
        made = self.staging().create(known, seat, zone, **fields)
        self.refresh()
        return tuple(piece.id for piece in made)

    def refresh(self) -> None:
        self.news.append(self._snapshot())
        self._drain()

    def catch_up(self) -> None:
        """Show all the news, and end its motion."""
        self._drain()
        self.driver.step(2)
        self.driver.shell.skip()
        self.driver.step()

    def _snapshot(self) -> news.Snapshot:
        return news.Snapshot(1, self.match.seq, 0, self.match.view(self._viewer))

    def _drain(self) -> None:
        while self.news or self.screen.busy:
            self._deliver(0.0)
            if self.screen.busy:
                self.screen.tick(1.0)

    def _deliver(self, _dt: float) -> None:
        while self.news and not self.screen.busy:
            self.screen.receive(self.news.popleft(), self.now)
