"""The legs about playing over the internet, and a server and an issuer for them."""
