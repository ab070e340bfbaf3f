"""The one table of actions, and the menus, keys, pad buttons, palette and help that it feeds."""
