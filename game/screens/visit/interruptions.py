"""What a player sees while the table is out of reach: a banner, and then who is waited for."""

from functools import partial
from typing import TYPE_CHECKING

from game.i18n import _
from game.screens.table.leaving import ask_to_leave
from game.stage.canvas import LINE_HEIGHT
from game.ui import Action, Confirm, Dialog, Shell, Ui, theme, widgets
from game.words.keeping import interruption_words, is_cut_off
from net.table import news, requests

if TYPE_CHECKING:
    from game.screens.visit.feed import Visit

WIDTH = 600
NOTICE_AFTER_SECONDS = 1.5
"""A pause shorter than this is only a banner, and takes no control from the player."""


class Interruptions:
    """Keeps the banner and the notice true to a visit's mirror, over whichever screen is up."""

    def __init__(self, shell: Shell, visit: "Visit") -> None:
        self._shell, self._visit = shell, visit
        self._since = shell.now
        self._notice: PausedNotice | None = None

    def tick(self) -> None:
        shell, mirror = self._shell, self._visit.mirror
        why = None if mirror.closed or mirror.finished else mirror.interrupted
        if why is None:
            self._since = shell.now
        is_due = isinstance(why, news.Paused) and shell.now >= self._since + NOTICE_AFTER_SECONDS
        if not is_due:
            self.end()
        elif self._notice is None or self._notice not in shell.stack:
            self._notice = PausedNotice(self._visit)
            shell.push(self._notice)
        shows_banner = why and mirror.lobby and not is_due
        shell.overlay.show_banner(interruption_words(why) if why and shows_banner else None)

    def end(self) -> None:
        """Take the notice away, and with it any question that it asked."""
        stack = self._shell.stack
        if self._notice in stack:
            for screen in reversed(stack[stack.index(self._notice) :]):
                if screen.modal:
                    screen.close()
        self._notice = None


class PausedNotice(Dialog):
    dismissable = False

    def __init__(self, visit: "Visit") -> None:
        self._visit = visit

    def build(self, ui: Ui) -> None:
        paused = self._visit.mirror.interrupted
        if not isinstance(paused, news.Paused):
            paused = news.Paused(())
        title, icon, who = _("The table is paused"), "pause", interruption_words(paused)
        more = _(
            "Nothing is lost. Play goes on by itself once enough of you are here. "
            "Anyone who closed Parlour can open it and choose Continue."
        )
        is_served = self._visit.keeper.shelf.label.served
        if is_served:
            who = _("Waiting for the server to come back.")
            more = _("Nothing is lost. The server keeps the game, and play goes on by itself.")
        elif is_cut_off(self._visit.mirror, paused):
            title, icon = _("Nobody at the table answers"), "wifi-off"
            who = _("Check this device’s Wi-Fi or cable.")
            more = _(
                "The others may be playing on. Your seat is kept, and you are back in it as soon "
                "as they can be reached."
            )
        heights = [
            len(ui.wrap(text, WIDTH - 56, size, weight)) * size * LINE_HEIGHT
            for text, size, weight in ((who, 19, 600), (more, 16, 400))
        ]
        body = self.frame(ui, title, WIDTH, 188 + sum(heights), icon=icon)
        row, words = body.cut_bottom(48, gap=24)
        first, second = words.cut_top(heights[0], gap=10)
        ui.paragraph(who, first, 19, 600)
        ui.paragraph(more, second, 16, 400, colour=theme.MUTED)
        alone, leave = row.columns(2, gap=12)
        ask = partial(ask_to_leave, self.shell, self._visit)
        if paused.can_go_alone and not is_served:
            widgets.button(ui, "alone", alone, _("Carry on alone"), self._ask_alone, icon="play")
        widgets.button(ui, "leave", leave, _("Leave the table"), ask, icon="log-out")
        ui.hint(Action.BACK, _("Leave the table"), ask)

    def _ask_alone(self) -> None:
        words = _(
            "The game goes on as a new table, which those who are missing will not find by "
            "themselves. Its shuffles and rolls can no longer be checked."
        )
        go = partial(self._visit.send, requests.GoAlone())
        self.shell.push(Confirm(_("Carry on alone?"), words, _("Carry on"), go, no=_("Wait")))
