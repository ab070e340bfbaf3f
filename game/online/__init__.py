"""A community server as the window and the terminal both use it. Nothing here draws."""
