"""This package's share of the catalogue, in the order in which its areas settle."""

from engine.cardtable.flow import dealing, mulligan, teams, turns, upkeep, variants

AREAS = tuple(it.AREA for it in (teams, dealing, mulligan, turns, upkeep, variants))
