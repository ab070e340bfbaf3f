"""What things cost and pay. Screens and bots quote from here, as the rules do."""

from engine.estates.content import Property, RuleValues
from engine.estates.holdings import owned_in_group, owns_group, scores, survivors
from engine.estates.state import State
from engine.rules import Seat

LANDER_REBATE_PCT = 10


def _changed(amount: int, percent: int) -> int:
    return amount * (100 + percent) // 100


def _market_change(state: State, effect: str) -> int:
    if state.market is None:
        return 0
    event = state.content.events[state.market.event]
    return event.magnitude_pct if event.effect == effect else 0


def market_price(state: State, tile: int) -> int:
    """The list price, moved by an active price event."""
    price = state.content.properties[tile].price
    return _changed(price, _market_change(state, "acquisition_multiplier"))


def lander_rebate(bid: int) -> int:
    """What the player who landed gets back of a winning bid."""
    return bid * LANDER_REBATE_PCT // 100


def grant(state: State, seat: Seat) -> int:
    """What a seat draws with its salary for being behind on points."""
    if not (rate := state.content.rules.catch_up_grant):
        return 0
    points = scores(state)
    return rate * (max(points[each] for each in survivors(state)) - points[seat])


def base_rent(state: State, tile: int) -> int:
    """An owned tile's rent before boosts, the market and the spotlight."""
    estate, deed = state.estates[tile], state.content.properties[tile]
    if deed.rent_model == "group_scaled":
        return deed.rents[min(owned_in_group(state, estate.owner, tile), len(deed.rents)) - 1]
    if estate.level == 0 and owns_group(state, estate.owner, tile):
        return 2 * deed.rents[0]
    return deed.rents[estate.level]


def earns(state: State, tile: int) -> bool:
    """Whether a rival who lands on an owned tile is billed."""
    estate = state.estates[tile]
    return not estate.mortgaged and not state.players[estate.owner].route


def rent(state: State, tile: int) -> int:
    """What a rival would pay for landing on an owned tile now."""
    if not earns(state, tile):
        return 0
    rules = state.content.rules
    due = _changed(base_rent(state, tile), state.estates[tile].boosts * rules.boost_step_pct)
    due = _changed(due, _market_change(state, "rent_multiplier"))
    if state.spotlight is not None and state.spotlight.tile == tile:
        due = _changed(due, rules.spotlight_rent_pct)
    return due


def sale_value(deed: Property) -> int:
    """What one building fetches."""
    return deed.house_cost // 2


def mortgage_value(deed: Property) -> int:
    return deed.price // 2


def redemption_cost(deed: Property) -> int:
    loan = mortgage_value(deed)
    return loan + loan // 10


def boost_cost(state: State, tile: int) -> int:
    return boost_price(state.content.properties[tile], state.content.rules)


def boost_price(deed: Property, rules: RuleValues) -> int:
    return deed.price * rules.rent_boost // 100


def takeover_cost(state: State, tile: int) -> int:
    if state.estates[tile].mortgaged:
        return mortgage_value(state.content.properties[tile])
    return market_price(state, tile) * state.content.rules.expropriation // 100


def takeover_compensation(state: State, tile: int) -> int:
    """What the owner gets when the tile is taken over."""
    deed, level = state.content.properties[tile], state.estates[tile].level
    return min(takeover_cost(state, tile), deed.price) + level * sale_value(deed)
