"""An offer in the making."""

from dataclasses import dataclass, field

from engine.estates import commands as cmd
from engine.estates.holdings import survivors, tiles_of
from engine.estates.state import Proposal, State
from engine.rules import Seat


@dataclass
class Stake:
    """What one side puts in."""

    cash: int = 0
    tiles: set[int] = field(default_factory=set)

    def toggle(self, tile: int) -> None:
        self.tiles ^= {tile}


@dataclass
class Draft:
    partner: Seat | None = None
    give: Stake = field(default_factory=Stake)
    ask: Stake = field(default_factory=Stake)
    answers: int | None = None
    """The offer that this one counters, and that is declined when it is sent."""

    def clear(self) -> None:
        self.give, self.ask, self.answers = Stake(), Stake(), None

    def turn_to(self, partner: Seat) -> None:
        if partner != self.partner:
            self.partner, self.ask, self.answers = partner, Stake(), None

    def counter(self, offer: Proposal) -> None:
        """Start from an offer's terms, seen from the other side."""
        self.partner, self.answers = offer.sender, offer.id
        self.give = Stake(offer.ask_cash, set(offer.ask_tiles))
        self.ask = Stake(offer.give_cash, set(offer.give_tiles))

    def follow(self, view: State, seat: Seat) -> cmd.Offer:
        """Drop what has left the game or changed hands, and return the offer as it stands."""
        rivals = [other for other in survivors(view) if other != seat]
        partner = self.partner if self.partner in rivals else next(iter(rivals), seat)
        assert partner is not None
        self.turn_to(partner)
        self.give.tiles &= set(tiles_of(view, seat))
        self.ask.tiles &= set(tiles_of(view, partner))
        give, ask = (
            tuple(view.content.tiles[tile].id for tile in sorted(stake.tiles))
            for stake in (self.give, self.ask)
        )
        return cmd.Offer(partner, self.give.cash, give, self.ask.cash, ask)
