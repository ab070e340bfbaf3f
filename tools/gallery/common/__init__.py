"""The legs of the screens that every game shares."""
