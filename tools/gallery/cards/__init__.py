"""The Card Table's legs, and a staged table for them."""
