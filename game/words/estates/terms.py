"""The vocabulary of Estates: money, refusals, endings, market events and the rules' names."""

from collections.abc import Mapping

from engine.estates.content import MarketEvent, RuleValues
from engine.estates.refusals import REFUSALS
from game.i18n import N_, _, ngettext, number
from game.words.themed import in_currency

MINUS = "\N{MINUS SIGN}"

ENDINGS = {
    "points": N_("{name} wins on points."),
    "groups": N_("{name} wins with enough whole groups."),
    "last_standing": N_("{name} wins as the last one standing."),
    "pool_exhaustion": N_("The last tower is built, and {name} wins on points."),
    "time": N_("Time is up, and {name} wins."),
    "rounds": N_("The last round is over, and {name} wins on points."),
}

WON_BY = {
    "points": N_("The points goal is reached."),
    "groups": N_("Enough whole groups."),
    "last_standing": N_("The last one standing."),
    "pool_exhaustion": N_("Most points when the last tower was built."),
    "time": N_("Ahead when time ran out."),
    "rounds": N_("Most points after the last round."),
}
"""The same, for under a heading that names the winner."""

MARKET_EFFECTS = {
    "rent_multiplier": N_("Rents {change}"),
    "acquisition_multiplier": N_("Prices {change}"),
    "wealth_tax": N_("Wealth tax {share}"),
}

RULES = {
    "starting_balance": (N_("Starting cash"), N_("What each player has when the game begins.")),
    "go_salary": (N_("Salary"), N_("Paid for passing or reaching Start.")),
    "velocity_min": (N_("Lowest card"), N_("The shortest move in a hand.")),
    "velocity_max": (N_("Highest card"), N_("The longest move in a hand.")),
    "max_houses_per_property": (N_("Top level"), N_("The level at which a tile has its tower.")),
    "bankruptcy_threshold": (N_("Cash floor"), N_("Whoever cannot keep this much is out.")),
    "expropriation": (
        N_("Takeover cost"),
        N_("The percentage of its price that takes a rival’s tile. 0 is off."),
    ),
    "rent_boost": (N_("Boost cost"), N_("The percentage of its price to boost a tile. 0 is off.")),
    "win_full_groups": (N_("Groups to win"), N_("This many whole groups win. 0 is off.")),
    "win_victory_points": (N_("Points to win"), N_("The first to this many wins. 0 is off.")),
    "subsidiary_pool_factor": (
        N_("House supply"),
        N_("Sets how many houses the table shares. 0 is unlimited."),
    ),
    "conglomerate_pool_factor": (
        N_("Tower supply"),
        N_("Sets how many towers the table shares. 0 is unlimited."),
    ),
    "spotlight_rent_pct": (
        N_("Spotlight rent"),
        N_("The percentage that the spotlight adds to a tile’s rent."),
    ),
    "spotlight_duration_turns": (
        N_("Spotlight turns"),
        N_("How long the spotlight stays. 0 is until it is replaced."),
    ),
    "boost_step_pct": (N_("Boost gain"), N_("The percentage that each boost adds to the rent.")),
    "round_bonus_points": (N_("Round bonus"), N_("Points for the leader at the end of a round.")),
    "bonus_for_buildings": (
        N_("Bonus for builders"),
        N_("The round bonus goes to the most buildings, not the most cash."),
    ),
    "bonus_ignores_jailed": (
        N_("Rounds skip jail"),
        N_("A player in jail does not hold the round back."),
    ),
    "starting_tiles": (N_("Starting tiles"), N_("Dealt to each player, at their list price.")),
    "auction_protection": (
        N_("Safe after auction"),
        N_("A tile cannot be taken over in the turn of its auction."),
    ),
    "round_limit": (N_("Round limit"), N_("Points decide after this many rounds. 0 is no limit.")),
    "builds_per_turn": (
        N_("Builds a turn"),
        N_("The most that one turn can build. 0 is no limit."),
    ),
    "catch_up_grant": (
        N_("Catch-up grant"),
        N_("Paid at Start, for every point behind the leader."),
    ),
    "truce_rounds": (N_("Opening truce"), N_("The rounds at the start that have no takeovers.")),
    "time_up_on_points": (
        N_("Points at time-up"),
        N_("When the game clock ends, points decide, not net worth."),
    ),
    "movement_dice": (N_("Dice"), N_("How many are rolled to move. 0 plays cards from a hand.")),
    "jail_fine": (N_("Jail fine"), N_("With dice, what it costs to leave jail.")),
    "jail_tries": (N_("Tries in jail"), N_("With dice, the rolls before the fine is due.")),
    "turns_per_round": (N_("Round length"), N_("With dice, each player’s turns in a round.")),
}
"""Each rule key's label and explanation."""
CARD_RULES = ("velocity_min", "velocity_max", "bonus_ignores_jailed")
DICE_RULES = ("jail_fine", "jail_tries", "turns_per_round")
MONEY_RULES = (
    "starting_balance",
    "go_salary",
    "bankruptcy_threshold",
    "catch_up_grant",
    "jail_fine",
)
PERCENT_RULES = ("expropriation", "rent_boost", "spotlight_rent_pct", "boost_step_pct")
OFF_AT_ZERO = (
    "expropriation", "rent_boost", "win_full_groups", "win_victory_points", "movement_dice",
    "round_limit", "truce_rounds",
)  # fmt: skip


def money(amount: int) -> str:
    text = in_currency(number(abs(amount)))
    return MINUS + text if amount < 0 else text


def signed_money(amount: int) -> str:
    """A gain or a loss: +$200."""
    return money(amount) if amount < 0 else "+" + money(amount)


def percent(share: int) -> str:
    return _("{share}%", share=number(share))


def signed_percent(change: int) -> str:
    return (MINUS if change < 0 else "+") + percent(abs(change))


def market_effect(event: MarketEvent) -> str:
    """What a market event does, in two or three words."""
    size = event.magnitude_pct
    return _(MARKET_EFFECTS[event.effect], change=signed_percent(size), share=percent(size))


def round_note(rules: RuleValues) -> str:
    """What makes a round at this table."""
    if not rules.movement_dice:
        return _("A round is a whole hand of cards")
    turns = rules.turns_per_round
    return ngettext("A round is {n} turn each", "A round is {n} turns each", turns)


def refusal(code: str) -> str:
    return _(REFUSALS.get(code, code))


def ending(by: str, name: str) -> str:
    """Who won, and how."""
    return _(ENDINGS.get(by, N_("{name} wins.")), name=name)


def won_by(by: str) -> str:
    return _(WON_BY.get(by, ""))


def idle_rules(values: Mapping[str, int]) -> tuple[str, ...]:
    """The rules that make no difference at a table with these values."""
    return CARD_RULES if values.get("movement_dice") else DICE_RULES


def rule_label(key: str) -> str:
    return _(RULES[key][0]) if key in RULES else key


def rule_help(key: str) -> str:
    return _(RULES[key][1]) if key in RULES else ""


def rule_value(key: str, value: int) -> str:
    if key in OFF_AT_ZERO and not value:
        return _("Off")
    return (money if key in MONEY_RULES else percent if key in PERCENT_RULES else number)(value)
