"""Keeps the catalogues in assets/locale in step with the source; see docs/translating.md."""
