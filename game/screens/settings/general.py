"""Language, ease of reading, and how this device meets others."""

from functools import partial

from game import i18n
from game.i18n import _, pgettext
from game.screens.settings.page import Page, noted_rows
from game.ui import Rect, Ui, widgets


class GeneralPage(Page):
    first_key = "language"

    def build(self, ui: Ui, rect: Rect) -> None:
        row = noted_rows(ui, rect, count=6)
        system = _("System ({language})", language=i18n.language_name(i18n.system_language()))
        names = {"": system} | {code: i18n.language_name(code) for code in i18n.languages()}
        note = _("For the game and the terminal. Each player at a table reads their own.")
        self.chooser(ui, "language", row(note), _("Language"), names)
        note = _("Bright text on black, with a line round every panel.")
        self.toggle(ui, "high_contrast", row(note), _("High contrast"))
        self._motion(ui, row(self._motion_note()))
        self._networking(ui, row(_("Find tables nearby, and host your own. Bots need no network.")))
        note = _(
            "Hides rude words from you, and refuses them in names at the tables that you host."
        )
        self.toggle(ui, "word_filter", row(note), _("Word filter"))
        self._hints(ui, row(_("A short tip, the first time that each decision comes up.")))

    def _hints(self, ui: Ui, rect: Rect) -> None:
        switch, again = rect.columns(2, gap=8)
        self.toggle(ui, "hints", switch, _("Hints"))
        why_not = None if self.settings.hints_seen else _("You have had no hint yet.")
        reset = partial(self.change, hints=True, hints_seen=())
        label = _("Show them again")
        widgets.button(ui, "hints_seen", again, label, reset, icon="rotate-ccw", disabled=why_not)

    def _motion(self, ui: Ui, rect: Rect) -> None:
        profiles = {
            "system": pgettext("motion", "Like the system"),
            "full": pgettext("motion", "Full"),
            "reduced": pgettext("motion", "Reduced"),
            "instant": pgettext("motion", "Instant"),
        }
        self.chooser(ui, "motion", rect, _("Motion"), profiles)

    def _motion_note(self) -> str:
        if self.settings.performance_mode and self.settings.motion in ("system", "full"):
            return _("Motion is reduced while performance mode is on.")
        return {
            "system": _("Full motion, unless your system asks for less."),
            "full": _("Pawns hop, money travels and dice tumble. Any press skips it."),
            "reduced": _("Moves are brief, and dice show only their result."),
            "instant": _("Nothing moves. Each change is shown at once."),
        }[self.settings.motion]

    def _networking(self, ui: Ui, rect: Rect) -> None:
        visit, on = self.app.visit, self.settings.networking
        entered = visit.mirror.entered if visit else None
        why_not = _("Leave the table first.") if on and entered and entered.invite else None
        widgets.toggle(
            ui,
            "networking",
            rect,
            _("Networking"),
            on,
            lambda on: self.change(networking=on),
            disabled=why_not,
        )
