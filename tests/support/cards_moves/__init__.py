"""A random generator for each of the Card Table's commands. Every module here declares some."""

from importlib import import_module
from pkgutil import iter_modules

from tests.support.cards_moves.registry import GENERATORS

for module in iter_modules(__path__):
    import_module(f"{__name__}.{module.name}")

__all__ = ["GENERATORS"]
