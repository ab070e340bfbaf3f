"""What a game is played with: the board, cards, market events and rule values of its mods."""

from collections.abc import Callable
from functools import cached_property
from typing import Annotated, Any, Literal, TypeAlias, TypeVar

from msgspec import Meta, Struct

from engine.mods.theme import PLAIN, Theme

T = TypeVar("T")

MAX_TILES = 400
MAX_CARDS = 5_000
MAX_MONEY = 1_000_000
TOP_RENT_LEVEL = 5

Id: TypeAlias = Annotated[str, Meta(min_length=1, max_length=64)]
Name: TypeAlias = Annotated[str, Meta(max_length=100)]
Money: TypeAlias = Annotated[int, Meta(ge=0, le=MAX_MONEY)]
Percent: TypeAlias = Annotated[int, Meta(ge=0, le=100)]
LargePercent: TypeAlias = Annotated[int, Meta(ge=0, le=1_000)]
Change: TypeAlias = Annotated[int, Meta(ge=-100, le=1_000)]
Turns: TypeAlias = Annotated[int, Meta(ge=0, le=500)]
Switch: TypeAlias = Annotated[int, Meta(ge=0, le=1)]
Deck: TypeAlias = Literal["chance", "community"]


class _Tile(Struct, frozen=True, kw_only=True):
    id: Id
    name: Name


class Go(_Tile, tag="go", frozen=True):
    pass


class Property(_Tile, tag="property", frozen=True, kw_only=True):
    group: Id
    """Whoever owns every tile of a group can build on them."""
    price: Annotated[int, Meta(ge=1, le=MAX_MONEY)]
    rents: Annotated[tuple[Money, ...], Meta(min_length=6, max_length=6)]
    """By level, from bare land up; or, if group_scaled, by how many of the group are owned."""
    house_cost: Money = 0
    """The cost of each level."""
    rent_model: Literal["houses", "group_scaled"] = "houses"


class ChanceTile(_Tile, tag="chance", frozen=True):
    pass


class CommunityTile(_Tile, tag="community", frozen=True):
    pass


class Jail(_Tile, tag="jail", frozen=True):
    pass


class GoToJail(_Tile, tag="go_to_jail", frozen=True):
    pass


class FreeParking(_Tile, tag="free_parking", frozen=True):
    pass


class Expo(_Tile, tag="spotlight", frozen=True):
    pass


class Tax(_Tile, tag="tax", frozen=True, kw_only=True):
    amount: Money


class Audit(_Tile, tag="net_worth_tax", frozen=True, kw_only=True):
    min_pct: Percent
    max_pct: Percent


Tile: TypeAlias = (
    Go | Property | ChanceTile | CommunityTile | Jail | GoToJail | FreeParking | Expo | Tax | Audit
)


class Windfall(Struct, tag="money", frozen=True):
    """Money from the bank, or to it if the amount is negative."""

    amount: Annotated[int, Meta(ge=-MAX_MONEY, le=MAX_MONEY)]


class MoveTo(Struct, tag="move_to", frozen=True):
    tile: Id
    collect_go: bool = True
    """Whether passing Start on the way pays the salary."""


class MoveBy(Struct, tag="move_by", frozen=True):
    steps: Annotated[int, Meta(ge=-MAX_TILES, le=MAX_TILES)]
    """Negative goes back."""


class Arrest(Struct, tag="go_to_jail", frozen=True):
    pass


class JailCard(Struct, tag="get_out_of_jail", frozen=True):
    pass


class PayEach(Struct, tag="pay_each", frozen=True):
    amount: Money


class CollectFromEach(Struct, tag="collect_from_each", frozen=True):
    amount: Money


Effect: TypeAlias = Windfall | MoveTo | MoveBy | Arrest | JailCard | PayEach | CollectFromEach


class Card(Struct, frozen=True):
    id: Id
    text: Annotated[str, Meta(max_length=300)]
    effect: Effect


class MarketEvent(Struct, frozen=True):
    id: Id
    name: Name
    effect: Literal["rent_multiplier", "acquisition_multiplier", "wealth_tax"]
    magnitude_pct: Change
    """The change in rents or prices, or the share that a wealth tax takes."""
    duration_turns: Turns = 0


