"""How each game looks to the screens that all games share."""

import importlib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from engine.estates import holdings
from engine.rules import Seat
from game.i18n import N_, _, number
from game.words.cards import terms
from game.words.estates import terms as estates

if TYPE_CHECKING:
    from game.screens.learning.course import Course
    from game.screens.setup import Setup
    from game.screens.table.screen import Feed, TableScreen


class Column(NamedTuple):
    """A figure in the summary, read from the last view."""

    heading: str
    value: Callable[[Any, Seat], int]
    show: Callable[[int], str] = number
    plotted: bool = False
    """Whether the summary also plots it over the game."""


@dataclass(frozen=True, kw_only=True)
class GameLook:
    """Plain strings are English, to be translated when shown; the functions translate."""

    id: str
    title: str
    icon: str
    blurb: str
    players: range
    """As its rules have it. The home screen says so without importing them."""
    board: str
    """The `module:class` of its `TableScreen`, imported when a game begins."""
    teaching: str
    """The `module:name` of its `Course`, imported when it is first needed."""
    setting_up: str = "game.screens.setup:Setup"
    """The `module:class` of its `Setup`, likewise."""
    kits: str | None = None
    """What the player's collection is called, in a game to which something is brought."""
    mods: tuple[str, ...]
    """What a new table starts with."""
    usual_bot: str
    rule_label: Callable[[str], str]
    rule_help: Callable[[str], str]
    rule_value: Callable[[str, int], str] = lambda _key, value: number(value)
    leading_rules: tuple[str, ...]
    """The rules that the lobby lists first."""
    idle_rules: Callable[[Mapping[str, int]], tuple[str, ...]]
    """The rules that the lobby leaves out, given the value of each rule."""
    clocks: Mapping[str, str]
    """A label for each of `Rules.clocks`."""
    ending: Callable[[str], str]
    """How a game was won, from `Result.by`."""
    fate: Callable[[Any, Seat], str] = lambda _view, _seat: ""
    """What the summary says under the name of a seat that went out."""
    columns: tuple[Column, ...]

    def unusual(self, mods: Iterable[str]) -> list[str]:
        """Those of a table's mods that are worth naming."""
        return [mod for mod in mods if mod not in self.mods]

    def open_board(self, feed: "Feed") -> "TableScreen":
        screen: TableScreen = _named(self.board)(feed)
        return screen

    def course(self) -> "Course":
        course: Course = _named(self.teaching)
        return course

    def setup(self) -> "Setup":
        setup: Setup = _named(self.setting_up)(self.id)
        return setup


def _named(path: str) -> Any:
    module, name = path.split(":")
    return getattr(importlib.import_module(module), name)


LOOKS: Mapping[str, GameLook] = {
    "estates": GameLook(
        id="estates",
        title=N_("Estates"),
        icon="building-2",
        blurb=N_("Bid, build and take over"),
        players=range(2, 7),
        board="game.screens.estates.screen:EstatesScreen",
        teaching="game.screens.estates.teaching:COURSE",
        mods=("base",),
        usual_bot="normal",
        rule_label=estates.rule_label,
        rule_help=estates.rule_help,
        rule_value=estates.rule_value,
        leading_rules=(
            "win_victory_points",
            "starting_balance",
            "go_salary",
            "round_limit",
            "movement_dice",
        ),
        idle_rules=estates.idle_rules,
        clocks={
            "turn": N_("Turn"),
            "jail": N_("Turn in jail"),
            "auction": N_("Auction"),
            "vote": N_("Vote"),
        },
        ending=estates.won_by,
        fate=lambda view, seat: _("Out of the game") if view.players[seat].out else "",
        columns=(
            Column(N_("Points"), holdings.points, plotted=True),
            Column(N_("Net worth"), holdings.net_worth, estates.money, plotted=True),
            Column(N_("Cash"), lambda view, seat: view.players[seat].cash, estates.money),
            Column(N_("Tiles"), lambda view, seat: len(holdings.tiles_of(view, seat))),
            Column(N_("Buildings"), holdings.buildings),
        ),
    ),
    "cards": GameLook(
        id="cards",
        title=N_("Card Table"),
        icon="layers",
        blurb=N_("Bring your deck"),
        players=range(1, 11),
        board="game.screens.cardtable.screen:CardTableScreen",
        teaching="game.screens.cardtable.teaching:COURSE",
        setting_up="game.screens.cardtable.setup.cards:CardSetup",
        kits=N_("Decks"),
        mods=("card-table", "starter-decks"),
        usual_bot="normal",
        rule_label=terms.rule_label,
        rule_help=terms.rule_help,
        leading_rules=(
            "friendly_fire",
            "shared_life",
            "team_hands",
            "giant_life",
            "archenemy_life",
        ),
        idle_rules=lambda _values: (),
        clocks={"turn": N_("Turn"), "mulligan": N_("Mulligan")},
        ending=terms.ending,
        columns=(Column(N_("Life"), lambda view, seat: view.players[seat].life, plotted=True),),
    ),
}
