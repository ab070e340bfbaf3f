"""The dialogs about cards: counters, looking, searching, zones, digging and tokens."""
