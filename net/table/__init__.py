"""What host, guest and application share: the lobby, requests, news, records and bots."""
