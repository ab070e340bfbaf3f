"""What the game asks of its players, and the dialogs about players, chance and endings."""
