"""Games on disk: the journals of unfinished ones, and the recordings of finished ones."""
