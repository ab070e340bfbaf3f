"""The large card, above every dialog and across the screen from whatever is pointed at."""

from functools import partial
from typing import NamedTuple

from engine.cardtable.model.cards import Card
from engine.cardtable.model.pieces import Piece
from engine.cardtable.model.state import State
from game.i18n import ngettext
from game.screens.cardtable.faces.drawing import RATIO, draw_card
from game.screens.cardtable.faces.status import Fact, breakdown
from game.screens.cardtable.faces.studio import studio
from game.ui import STILL, Motion, Offstage, Rect, Screen, Shell, Ui, theme

MARGIN = 20
GAP = 10
ROW = 22
MAX_ROWS = 11
LEAST_WIDTH = 200
LEAST_HEIGHT = 330
WORDY_LETTERS, WORDY_WIDTH = 450, 400
"""A card with so much rules text is shown this wide, whatever the setting."""
OTHER_FACE = 0.75
"""The size of the face that is down, beside the one that is up."""
DELAY_SECONDS = 0.12
"""A pointer that only crosses a card does not flash it up."""
UNDER_NOTICES = -5
FLOATING_Z = 50

_APPEAR = Motion(0.1, enter=Offstage())


class _Tip(NamedTuple):
    what: Card | Piece
    view: State | None
    level_with: Rect | None = None
    """What it stays between the top and the foot of, if that leaves it legible."""
    left_of: float | None = None


class Shown(NamedTuple):
    """`card` is None for a back, which is shown when there is something to say about it."""

    card: Card | None
    piece: Piece | None
    facts: tuple[Fact, ...]
    room: Rect
    on_right: bool


def previews(
    ui: Ui,
    rect: Rect,
    what: Card | Piece | None,
    view: State | None = None,
    *,
    left_of: float | None = None,
) -> None:
    """Enlarge a card while the pointer or the focus is on a rect. A piece needs its view.

    It shows across the screen, or else just `left_of` an x.
    """
    if what is not None:
        preview_of(ui.shell)
        ui.tip(rect, _Tip(what, view, left_of=left_of))


