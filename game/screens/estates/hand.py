"""The hand of movement cards, and the marker that each puts on the tile where it would land."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

from engine.estates import commands as cmd
from engine.estates import legal
from engine.estates.holdings import tiles_of
from engine.estates.movement import playable
from engine.estates.state import State
from engine.rules import Seat
from game.i18n import _
from game.screens.estates import tiles
from game.screens.estates.prospects import Prospect, Tone, prospect
from game.screens.estates.ring import MARKER_RADIUS, Ring
from game.ui import POP, Action, Colour, Motion, Offstage, Press, Rect, Ui, theme, widgets
from game.words.estates.terms import signed_money

CARD_SIZE = (118, 112)
CARD_GAP = 10
LIFT = 12
ARROW_WIDTH = 30
MARKER_Z = 3

TONES: dict[Tone, tuple[Colour, Colour]] = {
    "gain": (theme.GAIN, tiles.PAPER_GAIN),
    "loss": (theme.LOSS_ON_RAISED, tiles.PAPER_LOSS),
    "opening": (theme.GOLD, tiles.PAPER_GOLD),
    "plain": (theme.MUTED, tiles.PAPER_MUTED),
}
"""Each tone's colour on a dark card, and on paper."""

_DEAL = Motion(0.18, enter=Offstage(dy=24), exit=Offstage(dy=24))


def card_key(steps: int) -> str:
    return f"card:{steps}"


@dataclass
class Hand:
    """Shows as many cards as fit, and scrolls through the rest."""

    focus: Callable[[str], object]
    first: int = 0
    places: dict[int, Rect] = field(default_factory=dict)
    """Where each card was last drawn."""

    def draw(
        self,
        ui: Ui,
        rect: Rect,
        ring: Ring,
        view: State,
        seat: Seat,
        play: Callable[[int], object] | None,
        *,
        disabled: str | None = None,
    ) -> None:
        """Without `play` the cards are only to be looked at, and `disabled` may say why."""
        cards = playable(view.players[seat])
        width, height = CARD_SIZE
        fits = max(1, int((rect.w + CARD_GAP) / (width + CARD_GAP)))
        if len(cards) > fits:
            fits = max(1, int((rect.w - 2 * ARROW_WIDTH - CARD_GAP) / (width + CARD_GAP)))
        self.first = max(0, min(self.first, len(cards) - fits))
        shown = [prospect(view, seat, steps) for steps in cards[self.first : self.first + fits]]
        row = rect.cut_bottom(height)[0].centred(len(shown) * (width + CARD_GAP) - CARD_GAP, height)
        if len(cards) > fits:
            self._arrows(ui, row, fits, len(cards))
        self.places, chosen = {}, None
        for card, cell in zip(shown, row.columns(len(shown), CARD_GAP), strict=True):
            self.places[card.steps] = cell
            focused = ui.control(
                card_key(card.steps),
                Rect(cell.x, cell.y - LIFT, cell.w, cell.h + LIFT),
                play and partial(play, card.steps),
                hint=_("Play card"),
                disabled=disabled,
                default=card is shown[0],
                ring=False,
                on_direction=partial(self._steer, cards, card.steps, fits),
            )
            chosen = card if focused else chosen
            lifted = cell.moved(dy=-LIFT if focused else 0)
            look = (lifted, card, focused, play is not None)
            ui.section(card_key(card.steps), look, partial(_deal, look=look))
        _markers(ui, ring, shown if play else [], chosen, play)

    def _arrows(self, ui: Ui, row: Rect, fits: int, count: int) -> None:
        def scroll(cards: int) -> bool:
            before, self.first = self.first, max(0, min(count - fits, self.first + cards))
            return self.first != before

        ui.scroller(row, scroll)
        reach = row.inset(-ARROW_WIDTH - CARD_GAP, 20)
        for name, box, step, more in (
            ("left", reach.cut_left(ARROW_WIDTH)[0], -fits, self.first > 0),
            ("right", reach.cut_right(ARROW_WIDTH)[0], fits, self.first + fits < count),
        ):
            if more:
                ui.panel(box, theme.LINE, 10)
                ui.icon(f"chevron-{name}", box.cx, box.cy, 20)
                page = partial(lambda step, _repeats: scroll(step), step)
                ui.control(f"hand:{name}", box, focusable=False, on_hold=page)

    def _steer(self, cards: Sequence[int], steps: int, fits: int, press: Press) -> bool:
        direction = {Action.LEFT: -1, Action.RIGHT: 1}.get(press.action, 0)
        index = cards.index(steps) + direction
        if not direction or not 0 <= index < len(cards):
            return False
        self.first = min(index, max(self.first, index - fits + 1))
        self.focus(card_key(cards[index]))
        return True


