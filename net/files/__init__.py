"""Files between the devices at a table, by their SHA-256."""
