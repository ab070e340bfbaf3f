"""What the summary says of a finished game, before it is drawn."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from engine.recording import Playback
from engine.rules import Result, Seat
from game.screens.games import LOOKS, Column
from net.table.news import Verdict


class Ending(NamedTuple):
    """A game as it finished. `own` are the seats of this device."""

    game: str
    view: Any
    result: Result
    names: Sequence[str]
    colours: Sequence[int]
    own: tuple[Seat, ...]
    playback: Playback | None
    verdict: Verdict | None = None


class Standing(NamedTuple):
    place: int
    seat: int
    name: str
    colour: int
    own: bool
    won: bool
    figures: tuple[int, ...]
    """One for each of the account's columns."""
    kit: str = ""
    """What they played with, and for which team."""
    fate: str = ""
    """How they went out."""
    rating: tuple[int, int] | None = None
    """After a ranked game: the new one, and what it gained."""


class Account(NamedTuple):
    standings: Sequence[Standing]
    """Best first."""
    columns: Sequence[Column]
    how: str
    """A sentence under the winner's name."""
    facts: Sequence[str] = ()
    note: str = ""
    """The players' own words."""
    title: str = ""
    """Its tab, where there are several."""
    plotted: bool = True


def plain_account(ending: Ending) -> Account:
    """The places, with the figures that the game's look lists."""
    look, result = LOOKS[ending.game], ending.result
    seats = enumerate(zip(result.places, ending.names, ending.colours, strict=False))
    standings = sorted(
        Standing(
            place,
            seat,
            name,
            colour,
            seat in ending.own,
            seat in result.winners,
            tuple(column.value(ending.view, seat) for column in look.columns),
            fate=look.fate(ending.view, seat),
        )
        for seat, (place, name, colour) in seats
    )
    return Account(standings, look.columns, look.ending(result.by) if result.winners else "")
