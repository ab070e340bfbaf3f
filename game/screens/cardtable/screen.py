"""The Card Table's screen. It knows the view and where things are, and its parts do the rest."""

from collections.abc import Sequence
from typing import Any, TypeVar

from msgspec.structs import replace

from engine.cardtable import catalogue
from engine.cardtable.flow.knockouts import Concede
from engine.cardtable.model.events import Change, Event, UndoSet
from engine.cardtable.model.pieces import HIDDEN, Piece, PieceId
from engine.cardtable.model.state import State
from engine.rules import Seat
from game.screens.cardtable.board import scenes
from game.screens.cardtable.board.clearing import clearest
from game.screens.cardtable.board.layouts import LayoutName, Side
from game.screens.cardtable.board.life import Life
from game.screens.cardtable.board.places import Places
from game.screens.cardtable.board.seating import Seating
from game.screens.cardtable.panel.bubbles import Bubbles
from game.screens.cardtable.panel.chronicle import Chronicle
from game.screens.cardtable.panel.part import Panel
from game.screens.cardtable.part import Part
from game.screens.cardtable.parts import PARTS
from game.screens.table.pacing import Beat
from game.screens.table.screen import Dated, Feed, TableScreen
from game.ui import Device, Point, Press, Rect, Stroke, Touch, Ui, theme
from game.words.cards import terms
from net.table import news

P = TypeVar("P", bound=Part)

PHANTOM_COLOUR = 5
TOAST_WIDTH, TOAST_HEIGHT = 440, 68
STRIP_REACH = 20
"""How far chips and a raised card reach into the battlefield."""


