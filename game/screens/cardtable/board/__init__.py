"""Where the boards and their cards lie, and how they are drawn."""
