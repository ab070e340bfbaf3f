"""The Card Table's page of Settings."""
