"""Deck files: reading the lists that other programs write, and writing our own."""
