"""Each game's facts as translated sentences, for the window and the terminal alike."""

from typing import NamedTuple

from engine.rules import Seat


class Line(NamedTuple):
    """One sentence of a log, and the seat that it is about, if any."""

    seat: Seat | None
    text: str
