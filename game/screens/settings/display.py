"""The window: where it is, how large things are in it, and how much work it does."""

from game.i18n import _
from game.screens.settings.page import Page, noted_rows
from game.stage.geometry import Viewport
from game.store.settings import INTERFACE_SCALES
from game.ui import Rect, Ui, widgets


class DisplayPage(Page):
    def build(self, ui: Ui, rect: Rect) -> None:
        row, window = noted_rows(ui, rect, count=5), self.shell.platform
        widgets.chooser(
            ui,
            "display",
            row(_("F11 or Alt+Enter switches at any time.")),
            _("Display"),
            [_("Window"), _("Full screen")],
            int(window.fullscreen),
            lambda _index: window.toggle_fullscreen(),
        )
        self._monitor(ui, row(_("Parlour opens on the monitor where you left it.")))
        scales = scales_that_fit(ui.viewport)
        scale = min(scales, key=lambda each: abs(each - self.settings.interface_scale))
        widgets.stepper(
            ui,
            "interface_scale",
            row(_scale_note(scales, scale)),
            scale,
            self._rescale,
            low=scales[0],
            high=scales[-1],
            step=INTERFACE_SCALES.step,
            label=_("Interface scale"),
            show=lambda share: _("{share}%", share=share),
            size=16,
            disabled=None if len(scales) > 1 else _("This needs a larger window."),
        )
        note = _("For a slow computer: no shadows, and reduced motion.")
        self.toggle(ui, "performance_mode", row(note), _("Performance mode"))
        note = _("Shows how many frames a second are drawn while things move.")
        self.toggle(ui, "frame_counter", row(note), _("Frame counter"))

    def _monitor(self, ui: Ui, rect: Rect) -> None:
        window = self.shell.platform
        names = [
            _("{number}: {width}×{height}", number=number, width=width, height=height)
            for number, (width, height) in enumerate(window.monitors(), 1)
        ]
        why_not = None if len(names) > 1 else _("Only one monitor is connected.")
        widgets.chooser(
            ui, "monitor", rect, _("Monitor"), names, window.monitor, self._move, disabled=why_not
        )

    def _move(self, monitor: int) -> None:
        self.shell.platform.move_to(monitor)
        self.change(monitor=monitor)

    def _rescale(self, wanted: int) -> None:
        self.change(interface_scale=min(INTERFACE_SCALES, key=lambda each: abs(each - wanted)))


def scales_that_fit(viewport: Viewport) -> list[int]:
    """The interface scales, in percent, that this window can show exactly."""
    width, height, _scale = viewport
    usual = Viewport.fit(width, height).scale
    return [
        scale
        for scale in INTERFACE_SCALES
        if abs(Viewport.fit(width, height, scale / 100).scale - usual * scale / 100) < 1e-6
    ]


def _scale_note(scales: list[int], scale: int) -> str:
    if len(scales) == 1:
        return _("In a window of this size, larger would not fit and smaller could not be read.")
    if scale == scales[-1]:
        return _("This is the largest at which the whole table fits in the window.")
    if scale == scales[0]:
        return _("This is the smallest at which text is easy to read.")
    return _("Makes text and controls larger or smaller.")
