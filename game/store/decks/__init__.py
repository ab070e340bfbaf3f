"""The deck library: a player's own decks and pictures, beside the decks of installed mods."""
