"""The services that only an operator notices: bans, caps, health and the log."""
