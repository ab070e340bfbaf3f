"""A server as a process: its settings, its folder and its threads."""
