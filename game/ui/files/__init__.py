"""Files that a player brings: dropped on the window, or picked in it."""
