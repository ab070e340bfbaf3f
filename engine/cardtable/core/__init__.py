"""What every command is written with: its declaration, its checks and its ways to change a game."""
