"""Games for programs: what the command line and the Python API share."""
