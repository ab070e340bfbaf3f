"""Tables that the server hosts itself."""
