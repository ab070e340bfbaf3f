"""The player's side of accounts: signing in at an issuer, and staying signed in."""