class CardTableScreen(TableScreen):
    free_pointer = True

    def __init__(self, feed: Feed) -> None:
        super().__init__(feed)
        self.seating = Seating(self)
        self.selected: set[PieceId] = set()
        self.hovered: PieceId | None = None
        self.held: dict[PieceId, Point] = {}
        """Cards that are drawn at a centre of their own, on top, and travel home when let go."""
        self.covered: set[Seat] = set()
        """Hands that show their backs, though this device knows them."""
        self.changes = 0
        """How often the view has changed in place, apart from what can be undone."""
        self._parts: list[Part] = []
        self._seated: tuple[object, tuple[Seat, ...]] = (None, ())

    @property
    def view(self) -> State:
        view: State = self.mirror.view
        return view

    @property
    def seats(self) -> tuple[Seat, ...]:
        """Every part asks on every frame, so it is worked out once for each lobby."""
        if self._seated[0] is not self.mirror.lobby:
            self._seated = self.mirror.lobby, self.mirror.seats
        return self._seated[1]

    @property
    def viewed(self) -> Seat:
        """Whose board is the large one."""
        return self.seating.viewed

    @property
    def seat(self) -> Seat | None:
        """The seat that acts: on a shared device, the last of its own to be displayed."""
        return None if self.transport else self.seating.own

    @property
    def places(self) -> Places:
        return self.seating.places

    @property
    def names(self) -> list[str]:
        """Each seat's name, and then each phantom's."""
        view, seated = self.view, super().names
        return [terms.player_name(view, seated, place) for place in range(len(view.players))]

    @property
    def colours(self) -> list[int]:
        return with_phantoms(super().colours, self.view)

    @property
    def parts(self) -> Sequence[Part]:
        if not self._parts:
            for kind in PARTS:  # A part may ask for an earlier one as it is made.
                self._parts.append(kind(self))
        return self._parts

    def part(self, kind: type[P]) -> P:
        return next(part for part in self.parts if isinstance(part, kind))

    def show_board(self, seat: Seat) -> None:
        if seat != self.viewed:
            self.seating.show(seat)
            self._settle()

    def is_covered(self, seat: Seat | None) -> bool:
        """On a shared device, no hand shows but that of the player who is displayed."""
        is_shared = len(self.seats) > 1 and not self.transport
        return seat in self.covered or (is_shared and seat in self.seats and seat != self.seat)

    def as_seen(self, piece: Piece) -> Piece:
        """Without its card if, of those at a shared device, whoever has the screen may not know."""
        seat = self.seat
        if seat is None or len(self.seats) == 1 or piece.is_public:
            return piece
        is_known = piece.is_known_to(seat) and seat not in self.covered
        return piece if is_known else replace(piece, card=None)

    def is_muted(self, seat: Seat | None) -> bool:
        lobby = self.mirror.lobby
        who = lobby.seats[seat] if lobby and seat is not None and seat < len(lobby.seats) else None
        return who is not None and who.key in self.mirror.muted

    def open_chat(self) -> None:
        self.part(Panel).enter("chat")

    def shows(self, said: news.Said) -> bool:
        """A player's words are in a bubble."""
        return said.colour is not None or self.part(Panel).shows_chat

    def narrate(self, event: Event, view: State) -> object | None:
        return self.part(Chronicle).hear(event, view)

    def on_recap(self, snapshot: news.Snapshot) -> None:
        self.part(Chronicle).recall(snapshot)

    def retell(self, lines: Sequence[Dated]) -> None:
        self.part(Chronicle).retell(lines)
        self.part(Bubbles).shown.clear()

    def shows_back(self, piece: Piece) -> bool:
        """Whether a card of a hand, sideboard or deck is kept from those at a shared device."""
        if piece.card is None or piece.zone.kind not in HIDDEN or piece.is_public:
            return False
        return self.is_covered(piece.zone.seat) or self.as_seen(piece).card is None

    def choose_layout(self, name: LayoutName, side: Side | None = None) -> None:
        self.seating.choose(name, side)
        self.invalidate()

    def send(self, command: object, seat: Seat | None = None) -> None:
        if (acting := self.seat if seat is None else seat) is not None:
            self.part(Life).flush()
            super().send(command, acting)

    def why_not(self, command: Any) -> str | None:
        """The sentence with which the table would refuse a command of the acting seat."""
        code = catalogue.check(self.view, self.seat, command)
        return code and terms.refusal(code)

    def resignation(self) -> tuple[Seat, object] | None:
        return None if self.seat is None or self.why_not(Concede()) else (self.seat, Concede())

    def build(self, ui: Ui) -> None:
        self.dress()
        for part in self.parts:
            part.draw(ui)
        if self.transport:
            self.transport.hints(ui)
        else:
            self.table_hints(ui)
        for part in self.parts:
            part.hints(ui)

    def clearing(self, size: tuple[float, float], near: Point) -> Rect:
        """A place on the viewed battlefield that covers few cards and buttons, near a point."""
        board = self.places.boards[self.viewed]
        room = board.field.cut_bottom(STRIP_REACH)[1] if board.is_full else self.seating.area
        controls = self.mount.layout.controls
        taken = (it.rect.inset(-4) for it in controls if not it.key.startswith("board:"))
        return clearest(room, size, near, tuple(it for it in taken if it.overlaps(room)))

    def toast_room(self) -> Rect | None:
        """The top holds the other players, and the sides the preview."""
        if count := len(self.shell.overlay.toasts):
            area = self.seating.area
            return self.clearing((TOAST_WIDTH, count * TOAST_HEIGHT), (area.cx, area.bottom))
        return None

    def on_view(self) -> None:
        self.changes += 1
        self.seating.follow()
        self._settle()

    def beat(self, event: Event) -> Beat:
        return scenes.beat(event)

    def on_event(self, event: Event) -> float:
        self.changes += isinstance(event, Change) and not isinstance(event, UndoSet)
        return max(part.on_event(event) for part in self.parts)

    def on_shown(self, update: news.Update) -> None:
        self.seating.follow()
        self._settle()

    def on_refused(self, refused: news.Refused) -> None:
        super().on_refused(refused)
        for part in self.parts:
            part.on_refused(refused)

    def on_chat(self, line: news.Said | news.Notice) -> None:
        for part in self.parts:
            part.on_chat(line)

    def on_action(self, press: Press) -> bool:
        return any(part.on_action(press) for part in self.parts)

    def on_release(self, press: Press) -> None:
        for part in self.parts:
            part.on_release(press)

    def on_button(self, device: Device, name: str) -> bool:
        return any(part.on_button(device, name) for part in self.parts)

    def on_key(self, stroke: Stroke) -> bool:
        return any(part.on_key(stroke) for part in self.parts)

    def on_touch(self, touch: Touch) -> bool:
        return any(part.on_touch(touch) for part in self.parts)

    def on_wheel(self, x: float, y: float, rows: int) -> bool:
        return any(part.on_wheel(x, y, rows) for part in self.parts)

    def on_pad(self, device: Device, connected: bool) -> None:
        super().on_pad(device, connected)
        for part in self._parts:
            part.on_pad(device, connected)

    def tick(self, dt: float) -> None:
        super().tick(dt)
        for part in self.parts:
            part.tick(dt)

    def skip(self) -> None:
        super().skip()
        for part in self.parts:
            part.skip()

    def closed(self) -> None:
        super().closed()
        for part in self._parts:
            part.closed()

    def _settle(self) -> None:
        self.invalidate()
        for part in self.parts:
            part.on_view()


def with_phantoms(colours: Sequence[int], view: State) -> list[int]:
    """The seats' colours, and then a free one for each phantom."""
    seated, count = colours[: view.seats], len(theme.SEATS)
    turned = ((PHANTOM_COLOUR + step) % count for step in range(count))
    return [*seated, *(it for it in turned if it not in seated)][: len(view.players)]
