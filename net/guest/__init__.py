"""What every device at a table runs, the host's too: requests go out, and news comes in."""
