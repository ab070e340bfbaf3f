"""Who plays with whom: Teams, Two-Headed Giant and Archenemy."""

from collections import Counter

from engine.cardtable.core.handlers import Area
from engine.cardtable.model.content import Content
from engine.cardtable.model.state import State
from engine.rules import Lineup, Seat

GIANT_HEADS = 2

AREA = Area(
    refusals={
        "teams_too_small": "At least one team needs two members.",
        "one_team": "Everyone is on the same team.",
        "giants_in_pairs": "Two-Headed Giant needs an even number of players, four or more.",
        "no_archenemy": "The archenemy plays alone against one team.",
    }
)


def objection(content: Content, lineup: Lineup) -> str | None:
    seats, variant = len(lineup.entrants), content.options.variant
    if variant == "two_headed_giant":
        return "giants_in_pairs" if seats % GIANT_HEADS or seats < 2 * GIANT_HEADS else None
    sizes = _side_sizes(lineup)
    chosen = any(entrant.team is not None for entrant in lineup.entrants)
    if variant == "archenemy":
        return "no_archenemy" if chosen and sorted(sizes) != [1, seats - 1] else None
    if variant == "none" and not chosen:
        return None
    if max(sizes) < 2:
        return "teams_too_small"
    return "one_team" if len(sizes) < 2 else None


def _side_sizes(lineup: Lineup) -> list[int]:
    members = Counter(entrant.team for entrant in lineup.entrants)
    return [1] * members.pop(None, 0) + list(members.values())


def find_archenemy(content: Content, lineup: Lineup, schemers: list[Seat]) -> Seat | None:
    """Whoever stands alone or, if that does not tell, the first who brought schemes."""
    if content.options.variant != "archenemy":
        return None
    teams = [entrant.team for entrant in lineup.entrants]
    alone = [seat for seat, team in enumerate(teams) if team is None or teams.count(team) == 1]
    return next((seat for seat in schemers if seat in alone), alone[0] if alone else 0)


def assign(content: Content, lineup: Lineup, archenemy: Seat | None) -> list[int | None]:
    """Each seat's team."""
    seats = range(len(lineup.entrants))
    if archenemy is not None:
        return [int(seat != archenemy) for seat in seats]
    if content.options.variant == "two_headed_giant":
        return [seat // GIANT_HEADS for seat in seats]
    return [entrant.team for entrant in lineup.entrants]


def starting_life(state: State, seat: Seat) -> int:
    options = state.content.options
    if seat == state.table.archenemy:
        return options.archenemy_life
    return options.giant_life if options.variant == "two_headed_giant" else options.life


def remaining(state: State) -> list[Seat]:
    """The players and phantoms who are still in."""
    return [seat for seat, player in enumerate(state.players) if player.out is None]


def side(state: State, seat: Seat) -> list[Seat]:
    """A player and their teammates, in or out."""
    team = state.players[seat].team
    if team is None:
        return [seat]
    return [other for other, player in enumerate(state.players) if player.team == team]


def life_sharers(state: State, seat: Seat) -> list[Seat]:
    """Everyone whose life total is this player's."""
    options = state.content.options
    shared = options.shared_life or options.variant == "two_headed_giant"
    return side(state, seat) if shared else [seat]


def spared(state: State, seat: Seat) -> list[Seat]:
    """Whom a player's effects on all opponents leave alone."""
    options = state.content.options
    friendly_fire = options.friendly_fire and options.variant != "two_headed_giant"
    return [seat] if friendly_fire else side(state, seat)


def opponents(state: State, seat: Seat) -> list[Seat]:
    friends = spared(state, seat)
    return [other for other in remaining(state) if other not in friends]


def is_friendly_fire(state: State, seat: Seat, target: Seat) -> bool:
    """Whether aiming at this player deserves a warning. It is never refused."""
    return target != seat and target in spared(state, seat)
