"""One module for each subcommand, under its name, and `window` for none."""
