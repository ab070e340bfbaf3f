"""A reader for each kind of list: text, CSV and XML. Each writes its cards on a `Sheet`."""
