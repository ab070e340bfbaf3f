"""The course of a game: the deal, turns, totals, variants and endings."""
