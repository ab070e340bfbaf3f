"""Playgroups: their members, their invitations and their tables."""
