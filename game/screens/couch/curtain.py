"""The hand-over curtain, which covers the screen until the next player has it to themselves."""

from collections.abc import Callable

from engine.rules import Seat
from game.i18n import _
from game.screens.couch.claims import Couch
from game.ui import Action, Dialog, Press, Ui, theme, widgets

DRAWN_SECONDS = 0.4
"""The last player's double press must not lift it."""


class Curtain(Dialog):
    """It closes before it calls `on_lift`. `why` says what the player is about to do."""

    dismissable = False

    def __init__(
        self,
        couch: Couch,
        seat: Seat,
        colour: int,
        why: str,
        on_lift: Callable[[], object],
        on_pause: Callable[[], object],
    ) -> None:
        self.seat = seat
        self._couch, self._colour, self._why = couch, colour, why
        self._on_lift, self._on_pause = on_lift, on_pause
        self._name = couch.names[seat]
        self._since = 0.0

    def opened(self) -> None:
        self._since = self.shell.now
        self._couch.await_pad(self.seat)

    def on_action(self, press: Press) -> bool:
        if press.action is not Action.CONFIRM or self._couch.may_act(press.device, self.seat):
            return False
        self._couch.await_pad(self.seat)
        self.shell.toast(_("{name} has the controls.", name=self._name))
        return True

    def build(self, ui: Ui) -> None:
        ui.backdrop()
        token, rest = ui.area.centred(880, 380).cut_top(112, gap=20)
        widgets.seat_token(ui, self._colour, *token.centre, 52)
        title, rest = rest.cut_top(56, gap=8)
        ui.text(_("Over to {name}", name=self._name), title, 44, 800, align="centre", min_size=20)
        why, rest = rest.cut_top(28, gap=4)
        ui.text(self._why, why, 20, 600, align="centre", min_size=14)
        away, rest = rest.cut_top(24, gap=28)
        ui.text(_("Everyone else, look away."), away, 17, 500, theme.MUTED, "centre")
        row, clock = rest.cut_top(56, gap=16)
        place, label = row.centred(320, row.h), _("I am ready")
        widgets.button(ui, "lift", place, label, self._lift, "primary", icon="eye", default=True)

        def urge(ui: Ui, words: str | None) -> None:
            ui.text(words or "", clock, 16, 650, theme.FOCUS, "centre")

        ui.live("curtain:urgency", self.shell.visible()[0].urgency, urge)
        ui.hint(Action.MENU, _("Pause"), self._on_pause)

    def _lift(self) -> None:
        if self.shell.now - self._since >= DRAWN_SECONDS:
            self.close()
            self._on_lift()
