"""Fair play: a seed that no device chooses alone, and each guest's audit of a finished match."""
