"""What runs a table, on a player's device or on a server: it checks, orders and records."""
