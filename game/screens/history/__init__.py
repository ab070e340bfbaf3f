"""Finished games."""

from game.screens.history.screen import HistoryScreen

__all__ = ["HistoryScreen"]
