"""The decks themselves, as a grid or a list, under their groups' headings."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from game.decks.listing import Listed, grouped
from game.screens.cardtable.decks import tiles
from game.screens.cardtable.decks.arranging import heading
from game.store.settings import Settings
from game.ui import Rect, Ui, theme, widgets

TILE_WIDTHS = {1: 150, 2: 188, 3: 250, 4: 380}
ROW_HEIGHTS = {1: 40, 2: 48, 3: 56, 4: 72}
HEADING_HEIGHT = 26


class _Row(NamedTuple):
    heading: str
    decks: Sequence[tuple[str, Listed]]
    """With the key of each one's control: a deck is under each of its tags."""
    is_first: bool = True


class Shelf:
    def __init__(self, on_press: Callable[[Listed], object]) -> None:
        self.refs: dict[str, str] = {}
        """By the key of its control."""
        self._on_press = on_press
        self._is_revealing = False

    def reveal(self) -> None:
        """Scroll to the selected deck when next drawn."""
        self._is_revealing = True

    def draw(
        self, ui: Ui, rect: Rect, decks: list[Listed], selected: str, settings: Settings, verb: str
    ) -> None:
        is_grid, size = settings.deck_view == "grid", settings.deck_size
        across = max(1, int(rect.w / (TILE_WIDTHS[size] + 8))) if is_grid else 1
        strip = HEADING_HEIGHT if is_grid and settings.deck_groups != "none" else 0
        gap = 12 if is_grid else 6
        wanted = rect.w / across * 0.55 + tiles.CAPTION_HEIGHT if is_grid else ROW_HEIGHTS[size]
        fits = max(1, round((rect.h + gap) / (wanted + strip + gap) - 0.25))
        rows = self._rows(decks, settings, across)
        holding = (n for n, row in enumerate(rows) for _, it in row.decks if it.ref == selected)
        reveal, self._is_revealing = next(holding, 0) if self._is_revealing else None, False

        def draw_row(row: _Row, place: Rect) -> None:
            words, cells = place.cut_top(strip if row.decks else place.h)
            if row.heading:
                ink = theme.FOCUS if row.is_first else theme.MUTED
                ui.text(row.heading, words.moved(2, -2), 15, 700, ink)
            for (key, it), cell in zip(row.decks, cells.columns(across, gap), strict=False):
                is_selected = it.ref == selected
                ui.control(key, cell, partial(self._on_press, it), hint=verb, default=is_selected)
                if is_grid:
                    tiles.draw_tile(ui, key, cell, it, is_selected)
                else:
                    tiles.draw_row(ui, cell, it, is_selected)

        height = (rect.h + gap) / fits - gap
        widgets.scroll_list(ui, "decks", rect, rows, height, draw_row, gap=gap, reveal=reveal)

    def _rows(self, decks: list[Listed], settings: Settings, across: int) -> list[_Row]:
        by, rows = settings.deck_groups, []
        self.refs = {}
        for value, members in grouped(decks, by).items():
            title, keyed = "" if by == "none" else heading(by, value), []
            for it in members:
                key = f"deck:{it.ref}"
                key += f":{value}" if key in self.refs else ""
                self.refs[key] = it.ref
                keyed.append((key, it))
            if title and settings.deck_view == "list":
                rows.append(_Row(title, ()))
                title = ""
            rows += [
                _Row(title, keyed[at : at + across], is_first=not at)
                for at in range(0, len(keyed), across)
            ]
        return rows
