"""The first screen, and the dialogs that belong to it."""
