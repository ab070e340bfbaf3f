"""What the game asks of its players, and what it tells them."""
