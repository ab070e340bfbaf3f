"""The actions' areas, for the catalogue."""

from engine.cardtable.actions import (
    attachments,
    control,
    counters,
    dice,
    dig,
    library,
    looking,
    marks,
    piles,
    showing,
    stack,
    stats,
    status,
    tidying,
    tokens,
)

AREAS = tuple(
    module.AREA
    for module in (
        *(status, counters, stats, piles, attachments, control, showing, stack),
        *(dig, tidying, tokens, marks, dice),
    )
)
LAST = (looking.AREA, library.AREA)
"""They settle after all that might draw or shuffle. A look ends before a new top is revealed."""
