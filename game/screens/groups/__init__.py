"""Playgroups on screen: the tab, and its dialogs."""
