"""How a stranger learns to play: the welcome, the guided game, hints and the rules page."""
