"""Cards in hand: pointing, selecting, carrying and aiming, and what is laid on the table."""
