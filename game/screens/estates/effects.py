"""The motion that tells what an event did, and how long the table waits for it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import count

from engine.estates import events as ev
from engine.estates.state import State
from engine.rules import Seat
from game.i18n import _
from game.screens.estates import tiles
from game.screens.estates.hand import CARD_SIZE, draw_card
from game.screens.estates.market import market_icon
from game.screens.estates.plan import Plan
from game.screens.estates.prospects import Prospect, prospect
from game.screens.estates.showcases import Banner, Bids, DrawnCard, Showcase, draw_showcase
from game.screens.table import TableScreen
from game.ui import Colour, Motion, MotionProfile, Offstage, Point, Rect, Ui, theme
from game.words.estates import money, signed_money

FLIGHT_SECONDS = 0.3
HOP_SECONDS = 0.085
MAX_WALK_SECONDS = 1.0
CHIP_SECONDS = 0.5
SWEEP_SECONDS = 0.45
SEALED_SECONDS = 0.45
READING_SECONDS = 1.5
LINGER_SECONDS = 1.0
"""How long a showcase stays after the table has gone on."""
MAX_FLEETING = 24
Z = 8

HOLDS: dict[type, float] = {
    ev.LevelChanged: 0.3,
    ev.MortgageChanged: 0.15,
    ev.BoostsChanged: 0.15,
    ev.Jailed: 0.5,
    ev.Freed: 0.25,
}
"""For events that the board itself shows."""
CUES: dict[type, str] = {
    ev.CardPlayed: "card",
    ev.CardDrawn: "card",
    ev.Paid: "coins",
    ev.AuctionClosed: "gavel",
    ev.LevelChanged: "build",
    ev.Won: "win",
}


@dataclass
class _Fleeting:
    key: str
    ends: float
    draw: Callable[[Ui, str, Plan], None]


class Effects:
    def __init__(self, table: TableScreen, card_places: Callable[[], dict[int, Rect]]) -> None:
        self.walks: dict[Seat, ev.Moved] = {}
        """The latest move of each pawn in the update being shown."""
        self._table, self._card_places = table, card_places
        self._fleeting: list[_Fleeting] = []
        self._numbers = count()
        self._showcase: Showcase | None = None
        self._showcase_key = ""
        self._showcase_began = self._showcase_ends = 0.0

    def start(self, event: ev.Event, words: str) -> float:
        """Set off an event's motion, and return how long it deserves. `words` is its sentence."""
        view: State = self._table.mirror.view
        if cue := CUES.get(type(event)):
            self._table.cue(cue)
        match event:
            case ev.CardPlayed(seat, value):
                own = self._card_places().get(value) if seat in self._table.seats else None
                flight = partial(_draw_flight, seat, prospect(view, seat, value), own)
                self._add(flight, FLIGHT_SECONDS)
                return FLIGHT_SECONDS / 2
            case ev.Moved(seat):
                self.walks[seat] = event
                return walk_seconds(event.steps)
            case ev.Paid() if event.amount:
                self._add(self._chip(event, view), CHIP_SECONDS + 0.25)
                return 0.1 if event.reason == "deal" else 0.35
            case ev.Acquired(seat, tile, by):
                self._sweep(tile, theme.seat_style(self._table.colours[seat]).colour)
                return 0.1 if by == "deal" else SWEEP_SECONDS
            case ev.SpotlightMoved(tile=int(tile)):
                self._sweep(tile, theme.GOLD)
        if shown := self._showcase_of(event, view, words):
            return self._show(*shown)
        return HOLDS.get(type(event), 0.0)

    def tick(self) -> None:
        now, shown = self._table.shell.now, self._showcase
        left = [each for each in self._fleeting if each.ends > now]
        if shown and now >= self._showcase_ends:
            self._showcase = None
        elif isinstance(shown, Bids) and shown.sealed:
            wait = self._table.shell.motion.seconds(SEALED_SECONDS)
            if now >= self._showcase_began + wait:
                self._showcase = shown._replace(sealed=False)
        if len(left) != len(self._fleeting) or self._showcase is not shown:
            self._fleeting = left
            self._table.invalidate()

    def clear(self) -> None:
        if self._fleeting or self._showcase or self.walks:
            self._fleeting, self._showcase, self.walks = [], None, {}
            self._table.invalidate()

    def draw(self, ui: Ui, plan: Plan, *, showcase: bool) -> None:
        table, room = self._table, plan.city.moved(dy=40)
        if self._showcase and showcase:
            draw_showcase(ui, self._showcase_key, room, self._showcase, table.names, table.colours)
        for each in self._fleeting:
            each.draw(ui, each.key, plan)

    def _showcase_of(
        self, event: ev.Event, view: State, words: str
    ) -> tuple[Showcase, float] | None:
        match event:
            case ev.CardDrawn(seat, deck, card):
                name, icon = (
                    (_("Chance"), "clover") if deck == "chance" else (_("Community"), "gift")
                )
                text = view.content.deck(deck)[card].text
                return DrawnCard(name, icon, text, self._table.colours[seat]), READING_SECONDS
            case ev.AuctionClosed(tile, bids, winner):
                return Bids(view.content.tiles[tile].name, bids, winner), READING_SECONDS
            case ev.RoundEnded(seat=int()):
                return Banner("award", words), 0.5
            case ev.MarketOpened(index):
                return Banner(market_icon(view.content.events[index]), words), 0.5
            case ev.Audited():
                return Banner("scale", words, theme.LOSS), 0.5
            case ev.SpotlightMoved(tile=int()):
                return Banner("sparkles", words), 0.5
            case ev.VoteClosed(accepted=accepted):
                return Banner("vote", words, theme.GAIN if accepted else theme.LOSS), 0.5
            case ev.WentOut():
                return Banner("skull", words, theme.LOSS), READING_SECONDS
            case ev.Won():
                return Banner("trophy", words), READING_SECONDS
        return None

    def _show(self, showcase: Showcase, seconds: float) -> float:
        now = self._table.shell.now
        self._showcase, self._showcase_key = showcase, f"showcase:{next(self._numbers)}"
        self._showcase_began, self._showcase_ends = now, now + seconds + LINGER_SECONDS
        return seconds

    def _add(self, draw: Callable[[Ui, str, Plan], None], seconds: float) -> None:
        shell = self._table.shell
        if shell.motion is not MotionProfile.INSTANT:
            effect = _Fleeting(f"effect:{next(self._numbers)}", shell.now + seconds, draw)
            self._fleeting = [*self._fleeting[1 - MAX_FLEETING :], effect]

    def _sweep(self, tile: int, colour: Colour) -> None:
        shell = self._table.shell
        began = shell.now

        def draw(ui: Ui, key: str, plan: Plan) -> None:
            rect = plan.ring.slots[tile].rect.inset(2)

            def wash(ui: Ui, share: float) -> None:
                ui.fill(rect.cut_left(max(1, rect.w * share))[0], theme.fade(colour, 0.85))

            with ui.group(key, rect, Motion(0.25, exit=Offstage()), z=0.7):
                ui.live(key, lambda: min(1.0, (shell.now - began) / SWEEP_SECONDS * 1.3), wash)

        self._add(draw, SWEEP_SECONDS)

    def _chip(self, paid: ev.Paid, view: State) -> Callable[[Ui, str, Plan], None]:
        own = self._table.seats
        if paid.payer in own or (paid.payee is None and paid.payer is not None):
            words, ink = signed_money(-paid.amount), tiles.PAPER_LOSS
        elif paid.payee in own or paid.payer is None:
            words, ink = signed_money(paid.amount), tiles.PAPER_GAIN
        else:
            words, ink = money(paid.amount), theme.INK
        if paid.payer in own and paid.reason == "rent":
            self._table.rumble()
        place = 0 if paid.reason == "salary" else paid.tile

        def draw(ui: Ui, key: str, plan: Plan) -> None:
            bank = plan.city.centre if place is None else plan.ring.slots[place].rect.centre
            # Rent leaves from under the payer's pawn, where the eye already is.
            from_tile = paid.payer is None or paid.reason == "rent"
            start = bank if from_tile or paid.payer is None else _purse(plan, paid.payer)
            end = bank if paid.payee is None else _purse(plan, paid.payee)
            rect = Rect.around(*end, ui.measure(words, 17, 800) + 22, 30)
            arrive = Offstage(alpha=1, at=start)
            motion = Motion(CHIP_SECONDS, hop=28, enter=arrive, exit=Offstage(scale=0.6))
            with ui.group(key, rect, motion, z=Z + int(key.split(":")[1]) % MAX_FLEETING / 100):
                ui.panel(rect, theme.PAPER, 15, shadow=5)
                ui.text(words, rect, 17, 800, ink, "centre")

        return draw


def walk_seconds(steps: int) -> float:
    return min(MAX_WALK_SECONDS, max(0.25, HOP_SECONDS * abs(steps)))


def _purse(plan: Plan, seat: Seat) -> Point:
    panel = plan.players[seat]
    return panel.right - 132, panel.y + 22


def _draw_flight(
    seat: Seat, card: Prospect, origin: Rect | None, ui: Ui, key: str, plan: Plan
) -> None:
    """The played card flies to its tile, from the hand or from its player's panel."""
    rect = Rect.around(*plan.ring.slots[card.tile].rect.centre, *CARD_SIZE)
    start = Offstage(1, 2, at=origin.centre) if origin else Offstage(1, at=_purse(plan, seat))
    motion = Motion(FLIGHT_SECONDS, enter=start, exit=Offstage(scale=0.5))
    with ui.group(key, rect, motion, scale=0.5, z=Z - 1):
        draw_card(ui, rect, card, focused=True, live=True)
