"""What the rails ask of a game besides its commands: applying, hiding, undoing and describing."""
