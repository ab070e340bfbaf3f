"""Who may know what. Both lists allow: a field or event that is not named here stays secret."""

from typing import TypeVar

from msgspec.structs import replace

from engine.estates import events as ev
from engine.estates.state import Auction, Ballot, Proposal, State
from engine.rules import Seat, Viewer

T = TypeVar("T")

PUBLIC_EVENTS = frozenset({
    ev.TurnBegan, ev.MoveEnded, ev.CardPlayed, ev.HandRefilled, ev.RoundEnded, ev.Moved, ev.Paid,
    ev.AuctionOpened, ev.AuctionClosed, ev.Acquired, ev.LevelChanged, ev.MortgageChanged,
    ev.BoostsChanged, ev.CardDrawn, ev.JailCardGained, ev.Audited, ev.Jailed, ev.Freed,
    ev.BribeOffered, ev.VoteClosed, ev.Traded, ev.SpotlightMoved, ev.Forecast, ev.MarketOpened,
    ev.MarketClosed, ev.WentOut, ev.Won, ev.OpeningRolled, ev.Rolled, ev.RollsAgain,
    ev.TurnCounted,
})  # fmt: skip


def is_public(event: ev.Event) -> bool:
    return type(event) in PUBLIC_EVENTS


def redact(state: State, event: ev.Event, viewer: Viewer) -> ev.Event | None:
    if type(event) in PUBLIC_EVENTS:
        return event
    match event:
        case ev.BidPlaced(seat=seat):
            return event if seat in viewer else ev.BidPlaced(seat, None)
        case ev.VoteCast(seat=seat):
            return event if seat in viewer else ev.VoteCast(seat, None)
        case ev.Offered(offer=offer) | ev.OfferClosed(offer=offer) if _is_party(offer, viewer):
            return event
    return None


def view(state: State, viewer: Viewer) -> State:
    auction, ballot = state.auction, state.ballot
    return State(
        content=state.content,
        players=[replace(player) for player in state.players],
        estates=dict(state.estates),
        subsidiaries=state.subsidiaries,
        conglomerates=state.conglomerates,
        phase=state.phase,
        current=state.current,
        first=state.first,
        turn=state.turn,
        round=state.round,
        decision=state.decision,
        doubles=state.doubles,
        built=state.built,
        auction=auction and Auction(auction.tile, auction.price, _sealed(auction.bids, viewer)),
        ballot=ballot and Ballot(ballot.amount, _sealed(ballot.votes, viewer)),
        auctioned=state.auctioned,
        offers=tuple([offer for offer in state.offers if _is_party(offer, viewer)]),
        declined=tuple([offer for offer in state.declined if _is_party(offer, viewer)]),
        forecast=state.forecast,
        market=state.market,
        spotlight=state.spotlight,
        fallen=state.fallen,
        outcome=state.outcome,
    )


def _sealed(answers: dict[Seat, T | None], viewer: Viewer) -> dict[Seat, T | None]:
    return {seat: answer if seat in viewer else None for seat, answer in answers.items()}


def _is_party(offer: Proposal, viewer: Viewer) -> bool:
    return offer.sender in viewer or offer.to in viewer
