"""What players do to cards, libraries and the table."""
