"""One stay at a live table: the way in, its news, and what shows while it is out of reach."""
