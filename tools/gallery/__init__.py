"""Drives the real game to each of its screens and saves them as pictures."""
