"""How a table outlives its host: Raft, with a log that its followers store but cannot read."""
