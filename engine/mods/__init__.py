"""Mods for any game: a bundle of bytes is parsed, stacked on others, and checked."""
