"""Getting into a game at the Card Table, and out of it."""
