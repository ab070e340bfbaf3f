"""The icon beside a player's name, and choosing one."""

from collections.abc import Callable
from functools import partial

from game.i18n import _
from game.screens.friends.befriending import friend_of
from game.ui import Dialog, Rect, Ui, theme
from game.words.seats import AVATARS, avatar_icon, occupant_icon
from game.words.table import occupant_name
from net.table.lobby import Occupant

COLUMNS = 10
GAP = 7
GRID_HEIGHT = 103


def draw_name(ui: Ui, rect: Rect, who: Occupant, size: float = 17) -> None:
    mark, rest = rect.cut_left(size + 1, gap=6)
    ui.icon(occupant_icon(who), *mark.centre, size + 1, theme.TEXT)
    friend = friend_of(ui.shell, who.key)
    room = rest.cut_right(size + 4)[1] if friend else rest
    taken = ui.text(occupant_name(who), room, size, 700, min_size=14)
    if friend:
        ui.icon("heart", taken.right + size / 2 + 5, rect.cy, size - 3, theme.GAIN, stroke=3)


def avatar_grid(
    ui: Ui, rect: Rect, chosen: str, choose: Callable[[str], object], *, is_default: bool = False
) -> None:
    rows = rect.rows(-(-len(AVATARS) // COLUMNS), GAP)
    cells = (cell for row in rows for cell in row.columns(COLUMNS, gap=GAP))
    for (avatar, label), cell in zip(AVATARS.items(), cells, strict=False):
        own = avatar == avatar_icon(chosen)
        ui.control(
            f"avatar:{avatar}",
            cell,
            partial(choose, avatar),
            hint=_(label),
            radius=10,
            default=own and is_default,
        )
        ui.panel(cell, theme.LINE if own else theme.RAISED, 10)
        ui.icon(avatar, *cell.centre, 26, theme.FOCUS if own else theme.TEXT)


class AvatarDialog(Dialog):
    def __init__(self, chosen: str, on_choose: Callable[[str], object]) -> None:
        self._chosen, self._on_choose = chosen, on_choose

    def build(self, ui: Ui) -> None:
        body = self.frame(ui, _("Your avatar"), 600, 104 + GRID_HEIGHT, icon="smile")
        avatar_grid(ui, body, self._chosen, self._choose, is_default=True)

    def _choose(self, avatar: str) -> None:
        self.close()
        self._on_choose(avatar)