class Preview:
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self.shown: Shown | None = None
        self._pointed: tuple[Screen, _Tip, Rect] | None = None
        self._looked: tuple[object, ...] = ()
        self._wanted: Shown | None = None
        self._due = 0.0
        shell.on_tick.append(self._tick)
        shell.overlay.layers.append(self._draw)
        shell.on_quit.append(partial(shell.overlay.layers.remove, self._draw))

    def point_at(
        self,
        screen: Screen,
        view: State,
        piece: Piece | None,
        rect: Rect | None,
        level_with: Rect | None = None,
    ) -> None:
        """For a screen that knows what is pointed at. None lets go."""
        self._pointed = (screen, _Tip(piece, view, level_with), rect) if piece and rect else None

    def _tick(self, dt: float) -> None:
        shell, top = self._shell, self._shell.top
        if self._pointed and self._pointed[0] not in shell.stack:
            self._pointed = None
        layout, focus = (top.mount.layout, top.focus_key) if top else (None, None)
        looking = layout, focus, shell.router.resting, self._pointed
        if not self._looked or any(a is not b for a, b in zip(looking, self._looked, strict=True)):
            found = top and self._find(top)
            self._looked, self._wanted = (
                looking,
                self._subject(top, *found) if top and found else None,
            )
        if self._wanted is None:
            self._due = shell.now + DELAY_SECONDS
        if self._wanted != self.shown and (self._wanted is None or shell.now >= self._due):
            self.shown = self._wanted
            shell.overlay.invalidate()

    def _find(self, top: Screen) -> tuple[_Tip, Rect] | None:
        at, focused = self._shell.router.resting, top.mount.focused
        tips = [(z, rect, it) for rect, z, it in top.mount.layout.tips if isinstance(it, _Tip)]
        if at:
            tips = [tip for tip in reversed(tips) if tip[1].contains(*at)]
            tips.sort(key=lambda tip: -tip[0])
        elif focused:
            x, y = focused.rect.centre
            tips = [tip for tip in tips if focused.rect.contains(*tip[1].centre)]
            tips.sort(key=lambda tip: abs(tip[1].cx - x) + abs(tip[1].cy - y))
        if tips and (at or focused):
            return tips[0][2], tips[0][1]
        return self._pointed[1:] if self._pointed and self._pointed[0] is top else None

    def _subject(self, screen: Screen, tip: _Tip, anchor: Rect) -> Shown | None:
        looks, (what, view, band, left_of) = studio(self._shell), tip
        area = self._shell.viewport.bounds.cut_bottom(theme.HINT_BAR_HEIGHT)[1].inset(MARGIN, GAP)
        on_right = anchor.cx <= area.cx
        free = area.right - anchor.right if on_right else anchor.x - area.x
        width = max(LEAST_WIDTH, min(free - GAP, area.w / 2 - GAP) // 40 * 40)
        if left_of is not None:
            area, on_right = area.cut_left(left_of - GAP - area.x)[0], True
        room = (area.cut_right if on_right else area.cut_left)(width)[0]
        if isinstance(what, Card):
            return Shown(what, None, (), _clear_of_buttons(screen, room), on_right)
        has_panel = looks.settings.status_panel and not looks.settings.performance_mode
        facts = tuple(breakdown(view, what)) if view and has_panel else ()
        card = what.card and looks.printing(what.card, what.controller)
        if band and not _is_wordy(card) and band.h - len(facts) * ROW >= LEAST_HEIGHT:
            room = Rect(room.x, band.y, room.w, band.h)
        room = _clear_of_buttons(screen, room)
        is_worth_it = card or (facts and what.zone.kind == "battlefield")
        return Shown(card, what, facts, room, on_right) if is_worth_it else None

    def _draw(self, ui: Ui) -> None:
        if shown := self.shown:
            ui.section("preview", shown, partial(_draw_preview, shown))


def preview_of(shell: Shell) -> Preview:
    return shell.service(Preview)


def _clear_of_buttons(screen: Screen, room: Rect) -> Rect:
    """What floats over a table, and a dialog's default button, stay in sight if the card can."""
    layout = screen.mount.layout
    for control in layout.controls:
        rect = control.rect
        is_wanted = control.default if screen.modal else control.z >= FLOATING_Z
        if not (is_wanted and rect.overlaps(room)):
            continue
        above, below = rect.y - GAP - room.y, room.bottom - rect.bottom - GAP
        is_card = any(rect.overlaps(card) for card, _z, _tip in layout.tips)
        if not is_card and max(above, below) >= LEAST_WIDTH / RATIO:
            room = (room.cut_top(above) if above > below else room.cut_bottom(below))[0]
    return room


def _draw_preview(shown: Shown, ui: Ui) -> None:
    card, piece, facts, room, on_right = shown
    up = piece.face if piece else 0
    faces = [up, up + 1] if card and _has_two_sides(card) else [up]
    panel = min(len(facts), MAX_ROWS) * ROW + 2 * GAP if facts else 0
    shares = (1, OTHER_FACE)[: len(faces)]
    gaps, setting = GAP * (len(faces) - 1), studio(ui.shell).settings.preview_width
    setting = max(setting, WORDY_WIDTH) if _is_wordy(card) else setting
    width = min(setting, (room.w - gaps) / sum(shares), (room.h - panel - GAP) * RATIO)
    height, across = width / RATIO, width * sum(shares) + gaps
    if is_sideways := _is_sideways(card) and height <= room.w:
        across, height = height, width
    whole = (room.cut_right if on_right else room.cut_left)(across)[0]
    whole = whole.centred(across, height + panel + GAP * bool(facts))
    cards, foot = whole.cut_top(height, gap=GAP)
    cells = cards.split_x(*shares, gap=GAP)
    with ui.group(f"preview:{on_right}", room, _APPEAR, z=UNDER_NOTICES):
        for face, share, cell in zip(faces, shares, cells, strict=True):
            upright = cell.centred(width * share, width * share / RATIO)
            with ui.group(f"preview:face:{face}", upright, STILL, angle=90 * is_sideways):
                draw_card(ui, card, upright, face=face, kind=piece.kind if piece else "card")
        if facts:
            draw_facts(ui, facts, foot.cut_left(cells[0].w)[0])


def _is_wordy(card: Card | None) -> bool:
    if card is None:
        return False
    lengths = [len(face.text) for face in card.faces]
    return (max(lengths, default=0) if card.is_double_faced else sum(lengths)) > WORDY_LETTERS


def _has_two_sides(card: Card) -> bool:
    """The one picture of a flip card shows both of its faces."""
    return card.is_double_faced and not (card.layout == "flip" and card.front.picture)


def _is_sideways(card: Card | None) -> bool:
    """Whether its picture is printed to be read on its side."""
    return bool(card and card.front.picture and card.layout in ("planar", "split"))


def draw_facts(ui: Ui, facts: tuple[Fact, ...], rect: Rect) -> None:
    ui.panel(rect, theme.PANEL, border=theme.LINE, border_width=1, shadow=10)
    if (more := len(facts) - MAX_ROWS + 1) > 1:
        facts = (*facts[: MAX_ROWS - 1], Fact(ngettext("{n} more", "{n} more", more)))
    for fact, row in zip(facts, rect.inset(14, GAP).rows(len(facts)), strict=True):
        draw_fact(ui, fact, row)


def draw_fact(ui: Ui, fact: Fact, row: Rect, size: float = 14) -> None:
    mark, row = row.cut_left(16, gap=8)
    if fact.icon:
        ui.icon(fact.icon, *mark.centre, 16, fact.colour)
    elif fact.colour != theme.MUTED:
        ui.disc(*mark.centre, 6, fact.colour, border=theme.MUTED, border_width=1)
    if fact.figure:
        figure, row = row.cut_right(ui.measure(fact.figure, size, 700) + 1, gap=6)
        ui.text(fact.figure, figure, size, 700, theme.GOLD if fact.icon == "swords" else theme.TEXT)
    if fact.temporary:
        clock, row = row.cut_right(14, gap=4)
        ui.icon("clock", *clock.centre, 14, theme.GOLD)
    ui.text(fact.words, row, size, 500, min_size=theme.MIN_TEXT_SIZE)
