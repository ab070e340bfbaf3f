"""A real game of cards behind the real screen, with no network between them."""

from collections.abc import Iterable, Sequence
from typing import Any

from msgspec.structs import replace

from engine.cardtable.contract.tuning import with_format
from engine.cardtable.core.play import Play
from engine.cardtable.flow.mulligan import Keep
from engine.cardtable.game import CARDS
from engine.cardtable.model.cards import Card
from engine.cardtable.model.content import Content
from engine.cardtable.model.events import Event
from engine.cardtable.model.pieces import PieceId, ZoneKind
from engine.cardtable.model.state import State
from engine.chance import Chance
from engine.match import Match
from engine.rules import Entrant, Lineup, Seat
from game.screens.cardtable.moments.handover import Handover
from game.screens.cardtable.screen import CardTableScreen
from game.store.mods.library import load_content
from net.link import KEY_BYTES
from net.table.lobby import Occupant
from tools.gallery.driver import Driver
from tools.gallery.staged import KEY, Staged

NAMES = ("Ada", "Bruno", "Chiyo", "Dmitri", "Esme", "Femi", "Gus", "Hana", "Ivo", "Juno")


def staged_content(
    format_id: str = "constructed", mods: Sequence[str] = (), **options: Any
) -> Content:
    content: Content = load_content("cards", mods)
    chosen = next(it for it in content.formats if it.id == format_id)
    return replace(content, options=replace(with_format(content.options, chosen), **options))


class StagedCards(Staged[State, CardTableScreen]):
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
        viewer = frozenset(seats)
        content = content or staged_content(format_id, **options)
        match = Match(CARDS, content, players, bytes([seed]), [viewer])
        sides = teams or [None] * players
        entrants = tuple(Entrant(NAMES[seat], sides[seat]) for seat in range(players))
        match.start(0, Lineup(entrants, one_device=len(viewer) == players))
        for seat in range(players) if kept and match.state.phase == "mulligan" else ():
            match.play(seat, Keep())
        occupants = (
            Occupant(
                name=name, colour=seat, key=KEY if seat in viewer else bytes([seat + 1]) * KEY_BYTES
            )
            for seat, name in enumerate(NAMES[:players])
        )
        super().__init__(driver, match, viewer, occupants)
        self.screen = CardTableScreen(self)
        ticks = driver.shell.on_tick
        others = (it for it in ticks if not isinstance(getattr(it, "__self__", None), StagedCards))
        ticks[:] = [self._deliver, *others]
        driver.show(self.screen)
        if len(self._viewer) > 1 and self.state.table.started:
            self.screen.part(Handover).hand_to(self.state.turn.active)
        self.screen.on_view()
        self.catch_up()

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
