"""The legs of Estates."""
