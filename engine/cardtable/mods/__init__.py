"""How the files of a mod become the `Content` of a table."""
