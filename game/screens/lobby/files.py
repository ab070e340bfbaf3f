"""The lobby's corner for files: how many have come, and then the way to keep the mod."""

from functools import partial

from game.i18n import _
from game.screens.table.keep_mod import ask_to_keep_mod
from game.screens.table.screen import Feed
from game.ui import Rect, Ui, theme, widgets
from game.words.files import fetching_words

WIDTH = 248


def draw_files(ui: Ui, rect: Rect, feed: Feed) -> Rect:
    """Take room from the left of `rect` if there is anything to show, and return the rest."""
    fetching, can_keep = feed.mirror.fetching, feed.mirror.can_keep_mods
    if not (fetching.total or can_keep):
        return rect
    corner, rest = rect.cut_left(WIDTH, gap=16)
    if fetching.total:
        words, bar = corner.inset(0, 4).cut_top(24, gap=6)
        ui.text(fetching_words(fetching), words, 15, 600, theme.MUTED, min_size=13)
        widgets.progress(ui, bar.cut_top(8)[0], fetching.done / fetching.total)
    else:
        ask = partial(ask_to_keep_mod, ui.shell, feed.send)
        widgets.button(ui, "keep-mod", corner, _("Keep this mod"), ask, "outline", icon="download")
    return rest
