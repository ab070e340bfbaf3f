"""What players thought of their games, and who may read it."""
