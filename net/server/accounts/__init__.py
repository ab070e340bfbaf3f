"""Accounts: an OpenID Connect issuer vouches for a person, and the server links that to a key."""
