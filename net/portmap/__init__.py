"""Asking the home's router to pass a table's port on, by NAT-PMP or UPnP."""
