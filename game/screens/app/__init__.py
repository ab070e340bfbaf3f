"""What the screens share and reach each other through: the `App`, and its parts."""

from game.screens.app.application import App

__all__ = ["App"]
