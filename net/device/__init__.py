"""A device at a table: its guest, and whichever other role the moment needs."""
