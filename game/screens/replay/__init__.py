"""A recording played on its game's own board."""

from game.screens.replay.feed import Replay, open_file, open_replay

__all__ = ["Replay", "open_file", "open_replay"]
