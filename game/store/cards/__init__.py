"""Card data from Scryfall: looked up, cached, and kept whole for parties without internet."""
