"""Estates in the window: the board, and the decisions made on it."""
