"""The menu over a game in play. A table with no network waits while it is open."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from engine.rules import Seat
from game.i18n import _
from game.screens.learning.course import is_guided
from game.screens.learning.rules import show_table_rules
from game.screens.menus import Command
from game.screens.table.invite import InviteDialog
from game.screens.table.keep_mod import ask_to_keep_mod
from game.screens.table.leaving import Live, ask_to_leave, ask_to_quit
from game.screens.table.people import PeopleDialog
from game.table.keeper import Parting
from game.ui import Action, Confirm, Dialog, Ui, theme, widgets

if TYPE_CHECKING:
    from game.screens.table.screen import TableScreen

ROW_HEIGHT = 48
GAP = 8


class PauseMenu(Dialog):
    def __init__(self, board: "TableScreen") -> None:
        self._board = board

    def build(self, ui: Ui) -> None:
        feed, entries = self._board.feed, list(self._entries())
        height = 132 + len(entries) * (ROW_HEIGHT + GAP)
        note, body = self.frame(ui, _("Menu"), 420, height, icon="menu").cut_top(20, gap=16)
        if not feed.mirror.finished:
            is_solo = feed.mirror.entered and not feed.mirror.entered.invite
            words = (
                _("The game is paused.") if is_solo else _("The game goes on while this is open.")
            )
            ui.text(words, note, 15, colour=theme.MUTED)
        for entry, row in zip(entries, body.rows(len(entries), GAP, ROW_HEIGHT), strict=True):
            first = entry is entries[0]
            kind: widgets.ButtonKind = "primary" if first else "quiet"
            draw = partial(widgets.button, ui, entry.key, row, entry.label, entry.run, kind)
            draw(icon=entry.icon, default=first, align="left")
        ui.hint(Action.BACK, _("Resume"), self.close)
        ui.bind(Action.MENU, self.close)

    def _entries(self) -> Iterator[Command]:
        shell, feed, mirror = self.shell, self._board.feed, self._board.mirror
        is_lesson = is_guided(mirror.lobby)
        yield Command("resume", "play", _("Resume"), self.close)
        if mirror.entered and mirror.entered.invite:
            invite = partial(shell.push, InviteDialog(mirror, feed.send))
            yield Command("invite", "qr-code", _("Invite friends"), invite)
        if is_lesson and isinstance(feed, Live):
            skip = partial(feed.leave, Parting.FOR_GOOD)
            yield Command("skip", "skip-forward", _("Skip the guided game"), skip)
        players = partial(shell.push, PeopleDialog(feed, self._board.couch))
        yield Command("players", "users-round", _("Players"), players)
        rules = partial(show_table_rules, shell, mirror.lobby)
        yield Command("rules", "book-open", _("Rules"), rules)
        if mirror.can_keep_mods:
            keep = partial(ask_to_keep_mod, shell, feed.send)
            yield Command("keep-mod", "download", _("Keep this mod"), keep)
        if shell.open_settings:
            yield Command("settings", "settings", _("Settings"), shell.open_settings)
        size = _("Play in a window") if shell.platform.fullscreen else _("Full screen")
        yield Command("full_screen", "maximize", size, shell.platform.toggle_fullscreen)
        if not is_lesson:
            if self._board.resignation() is not None:
                yield Command("resign", "flag", _("Resign"), self._ask_to_resign)
            leave = partial(ask_to_leave, shell, feed)
            yield Command("leave", "log-out", _("Leave the table"), leave)
        yield Command("quit", "power", _("Quit Parlour"), partial(ask_to_quit, shell, feed))

    def _ask_to_resign(self) -> None:
        """On a couch the seat is that of the pad which asks, whichever pad then answers."""
        board = self._board
        if (resignation := board.resignation()) is None:
            return
        seat, command = resignation
        title = _("Resign?")
        if len(board.seats) > 1:
            title = _("Resign for {name}?", name=board.names[seat])
        message = _("You will be out of this game, and can stay to watch the rest.")
        resign = partial(self._resign, command, seat)
        self.shell.push(Confirm(title, message, _("Resign"), resign, no=_("Play on")))

    def _resign(self, command: object, seat: Seat) -> None:
        self.close()
        self._board.send(command, seat)
