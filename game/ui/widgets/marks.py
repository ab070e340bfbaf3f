"""Small things that show a value and take no input."""

from game.stage.colour import Colour
from game.stage.geometry import Rect
from game.ui import theme
from game.ui.builder import Ui


def progress(
    ui: Ui,
    rect: Rect,
    fraction: float,
    colour: Colour = theme.FOCUS,
    *,
    track: Colour | None = theme.BACKGROUND,
    from_right: bool = False,
) -> None:
    """A rounded bar, filled to a fraction from 0 to 1."""
    if track:
        ui.panel(rect, track, rect.h / 2)
    if fraction > 0:
        width = max(rect.h, rect.w * min(1.0, fraction))
        ui.panel((rect.cut_right if from_right else rect.cut_left)(width)[0], colour, rect.h / 2)


def seat_token(
    ui: Ui, seat: int | None, x: float, y: float, radius: float = 16, *, rim: bool = True
) -> None:
    """A seat's colour and symbol on a disc, or an empty place for None."""
    if seat is None:
        ui.disc(x, y, radius - 1, None, border=theme.LINE)
        return
    colour, icon = theme.seat_style(seat)
    if rim:
        width = max(1.5, radius / 8)
        ui.disc(x, y, radius, colour, border=theme.TEXT, border_width=width, shadow=3)
    else:
        ui.disc(x, y, radius, colour)
    ui.icon(icon, x, y, radius * (1.1 if rim else 1.25), theme.INK, stroke=2.3)
