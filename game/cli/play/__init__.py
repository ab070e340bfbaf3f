"""Sitting at a table from a terminal: what `host`, `join` and `resume` share."""
