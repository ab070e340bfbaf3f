"""A player's decks: read from other programs' lists, filled with cards, and kept in a library."""
