"""Shortcuts to Parlour: in the system's menu, with `parlour://` links, and in Steam's library."""
