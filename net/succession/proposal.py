"""Who had best be the host: whoever has the lowest worst latency to the other players."""

from collections.abc import Iterable, Mapping, Sequence

from net import limits
from net.link import Key, LinkId, Links
from net.succession.messages import Trip
from net.table.news import Proposal


def trip_on(links: Links, link: LinkId, key: Key) -> Trip | None:
    """How far away the device at the end of an open link is."""
    seconds, address = links.round_trip(link), links.address_of(link)
    if seconds is None or address is None:
        return None
    return Trip(key, round(seconds * 1000), address.is_relayed)


def propose(
    host: Key, players: Sequence[Key], trips: Mapping[Key, Iterable[Trip]]
) -> Proposal | None:
    """None if the host is as good as any. `trips` are by whoever measured them.

    A player whose way to any other is unknown is never proposed.
    """
    costs = {
        frozenset((key, trip.key)): trip.millis * (limits.RELAY_WEIGHT if trip.relayed else 1)
        for key, measured in trips.items()
        for trip in measured
    }

    def worst(candidate: Key) -> float:
        pairs = (frozenset((candidate, key)) for key in players if key != candidate)
        return max((costs.get(pair, float("inf")) for pair in pairs), default=0)

    best, present = min(players, key=worst, default=host), worst(host)
    if len(players) > 1 and worst(best) + limits.PROPOSAL_GAIN_MILLIS <= present < float("inf"):
        return Proposal(best, round(worst(best)), round(present))
    return None
