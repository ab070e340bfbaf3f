"""The controls that make a `Filter`, for searches and digs."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from engine.cardtable.model.filters import Filter
from game.i18n import N_, _
from game.screens.cardtable import faces
from game.ui import Rect, Ui, theme, widgets

TYPES = {
    "": N_("Any type"),
    "creature": N_("Creatures"),
    "land": N_("Lands"),
    "instant": N_("Instants"),
    "sorcery": N_("Sorceries"),
    "artifact": N_("Artifacts"),
    "enchantment": N_("Enchantments"),
    "planeswalker": N_("Planeswalkers"),
    "battle": N_("Battles"),
}
SUPERTYPES = {
    "": N_("Any supertype"),
    "legendary": N_("Legendary"),
    "basic": N_("Basic"),
    "snow": N_("Snow"),
}
COLOURS = {
    "W": N_("White"),
    "U": N_("Blue"),
    "B": N_("Black"),
    "R": N_("Red"),
    "G": N_("Green"),
    "C": N_("Colourless"),
}
SYMBOL = 24


def word_chooser(
    ui: Ui, rect: Rect, field: str, wanted: Filter, on_change: Callable[[Filter], object]
) -> None:
    """Chooses the `types` or the `supertypes`."""
    table = TYPES if field == "types" else SUPERTYPES
    words = list(table)

    def choose(index: int) -> None:
        on_change(replace(wanted, **{field: (words[index],) if index else ()}))

    index = words.index(next(iter(getattr(wanted, field)), ""))
    widgets.chooser(ui, field, rect, "", [_(it) for it in table.values()], index, choose)


def colour_switches(
    ui: Ui, rect: Rect, lit: str, on_change: Callable[[str], object], among: str = "WUBRGC"
) -> None:
    for letter, cell in zip(among, rect.columns(len(among), gap=4), strict=True):
        after = "".join(it for it in among if (it in lit) != (it == letter))
        ui.control(f"colour:{letter}", cell, partial(on_change, after), hint=_(COLOURS[letter]))
        if letter in lit:
            ui.panel(cell, theme.LINE, 10, border=theme.GAIN, border_width=3)
        else:
            ui.panel(cell, theme.RAISED, 10)
        faces.draw_cost(ui, f"{{{letter}}}", cell.centred(SYMBOL, SYMBOL), SYMBOL)
