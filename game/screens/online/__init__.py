"""A community server in the window: one slice for each of its services."""
