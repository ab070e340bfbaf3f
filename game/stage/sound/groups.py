"""The groups of sounds, each with a volume. Importing this does not load numpy."""

MUSIC = "music"
"""The name of a group, and of the one cue in it."""
GROUPS = (MUSIC, "dice", "cards", "board", "turns", "chat", "menus")
