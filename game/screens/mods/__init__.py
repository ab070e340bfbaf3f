"""The author's kit on screen, for any game: the list of mods, installing, and the live preview."""
