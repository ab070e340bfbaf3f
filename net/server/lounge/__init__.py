"""Who is online, and a chat for each game."""
