"""The Card Table on screen."""
