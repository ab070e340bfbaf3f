"""Keys, mouse and pads as named actions, and the way from a press to its control."""
