"""The flag that a player may choose to show beside their name."""

from collections.abc import Callable
from functools import cache, partial

from babel import Locale, UnknownLocaleError

from engine.folding import folded
from game.i18n import _, language
from game.stage.fonts import can_draw
from game.ui import Dialog, Rect, Ui, theme, widgets

COLUMNS = 3
FLAG_WIDTH = 30
_NOT_PLACES = ("EZ", "QO", "XA", "XB", "ZZ")
_TO_EMOJI = ord("\N{REGIONAL INDICATOR SYMBOL LETTER A}") - ord("A")


def draw_flag(ui: Ui, rect: Rect, flag: str) -> None:
    """The picture if a font has it, and otherwise its two letters."""
    picture = "".join(chr(ord(letter) + _TO_EMOJI) for letter in flag)
    if flag in places(language()) and all(map(can_draw, picture)):
        ui.text(picture, rect, 18, align="centre")
    elif flag:
        ui.panel(chip := rect.centred(FLAG_WIDTH, 20), theme.LINE, 5)
        ui.text(flag, chip, 13, 700, align="centre")


@cache
def places(tongue: str) -> dict[str, str]:
    """The name of each flag, in order."""
    try:
        locale = Locale.parse(tongue)
    except (ValueError, UnknownLocaleError):
        locale = Locale("en")
    names = {str(code): str(name) for code, name in locale.territories.items()}
    codes = (code for code in names if code.isalpha() and code not in _NOT_PLACES)
    return {code: names[code] for code in sorted(codes, key=lambda code: folded(names[code]))}


class FlagDialog(Dialog):
    def __init__(self, chosen: str, on_choose: Callable[[str], object]) -> None:
        self._chosen, self._on_choose = chosen, on_choose
        self._sought = ""

    def build(self, ui: Ui) -> None:
        body = self.frame(ui, _("Your flag"), 1160, 600, icon="flag")
        top, body = body.cut_top(48, gap=16)
        none, field = top.cut_right(220, gap=12)
        seek = partial(setattr, self, "_sought")
        widgets.text_field(ui, "seek", field, self._sought, seek, label=_("Search"), default=True)
        widgets.button(ui, "flag:", none, _("No flag"), partial(self._choose, ""), icon="flag-off")
        sought = folded(self._sought.strip())
        found = [
            (code, name)
            for code, name in places(language()).items()
            if sought in folded(name) or sought == code.lower()
        ]
        rows = [found[at : at + COLUMNS] for at in range(0, len(found), COLUMNS)]
        if not rows:
            ui.text(_("No flag has that name."), body.cut_top(44)[0], 16, colour=theme.MUTED)
        widgets.scroll_list(ui, "flags", body, rows, 46, partial(self._row, ui))

    def _row(self, ui: Ui, row: list[tuple[str, str]], rect: Rect) -> None:
        for (code, name), cell in zip(row, rect.columns(COLUMNS, gap=8), strict=False):
            ui.control(f"flag:{code}", cell, partial(self._choose, code), hint=name, radius=10)
            ui.panel(cell, theme.LINE if code == self._chosen else theme.RAISED, 10)
            mark, words = cell.inset(10, 0).cut_left(FLAG_WIDTH, gap=8)
            draw_flag(ui, mark, code)
            ui.text(name, words, 15, 600, min_size=13)

    def _choose(self, flag: str) -> None:
        self.close()
        self._on_choose(flag)
