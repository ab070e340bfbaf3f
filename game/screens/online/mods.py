"""Picking among a server's mods, for a new table or in its lobby."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from engine.games import MOD_FORMATS
from game.i18n import _
from game.ui import Rect, Shell, Ui, theme, widgets
from net.link import Key
from net.server.tables.messages import GameRow, ModRow
from net.table.lobby import tidy

NOTE_HEIGHT = 40


class HostedGames(dict[Key, dict[str, GameRow]]):
    """What each server hosts, by its key and then by game. It is a service of the shell."""

    def __init__(self, _shell: Shell) -> None:
        super().__init__()


def without_base(row: GameRow) -> GameRow:
    """A game's base is under every stack, so it is nothing to pick."""
    return replace(row, mods=tuple(m for m in row.mods if m.id != MOD_FORMATS[row.game].base))


def draw_mod_picks(
    ui: Ui,
    rect: Rect,
    offered: Sequence[ModRow],
    chosen: tuple[str, ...],
    on_change: Callable[[tuple[str, ...]], object],
) -> None:
    """A switch for each mod, over a line about the one in focus."""

    def flip(mod: ModRow, on: bool) -> None:
        others = tuple(each for each in chosen if each != mod.id)
        on_change((*others, mod.id) if on else others)

    def draw(mod: ModRow, row: Rect) -> None:
        name = _(mod.name) if mod.name else mod.id
        widgets.toggle(ui, f"mod:{mod.id}", row, name, mod.id in chosen, partial(flip, mod))

    note, body = rect.cut_bottom(NOTE_HEIGHT, gap=8)
    widgets.scroll_list(ui, "mods", body, offered, 48, draw)
    about = next((mod.description for mod in offered if ui.focused(f"mod:{mod.id}")), "")
    words = tidy(_(about)) if about else _("Where two mods differ, the later wins.")
    ui.paragraph(words, note.inset(4, 0), 14, colour=theme.MUTED, line_height=1.3)
