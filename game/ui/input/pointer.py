"""The free pointers that right sticks move, on a screen that asks for them."""

import math

from game.stage.geometry import Point, Rect
from game.ui import theme
from game.ui.builder import Ui
from game.ui.input.actions import Device

TOP_SPEED = 1100.0  # Logical units a second.


def draw_pointers(ui: Ui, shown: dict[Device, Point]) -> None:
    for device, (x, y) in shown.items():
        ui.disc(x, y, 11, theme.fade(theme.INK, 0.6), border=theme.TEXT, shadow=4)
        ui.disc(x, y, 5, theme.seat_style(device.number).colour)


class Pointers:
    def __init__(self) -> None:
        self.shown: dict[Device, Point] = {}

    def move(
        self, device: Device, lean: tuple[float, float], dt: float, start: Point, room: Rect
    ) -> Point:
        """Speed grows with the square of the lean, so that a light touch is precise."""
        x, y = self.shown.get(device, start)
        reach = TOP_SPEED * math.hypot(*lean) * dt
        x = max(room.x, min(room.right - 1, x + lean[0] * reach))
        y = max(room.y, min(room.bottom - 1, y + lean[1] * reach))
        self.shown[device] = x, y
        return x, y

    def hide(self, device: Device) -> None:
        self.shown.pop(device, None)
