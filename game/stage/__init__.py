"""The window and what is drawn in it: art, text, sprites and motion. It knows no widget or game."""

import os

# Read when Arcade is imported, which would otherwise look for a sound device of its own.
os.environ.setdefault("ARCADE_SOUND_BACKENDS", "silent")
# Otherwise pyglet asks OpenGL for errors after every call.
os.environ.setdefault("PYGLET_DEBUG_GL", "0")
