"""A table: one host that checks and orders everything, and guests that each see their share."""
