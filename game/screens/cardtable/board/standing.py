"""What is shown of a player beside their cards: life, presence, trackers and titles."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from engine.cardtable.flow.trackers import STANDARD_TRACKERS
from engine.cardtable.model.state import Badge, State
from engine.rules import Seat
from game.i18n import N_, _, number
from game.screens.cardtable import faces
from game.ui import Colour, Rect, Ui, theme, widgets
from game.words.cards import terms
from game.words.reach import path_words
from net.table.news import Path

if TYPE_CHECKING:
    from game.screens.cardtable.screen import CardTableScreen

CHIP_HEIGHT, CHIP_GAP, CHIP_Z = 22, 4, 5
POISON = "#A9D65C"
TEAM_COLOURS = ("#F4F1E8", "#F2C14E", "#56B4E9", "#F0705F", "#58C98B")
BADGE_ICONS: dict[Badge, str] = {
    "no_response": "circle-check",
    "wait": "hand",
    "thinking": "brain",
    "away": "coffee",
}
TRACKER_ICONS = dict(
    zip(
        STANDARD_TRACKERS,
        ("zap", "award", "cloud-lightning", "radiation", "droplet", "gauge"),
        strict=True,
    )
)
TITLES = {
    "monarch": ("crown", N_("Monarch")),
    "initiative": ("castle", N_("Initiative")),
    "blessing": ("landmark", N_("City’s blessing")),
}


class Chip(NamedTuple):
    icon: str
    value: str = ""
    words: str = ""
    """Shown where there is room."""
    ink: Colour = theme.TEXT


class Standing(NamedTuple):
    seat: Seat
    name: str
    colour: int
    life: int | None
    """None for a phantom whose life the player has hidden."""
    pending: int
    team: int | None
    is_active: bool
    is_away: bool
    is_out: bool
    phantom: int
    """Its number from 1, or 0 for a player."""
    chips: tuple[Chip, ...]


def standings(table: CardTableScreen, pending: dict[Seat, int]) -> list[Standing]:
    view, lobby, settings = table.view, table.mirror.lobby, faces.settings_of(table.shell)
    away = {seat for seat, who in enumerate(lobby.seats if lobby else ()) if who and who.away}
    away |= {seat for seat, it in enumerate(view.attendance) if it.absence}
    return [
        Standing(
            seat,
            name,
            colour,
            player.life if settings.phantom_life or not player.phantom else None,
            pending.get(seat, 0),
            player.team,
            seat == view.turn.active and view.phase != "over",
            seat in away,
            player.out is not None,
            seat - view.seats + 1 if player.phantom else 0,
            (
                *_chips(view, seat, is_away=seat in away, shows_poison=settings.trackers),
                *_path_chips(table.mirror.latency.path(seat)),
            ),
        )
        for seat, (player, name, colour) in enumerate(
            zip(view.players, table.names, table.colours, strict=False)
        )
    ]


def _chips(view: State, seat: Seat, *, is_away: bool, shows_poison: bool) -> Iterator[Chip]:
    """The most pressing first, as a small board drops the last."""
    player, table = view.players[seat], view.table
    if player.out:
        yield Chip("skull", "", _("Knocked out"), theme.LOSS)
        return
    if is_away:
        yield Chip("wifi-off", "", _("Disconnected"), theme.LOSS)
    if badge := seat < view.seats and view.attendance[seat].badge:
        yield Chip(BADGE_ICONS[badge], "", _(terms.BADGES[badge]), theme.GOLD)
    if seat < view.seats and view.phase == "mulligan" and not player.kept:
        yield Chip("hourglass", "", _("Choosing a hand"), theme.GOLD)
    if player.look:
        yield Chip("scan-eye", "", _("Looking at a library"), theme.GOLD)
    if player.poison or shows_poison:
        yield Chip("biohazard", number(player.poison), "", POISON)
    if worst := max((it.amount for it in player.damage), default=0):
        yield Chip("swords", number(worst), "", theme.LOSS)
    if table.archenemy == seat:
        yield Chip("drama", "", _("Archenemy"), theme.LOSS)
    held = {"monarch": table.monarch == seat, "initiative": table.initiative == seat}
    for title, (icon, words) in TITLES.items():
        if held.get(title, player.blessing):
            yield Chip(icon, "", _(words), theme.GOLD)
    for tracker in player.trackers:
        own_name = "" if tracker.name in TRACKER_ICONS else tracker.name
        yield Chip(TRACKER_ICONS.get(tracker.name, "hash"), number(tracker.value), own_name)
    if turns := view.turn.extra.count(seat):
        yield Chip("rotate-cw", f"+{turns}")
    if player.choice is not None:
        yield Chip("lock", "", _("Has chosen"))


def _path_chips(path: Path | None) -> Iterator[Chip]:
    if path:
        yield Chip("server" if path == "relayed" else "wifi", path_words(path), "", theme.MUTED)


def draw_chips(
    ui: Ui, key: str, room: Rect, chips: tuple[Chip, ...], *, from_right: bool = False
) -> None:
    """In rows from the top. Words go first when room is short, and then the last chips."""

    def width(chip: Chip) -> float:
        label = f"{chip.words} {chip.value}".strip()
        return 26 + (ui.measure(label, 13, 700) + 7 if label else 0)

    def placed(chips: tuple[Chip, ...]) -> list[Rect]:
        rects, x, y = [], 0.0, room.y
        for w in map(width, chips):
            if x + w > room.w:
                x, y = 0, y + CHIP_HEIGHT + CHIP_GAP
            if w > room.w or y + CHIP_HEIGHT > room.bottom + 0.5:
                break
            rects.append(Rect(room.right - x - w if from_right else room.x + x, y, w, CHIP_HEIGHT))
            x += w + CHIP_GAP
        return rects

    if len(placed(chips)) < len(chips):
        chips = tuple(chip._replace(words="") for chip in chips)
    with ui.group(key, room, z=CHIP_Z):
        for chip, rect in zip(chips, placed(chips), strict=False):
            ui.panel(rect, theme.fade(theme.BACKGROUND, 0.88), CHIP_HEIGHT / 2)
            ui.icon(chip.icon, rect.x + 13, rect.cy, 14, chip.ink, stroke=2.3)
            ui.text(f"{chip.words} {chip.value}".strip(), rect.cut_left(24)[1], 13, 700, chip.ink)


def draw_token(ui: Ui, who: Standing, x: float, y: float, radius: float) -> None:
    """A team is a ring and a letter. Whoever is out or away has that in place of their symbol."""
    if who.team is not None:
        ui.disc(x, y, radius + 3, TEAM_COLOURS[who.team % len(TEAM_COLOURS)])
    icon = "skull" if who.is_out else "wifi-off" if who.is_away else "ghost" if who.phantom else ""
    if icon:
        is_gone = who.is_out or who.is_away
        ui.disc(x, y, radius, theme.MUTED if is_gone else theme.seat_style(who.colour).colour)
        ui.icon(icon, x, y, radius * 1.25, theme.INK, stroke=2.3)
    else:
        widgets.seat_token(ui, who.colour, x, y, radius, rim=who.team is None)


def draw_name(ui: Ui, who: Standing, rect: Rect, size: float) -> Rect:
    name = who.name if who.team is None else f"{chr(ord('A') + who.team)} · {who.name}"
    if ui.measure(name, 13, 700) > rect.w:
        name = number(who.phantom) if who.phantom else who.name
    ink = theme.MUTED if who.is_out or who.is_away else theme.TEXT
    return ui.text(name if rect.w >= 40 else "", rect, size, 700, ink, min_size=13)


def life_ink(who: Standing) -> Colour:
    if who.pending:
        return theme.GAIN if who.pending > 0 else theme.LOSS
    return theme.MUTED if who.is_out else theme.LOSS if (who.life or 0) <= 0 else theme.TEXT
