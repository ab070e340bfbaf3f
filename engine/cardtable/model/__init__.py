"""The values that a game is made of: cards, pieces, the state and its events."""
