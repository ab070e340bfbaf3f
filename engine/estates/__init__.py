"""Estates: a property game of sealed bids and takeovers. `game.py` ties its rules together."""
