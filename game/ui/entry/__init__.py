"""Entering text, with a real keyboard or the one on screen."""
