"""The second line of a seat: what it brings, what is wrong with that, and its team."""

from functools import partial

from engine.rules import KitLabel, Seat
from game.i18n import _, number
from game.screens.lobby.usher import Usher
from game.ui import Notice, Rect, Shell, Ui, theme, widgets
from game.words.table import kit_name, team_name
from net.table import requests
from net.table.lobby import Lobby, Occupant

TEAM_WIDTH = 92


def draw_kit_line(ui: Ui, rect: Rect, usher: Usher, lobby: Lobby, seat: Seat) -> None:
    mirror, who = usher.mirror, lobby.seats[seat]
    if who is None or who.kit is None:
        return
    is_own = seat in mirror.seats
    if (team := usher.team_of(lobby, seat)) is not None:
        place, rect = rect.cut_right(TEAM_WIDTH, gap=6)
        if lobby.settings.teams and (is_own or mirror.is_host):
            join = partial(
                usher.feed.send, requests.SetTeam((team + 1) % lobby.settings.teams, seat)
            )
            hint = _("Change team")
            widgets.button(ui, f"team:{seat}", place, team_name(team), join, hint=hint, size=14)
        else:
            ui.text(team_name(team), place, 14, 650, align="centre", min_size=13)
    if who.kit.problems or who.kit.warnings:
        place, rect = rect.cut_right(rect.h + 4, gap=6)
        show = partial(_show_faults, ui.shell, usher, lobby, seat, who.kit)
        kind: widgets.ButtonKind = "danger" if who.kit.problems else "outline"
        hint = _("What is wrong?")
        widgets.icon_button(ui, f"faults:{seat}", place, "triangle-alert", hint, show, kind)
    may_choose = is_own or (mirror.is_host and who.bot is not None)
    if may_choose:
        choose = partial(usher.choose_kit, lobby, seat)
        ui.control(f"kit:{seat}", rect, choose, hint=_("Change deck"), radius=8)
    _draw_kit(ui, rect, who, who.kit, may_choose)


def _show_faults(shell: Shell, usher: Usher, lobby: Lobby, seat: Seat, label: KitLabel) -> None:
    faults = "\n".join(usher.faults(lobby, seat, label))
    shell.push(Notice(kit_name(label.name, label.part), faults))


def _draw_kit(ui: Ui, rect: Rect, who: Occupant, label: KitLabel, may_choose: bool) -> None:
    ui.panel(rect, theme.BACKGROUND if may_choose else theme.PANEL, 8)
    mark, words = rect.inset(10, 0).cut_left(16, gap=8)
    ui.icon("layers", *mark.centre, 16, theme.FOCUS if may_choose else theme.MUTED)
    if may_choose:
        mark, words = words.cut_right(16, gap=6)
        ui.icon("chevron-down", *mark.centre, 16, theme.FOCUS)
    if who.bringing:
        ui.text(_("On its way…"), words, 14, colour=theme.MUTED)
        return
    size = ui.text(number(label.size), words, 13, 600, theme.MUTED, "right")
    ink = theme.LOSS if label.problems else theme.TEXT
    name = kit_name(label.name, label.part)
    ui.text(name, words.cut_right(size.w + 8)[1], 14, 650, ink, min_size=13)
