"""The guided game's table: the usual board with numbers of its own, a fixed deal and the tutor."""

from msgspec.structs import replace

from engine.chance import seed_from_number
from engine.estates.content import Content, Property, RuleValues, Tile, Windfall
from game.i18n import _
from game.screens.learning.course import GUIDED
from game.store.mods.library import load_content
from net.table.lobby import RELAXED, Settings
from net.table.plans import Plan

RULES = RuleValues(
    starting_balance=3200,
    go_salary=300,
    velocity_min=2,
    velocity_max=6,
    starting_tiles=6,
    max_houses_per_property=2,
    expropriation=200,
    auction_protection=1,
    spotlight_rent_pct=100,
    win_victory_points=16,
    bonus_for_buildings=1,
    bonus_ignores_jailed=1,
    round_limit=2,
)
"""Towers come at the second level, and ten turns each end the game whatever happens."""
DEAL = 3995
"""Leaves the first tiles free, and the player one short of two groups that the tutor blocks."""
PACE = 0.6
LEAST_PRICE = 60
PRICE_STEP = 20
HOUSE_COST = 100
RENT_PERCENTS = (25, 75, 150, 150, 150, 150)
"""Of the price, by level."""


def plan() -> Plan:
    settings = Settings(
        title=_("Guided game"),
        seats=2,
        start_at=2,
        first=0,
        mods=(GUIDED,),
        timing=RELAXED,
        pace=PACE,
    )
    seed = seed_from_number(DEAL)
    return Plan(game="estates", content=content(), settings=settings, bots=("tutor",), seed=seed)


def content() -> Content:
    """Only the names, the layout and the windfalls come from `base`."""
    usual: Content = load_content("estates", ("base",))
    windfalls = [card for card in usual.chance if isinstance(card.effect, Windfall)]
    luck = max(windfalls, key=lambda card: getattr(card.effect, "amount", 0))
    tiles = tuple(_priced(tile, place) for place, tile in enumerate(usual.tiles))
    return Content(tiles=tiles, chance=(luck,), community=(luck,), rules=RULES)


def _priced(tile: Tile, place: int) -> Tile:
    if not isinstance(tile, Property):
        return tile
    price = LEAST_PRICE + PRICE_STEP * (place // 3)
    rents = tuple(price * share // 100 for share in RENT_PERCENTS)
    cost = HOUSE_COST if tile.rent_model == "houses" else 0
    return replace(tile, price=price, rents=rents, house_cost=cost)
