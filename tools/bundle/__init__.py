"""A Linux folder that runs Parlour where no Python is installed, such as on a Steam Deck.

Nothing is frozen: the folder holds a copy of this Python and an ordinary install, so lazy imports,
worker processes and shortcuts work there as they do anywhere. Standard library only.
"""
