"""What may be done with a deck before it is played: checking, choosing from and editing it."""
