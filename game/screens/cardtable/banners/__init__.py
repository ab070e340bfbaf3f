"""What the table tells players without stopping them, and the chores that it offers."""
