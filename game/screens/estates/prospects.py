"""What a movement card would lead to, and what a tile does, in a few words."""

from typing import Literal, NamedTuple, TypeAlias, assert_never

from engine.estates import content as c
from engine.estates import prices
from engine.estates.state import State
from engine.rules import Seat
from game.i18n import _
from game.words.estates.terms import money, percent, signed_percent
from game.words.themed import name_of

Tone: TypeAlias = Literal["gain", "loss", "opening", "plain"]


class Prospect(NamedTuple):
    """Where a card lands, what happens there, and the salary on the way."""

    steps: int
    tile: int
    name: str
    outcome: str
    tone: Tone
    salary: int


def prospect(view: State, seat: Seat, steps: int) -> Prospect:
    tiles = view.content.tiles
    laps, place = divmod(view.players[seat].position + steps, len(tiles))
    salary = view.content.rules.go_salary + prices.grant(view, seat) if laps else 0
    return Prospect(steps, place, name_of(tiles[place]), *_outcome(view, seat, place), salary)


def _outcome(view: State, seat: Seat, place: int) -> tuple[str, Tone]:
    match tile := view.content.tiles[place]:
        case c.Property():
            return _visit(view, seat, place)
        case c.Go():
            return _("Salary"), "gain"
        case c.ChanceTile() | c.CommunityTile():
            return _("Draw a card"), "opening"
        case c.Jail():
            return _("Just visiting"), "plain"
        case c.GoToJail():
            return _("Arrested"), "loss"
        case c.FreeParking():
            return _("Rest"), "plain"
        case c.Expo():
            return _("New spotlight"), "opening"
        case c.Tax():
            return _("Pay {amount}", amount=money(tile.amount)), "loss"
        case c.Audit():
            return _("Tax {low}-{high}", low=tile.min_pct, high=percent(tile.max_pct)), "loss"
        case _:
            assert_never(tile)


def _visit(view: State, seat: Seat, place: int) -> tuple[str, Tone]:
    estate = view.estates.get(place)
    if estate is None:
        return _("Auction {price}", price=money(prices.market_price(view, place))), "opening"
    if estate.owner == seat:
        return _("Yours"), "gain"
    if rent := prices.rent(view, place):
        return _("Rent {amount}", amount=money(rent)), "loss"
    return _("No rent"), "plain"


def explanation(content: c.Content, place: int) -> str:
    """What happens on a tile, as a sentence."""
    rules = content.rules
    match tile := content.tiles[place]:
        case c.Property():
            return _("Landing here opens an auction, or owes rent to its owner.")
        case c.Go():
            return _("Passing or reaching this tile pays {amount}.", amount=money(rules.go_salary))
        case c.ChanceTile() | c.CommunityTile():
            return _("Whoever lands here draws a card and does what it says.")
        case c.Jail():
            return _("Visitors are safe. Leave a cell by a card, a bribe or a Legal Route.")
        case c.GoToJail():
            return _("Whoever lands here goes straight to jail, with no salary.")
        case c.FreeParking():
            return _("Nothing happens here.")
        case c.Expo():
            change = signed_percent(rules.spotlight_rent_pct)
            return _("Puts a random property in the spotlight: rent {change}.", change=change)
        case c.Tax():
            return _("Whoever lands here pays {amount}.", amount=money(tile.amount))
        case c.Audit():
            low, high = percent(tile.min_pct), percent(tile.max_pct)
            return _("Whoever lands here pays {low} to {high} of net worth.", low=low, high=high)
        case _:
            assert_never(tile)
