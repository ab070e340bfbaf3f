"""Ranked play: the queue, its tables, the ratings and the ladder."""
