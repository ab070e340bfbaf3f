"""Whole tables through bad evenings, each from one seed. `python -m tools.soak` runs them."""