class RuleValues(Struct, frozen=True, kw_only=True):
    """The `[rules]` of a mod. The defaults are the game without one."""

    later_fields = (
        *("movement_dice", "jail_fine", "jail_tries", "turns_per_round"),
        *("builds_per_turn", "catch_up_grant", "truce_rounds", "time_up_on_points"),
    )

    starting_balance: Money = 1500
    """Cash at the start."""
    go_salary: Annotated[int, Meta(ge=0, le=100_000)] = 200
    """Paid for passing Start."""
    velocity_min: Annotated[int, Meta(ge=1, le=254)] = 1
    """The lowest movement card."""
    velocity_max: Annotated[int, Meta(ge=2, le=255)] = 5
    """The highest movement card, which must be above the lowest."""
    max_houses_per_property: Annotated[int, Meta(ge=1, le=TOP_RENT_LEVEL)] = 5
    """The top level of building."""
    bankruptcy_threshold: Money = 0
    """Cash that must be left after a debt is paid."""
    expropriation: LargePercent = 0
    """A takeover's cost, in % of the price; 0 is off."""
    rent_boost: LargePercent = 0
    """A boost's cost, in % of the price; 0 is off."""
    win_full_groups: Percent = 0
    """How many whole groups win the game; 0 is off."""
    win_victory_points: Turns = 0
    """How many points win the game; 0 is off."""
    subsidiary_pool_factor: Percent = 0
    """The pool of buildings is this times the root of the player count; 0 is unlimited."""
    conglomerate_pool_factor: Percent = 0
    """The pool of top levels is this times the root of the player count; 0 is unlimited."""
    spotlight_rent_pct: Change = 0
    """The change in the rent of the tile in the spotlight."""
    spotlight_duration_turns: Turns = 0
    """How long a spotlight lasts; 0 is until it is replaced."""
    boost_step_pct: LargePercent = 50
    """What each boost adds, as a share of the base rent."""
    round_bonus_points: Percent = 2
    """Points for each round's leader."""
    bonus_for_buildings: Switch = 0
    """The round bonus goes to the most buildings instead of the most cash."""
    bonus_ignores_jailed: Switch = 0
    """A player who sits in jail does not hold the round back."""
    starting_tiles: Annotated[int, Meta(ge=0, le=20)] = 0
    """Properties dealt to each player, who pays their list price."""
    auction_protection: Switch = 0
    """A tile cannot be taken over in the turn of its auction."""
    round_limit: Turns = 0
    """The game ends on points after this many rounds; 0 is no limit."""
    builds_per_turn: Percent = 0
    """The most buildings that a player may put up in one turn; 0 is no limit."""
    catch_up_grant: Annotated[int, Meta(ge=0, le=10_000)] = 0
    """Paid with the salary, for every point that the player is behind the leader."""
    truce_rounds: Turns = 0
    """Nothing can be taken over until this many rounds are complete."""
    time_up_on_points: Switch = 0
    """When the game clock ends, points decide instead of net worth."""
    movement_dice: Annotated[int, Meta(ge=0, le=4)] = 0
    """How many dice are rolled to move; 0 plays from a hand. The keys below need dice."""
    jail_fine: Money = 50
    """With dice, the cost of leaving jail."""
    jail_tries: Annotated[int, Meta(ge=1, le=10)] = 3
    """With dice, the rolls in jail before the fine is due."""
    turns_per_round: Annotated[int, Meta(ge=1, le=100)] = 5
    """With dice, each player's turns in a round."""


class Content(Struct, frozen=True, kw_only=True, dict=True):
    """A table's mods, merged and checked."""

    later_fields = ("theme",)

    tiles: Annotated[tuple[Tile, ...], Meta(min_length=2, max_length=MAX_TILES)]
    chance: Annotated[tuple[Card, ...], Meta(max_length=MAX_CARDS)] = ()
    community: Annotated[tuple[Card, ...], Meta(max_length=MAX_CARDS)] = ()
    events: Annotated[tuple[MarketEvent, ...], Meta(max_length=MAX_CARDS)] = ()
    gap_turns: Annotated[int, Meta(ge=1, le=10_000)] = 6
    rules: RuleValues = RuleValues()
    theme: Theme = PLAIN

    @cached_property
    def index(self) -> dict[str, int]:
        """The place of each tile, by its id."""
        return {tile.id: place for place, tile in enumerate(self.tiles)}

    @cached_property
    def properties(self) -> dict[int, Property]:
        """The tiles that can be owned, by place, in board order."""
        return {place: tile for place, tile in enumerate(self.tiles) if isinstance(tile, Property)}

    @cached_property
    def groups(self) -> dict[str, tuple[int, ...]]:
        """The places of each group's tiles."""
        groups: dict[str, tuple[int, ...]] = {}
        for place, tile in self.properties.items():
            groups[tile.group] = (*groups.get(tile.group, ()), place)
        return groups

    @cached_property
    def group_of(self) -> dict[int, tuple[int, ...]]:
        """For each property, the places of its whole group."""
        return {place: self.groups[tile.group] for place, tile in self.properties.items()}

    @cached_property
    def jail(self) -> int:
        return next(place for place, tile in enumerate(self.tiles) if isinstance(tile, Jail))

    @cached_property
    def full_hand(self) -> tuple[int, ...]:
        if self.rules.movement_dice:
            return ()
        return tuple(range(self.rules.velocity_min, self.rules.velocity_max + 1))

    def derived(self, work_out: Callable[["Content"], T]) -> T:
        """Like a `cached_property`, for what a module above this one works out."""
        try:
            return self._derived[work_out]  # type: ignore[no-any-return]
        except KeyError:
            value = self._derived[work_out] = work_out(self)
            return value

    @cached_property
    def _derived(self) -> dict[object, Any]:
        return {}

    def deck(self, name: Deck) -> tuple[Card, ...]:
        return self.chance if name == "chance" else self.community
