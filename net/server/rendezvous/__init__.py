"""Players' own tables, reached from the internet: introductions, and a relay."""
