"""The operator's choices for hosted tables."""

from typing import Annotated

from msgspec import Meta, field

from engine.games import GAMES
from net.server.config import Section, flag
from net.table.lobby import Settings


class TablesConfig(Section, frozen=True, kw_only=True):
    lan: Annotated[bool, flag("--lan", "also announce the open tables on this network")] = False
    games: Annotated[tuple[str, ...], flag("--game", "host only this game; may be repeated")] = (
        tuple(GAMES)
    )
    max_tables: Annotated[int, Meta(ge=1), flag("--max-tables", "how many tables at once")] = 100
    per_player: Annotated[int, Meta(ge=0)] = 3
    empty_minutes: Annotated[float, Meta(gt=0)] = 30.0
    defaults: dict[str, Settings] = field(default_factory=dict)
    """By game."""
