"""The deck library: picking, importing and editing decks and their game lists."""
