"""The lobby, where a table agrees who plays and by what rules."""

from game.screens.lobby.screen import LobbyScreen

__all__ = ["LobbyScreen"]
