"""The menu over a game in play, and the questions that come before leaving one."""

from functools import partial
from typing import TYPE_CHECKING

from game.i18n import _
from game.ui import Action, Confirm, Dialog, Shell, Ui, theme, widgets
from game.ui.focus import Handler
from net.table.mirror import Mirror

if TYPE_CHECKING:
    from game.screens.table import Feed, TableScreen

ROW_HEIGHT = 52
GAP = 8


class PauseMenu(Dialog):
    def __init__(self, board: "TableScreen") -> None:
        self._board = board

    def build(self, ui: Ui) -> None:
        feed, platform = self._board.feed, self.shell.platform
        screen_label = _("Play in a window") if platform.fullscreen else _("Full screen")
        entries: list[tuple[str, str, str, Handler]] = [
            ("resume", "play", _("Resume"), self.close),
            ("full_screen", "maximize", screen_label, platform.toggle_fullscreen),
            ("resign", "flag", _("Resign"), self._ask_to_resign),
            ("leave", "log-out", _("Leave the table"), partial(ask_to_leave, self.shell, feed)),
            ("quit", "power", _("Quit Parlour"), partial(ask_to_quit, self.shell, feed.mirror)),
        ]
        if self._board.resignation() is None:
            entries = [entry for entry in entries if entry[0] != "resign"]
        height = 132 + len(entries) * (ROW_HEIGHT + GAP)
        note, body = self.frame(ui, _("Menu"), 420, height, icon="menu").cut_top(20, gap=16)
        if not feed.mirror.finished:
            ui.text(_("The game goes on while this is open."), note, 15, colour=theme.MUTED)
        for (key, icon, label, handler), row in zip(
            entries, body.rows(len(entries), GAP, ROW_HEIGHT), strict=True
        ):
            first = key == "resume"
            kind: widgets.ButtonKind = "primary" if first else "quiet"
            widgets.button(
                ui, key, row, label, handler, kind, icon=icon, default=first, align="left"
            )
        ui.hint(Action.BACK, _("Resume"), self.close)
        ui.bind(Action.MENU, self.close)

    def _ask_to_resign(self) -> None:
        message = _("You will be out of this game, and can stay to watch the rest.")
        self.shell.push(Confirm(_("Resign?"), message, _("Resign"), self._resign, no=_("Play on")))

    def _resign(self) -> None:
        self.close()
        if resignation := self._board.resignation():
            seat, command = resignation
            self._board.send(command, seat)


def ask_to_leave(shell: Shell, feed: "Feed") -> None:
    cost = _cost_of_leaving(feed.mirror)
    shell.push(Confirm(_("Leave the table?"), cost, _("Leave"), feed.leave, no=_("Stay")))


def ask_to_quit(shell: Shell, mirror: Mirror | None = None) -> None:
    cost = _cost_of_leaving(mirror) if mirror else _("The window will close.")
    shell.push(Confirm(_("Quit Parlour?"), cost, _("Quit"), shell.quit, no=_("Stay")))


def _cost_of_leaving(mirror: Mirror) -> str:
    lobby = mirror.lobby
    people = (*lobby.players, *lobby.gallery) if lobby else ()
    playing = lobby is not None and lobby.stage == "playing"
    if not mirror.is_host:
        if playing and mirror.seats:
            return _("The game will go on without you.")
        return _("You can join again while the table is open.")
    if len({who.key for who in people if who.key}) > 1:
        return _("You are the host, so the table will close for everyone.")
    return _("This game will be lost.") if playing else _("The table will close.")