def _deal(ui: Ui, look: tuple[Rect, Prospect, bool, bool]) -> None:
    rect, card, focused, live = look
    with ui.group(card_key(card.steps), rect, _DEAL, z=1):
        draw_card(ui, rect, card, focused=focused, live=live)


def draw_card(ui: Ui, rect: Rect, card: Prospect, *, focused: bool, live: bool) -> None:
    paper = focused and live
    border = theme.FOCUS if focused else "#4A6284" if live else theme.LINE
    fill = theme.PAPER if paper else theme.RAISED
    ui.panel(rect, fill, 12, border=border, border_width=3 if focused else 1.5, shadow=6)
    ink = theme.INK if paper else theme.TEXT if live else theme.MUTED
    numeral, name, outcome = rect.inset(5, 10).split_y(2.8, 1, 1)
    ui.text(str(card.steps), numeral, 44, 800, ink, "centre")
    ui.text(card.name, name, 13, 600, ink, "centre")
    ui.text(card.outcome, outcome, 13, 700, TONES[card.tone][paper], "centre")
    if card.salary:
        words = signed_money(card.salary)
        tag = Rect.around(rect.cx, rect.y, min(rect.w, ui.measure(words, 13, 800) + 16), 18)
        ui.panel(tag, theme.GAIN, 9)
        ui.text(words, tag, 13, 800, theme.INK, "centre")


def _markers(
    ui: Ui,
    ring: Ring,
    cards: list[Prospect],
    chosen: Prospect | None,
    play: Callable[[int], object] | None,
) -> None:
    """One marker to a tile: on a small board several cards can land on the same one."""
    landings = {card.tile: card for card in (*reversed(cards), *([chosen] if chosen else []))}
    for order, (place, card) in enumerate(landings.items()):
        slot, marked = ring.slots[place], card is chosen
        spot = Rect.around(*slot.marker, 2 * MARKER_RADIUS)
        colour = theme.FOCUS if marked else theme.TEXT
        edge = colour if marked and play else theme.fade(colour, 0.55)
        with ui.group(f"target:{place}", slot.rect, z=0.6):
            ui.panel(slot.rect.inset(-3), None, 11, border=edge, border_width=4 if marked else 2)
        with ui.group(f"marker:{place}", spot, POP, z=MARKER_Z + (1 if marked else order / 1000)):
            ui.disc(*spot.centre, MARKER_RADIUS, colour, shadow=3)
            ui.text(str(card.steps), spot, 14, 800, theme.INK, "centre", min_size=13)
            if play:
                ui.control(f"marker:{place}", spot, partial(play, card.steps), focusable=False)


def end_turn_button(ui: Ui, rect: Rect, on_press: Callable[[], object]) -> None:
    label = _("End turn")
    widgets.button(
        ui, "end_turn", rect, label, on_press, "primary", icon="check", default=True, size=18
    )


def manage_button(
    ui: Ui, rect: Rect, view: State, seat: Seat, on_press: Callable[[], object]
) -> None:
    """It says so when there is something to build, which is easy to miss."""
    builds = (cmd.Build(view.content.tiles[tile].id) for tile in tiles_of(view, seat))
    if any(legal.check(view, seat, build) is None for build in builds):
        widgets.button(ui, "manage", rect, _("You can build"), on_press, icon="hammer")
    else:
        widgets.button(ui, "manage", rect, _("My estates"), on_press, icon="building-2")
