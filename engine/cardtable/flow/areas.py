"""This package's share of the catalogue, in the order in which its areas settle."""

from engine.cardtable.flow import (
    absence,
    choices,
    commander,
    dealing,
    endings,
    hand,
    knockouts,
    life,
    mulligan,
    prompts,
    talk,
    teams,
    trackers,
    turns,
    upkeep,
    variants,
)

_COURSE = (teams, dealing, mulligan, turns, upkeep, variants)
_PLAYERS = (life, commander, trackers, choices, hand, talk)
_LEAVING = (prompts, knockouts, endings, absence)
AREAS = tuple(module.AREA for module in (*_COURSE, *_PLAYERS, *_LEAVING))
