"""The Settings screen. Each of its pages is a module here, and a row of `pages.PAGES`."""
