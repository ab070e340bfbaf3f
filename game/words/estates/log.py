"""Estates in words: a sentence for each event, and for what the table plays on a time-out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from engine.estates import commands as cmd
from engine.estates import events as ev
from engine.estates.content import Content, Jail
from engine.estates.dice import DOUBLES_TO_JAIL, is_double
from engine.estates.state import Proposal, State
from engine.rules import Seat
from game.i18n import N_, _, ngettext, number
from game.words import Line
from game.words.estates.terms import (
    ending,
    market_effect,
    money,
    percent,
)
from game.words.themed import name_of, text_of, wear

PAYMENTS: dict[ev.Reason, str | None] = {
    "salary": N_("{payee} drew a salary of {amount}."),
    "rent": N_("{payer} paid {payee} {amount} at {tile}."),
    "tax": N_("{payer} paid {amount} in tax."),
    "card": N_("{payer} paid {payee} {amount}."),
    "market": N_("{payer} paid {amount} in wealth tax."),
    "auction": None,
    "rebate": N_("{payee} got {amount} back for landing there."),
    "deal": None,
    "build": None,
    "sell": None,
    "mortgage": None,
    "redeem": None,
    "boost": None,
    "takeover": N_("{payer} paid {amount} for the takeover."),
    "compensation": N_("{payee} got {amount} in compensation."),
    "trade": N_("{payer} paid {payee} {amount} in the trade."),
    "bribe": N_("{payee} took {amount} of the bribe."),
    "fine": N_("{payer} paid a fine of {amount}."),
    "grant": N_("{payee} got a grant of {amount} to catch up."),
}
"""None where the event beside the payment tells the story."""

ACQUISITIONS: dict[str, str | None] = {
    "auction": None,
    "takeover": N_("{name} took {tile} over from {former}."),
    "trade": N_("{name} got {tile} from {former}."),
    "deal": N_("{name} was dealt {tile}."),
}
RELEASES = {
    "card": N_("{name} left jail with a card."),
    "bribe": N_("{name} left jail with a bribe."),
    "route": N_("{name} left jail on the Legal Route {route}."),
    "doubles": N_("{name} left jail on doubles."),
    "fine": N_("{name} left jail."),
}
OFFER_ENDS = {
    "accepted": N_("{to} accepted an offer from {sender}."),
    "declined": N_("{to} declined an offer from {sender}."),
    "withdrawn": N_("{sender} withdrew an offer to {to}."),
}
EXITS = {"bankruptcy": N_("{name} went bankrupt."), "resignation": N_("{name} resigned.")}
TIME_OUTS: dict[type, str] = {
    cmd.Move: N_("Time ran out, so the table played your {value}."),
    cmd.Roll: N_("Time ran out, so the table rolled for you."),
    cmd.Route: N_("Time ran out, so the table put you on a Legal Route."),
    cmd.Bid: N_("Time ran out, so the table bid as little as it could for you."),
    cmd.Vote: N_("Time ran out, so the table voted no for you."),
    cmd.EndTurn: N_("Time ran out, so the table ended your turn."),
}


def sentence(event: ev.Event, view: State, names: Sequence[str]) -> Line | None:
    """What a log says of an event, if anything. The view may be from before or after it."""
    wear(view.content.theme)
    return SENTENCES[type(event)](_Teller(view.content, names), event)


def timed_out(command: cmd.Command, *, on_turn: bool = True) -> str:
    """Tell a player what was played in their place."""
    if isinstance(command, cmd.Bid) and not on_turn:
        return _("Time ran out, so the table passed for you.")
    message = TIME_OUTS.get(type(command), N_("Time ran out, so the table played for you."))
    return _(message, value=command.value if isinstance(command, cmd.Move) else "")


def bundle(content: Content, cash: int, tiles: Sequence[int]) -> str:
    """One side of a trade."""
    parts = [name_of(content.tiles[tile]) for tile in tiles] + ([money(cash)] if cash else [])
    return " + ".join(parts) or _("nothing")


def offer_terms(content: Content, offer: Proposal, names: Sequence[str]) -> str:
    return _(
        "{sender} offered {to} {given} for {asked}.",
        sender=names[offer.sender],
        to=names[offer.to],
        given=bundle(content, offer.give_cash, offer.give_tiles),
        asked=bundle(content, offer.ask_cash, offer.ask_tiles),
    )


@dataclass(frozen=True)
class _Teller:
    content: Content
    names: Sequence[str]

    def name(self, seat: Seat | None) -> str:
        return "" if seat is None else self.names[seat]

    def say(self, seat: Seat | None, text: str, tile: int | None = None, **values: object) -> Line:
        """Translate `text`, in which `{name}` is the seat's and `{tile}` the tile's."""
        where = "" if tile is None else name_of(self.content.tiles[tile])
        return Line(seat, _(text, name=self.name(seat), tile=where, **values))


def _silent(teller: _Teller, event: ev.Event) -> None:
    """For bookkeeping, which a player has no need to read."""


def _opening_rolled(teller: _Teller, event: ev.OpeningRolled) -> Line:
    rolls = ", ".join(f"{teller.name(seat)} ({die})" for seat, die in enumerate(event.rolls) if die)
    if event.first is None:
        return teller.say(None, N_("The roll to start is a tie: {rolls}."), rolls=rolls)
    return teller.say(event.first, N_("{name} won the roll to start: {rolls}."), rolls=rolls)


def _rolled(teller: _Teller, event: ev.Rolled) -> Line:
    if event.streak == DOUBLES_TO_JAIL:
        message = N_("{name} rolled {dice}, a third double.")
    elif is_double(event.dice):
        message = N_("{name} rolled {dice}, a double.")
    else:
        message = N_("{name} rolled {dice}.")
    return teller.say(event.seat, message, dice=" + ".join(map(str, event.dice)))


def _round_ended(teller: _Teller, event: ev.RoundEnded) -> Line:
    if event.seat is None:
        return teller.say(None, N_("Round {round} ended."), round=event.round)
    message = N_("{name} took the bonus of round {round}, +{points}.")
    return teller.say(event.seat, message, round=event.round, points=event.points)


def _paid(teller: _Teller, event: ev.Paid) -> Line | None:
    message = PAYMENTS[event.reason]
    if event.reason == "card" and event.payer is None:
        message = N_("{payee} collected {amount}.")
    elif event.reason == "card" and event.payee is None:
        message = N_("{payer} paid the bank {amount}.")
    if message is None:
        return None
    seat = event.payee if event.payer is None or "{payer}" not in message else event.payer
    payer, payee = teller.name(event.payer), teller.name(event.payee)
    amount = money(event.amount)
    return teller.say(seat, message, event.tile, payer=payer, payee=payee, amount=amount)


def _auction_closed(teller: _Teller, event: ev.AuctionClosed) -> Line:
    if event.winner is None:
        return teller.say(None, N_("Nobody bid for {tile}."), event.tile)
    amount = money(event.bids[event.winner] or 0)
    rivals = [
        f"{teller.name(seat)} {money(bid)}"
        for seat, bid in enumerate(event.bids)
        if bid and seat != event.winner
    ]
    if event.bids.count(event.bids[event.winner]) > 1:
        message = N_("{name} won {tile} for {amount} on a tie, over {rivals}.")
    elif rivals:
        message = N_("{name} won {tile} for {amount}, over {rivals}.")
    else:
        message = N_("{name} won {tile} for {amount}.")
    return teller.say(event.winner, message, event.tile, amount=amount, rivals="; ".join(rivals))


def _acquired(teller: _Teller, event: ev.Acquired) -> Line | None:
    if (message := ACQUISITIONS[event.by]) is None:
        return None
    return teller.say(event.seat, message, event.tile, former=teller.name(event.former))


def _level_changed(teller: _Teller, event: ev.LevelChanged) -> Line:
    if not event.level:
        message = N_("{name} cleared {tile} of buildings.")
    elif event.level < event.was:
        message = N_("{name} sold {tile} down to level {level}.")
    elif event.level == teller.content.rules.max_houses_per_property:
        message = N_("{name} raised a tower on {tile}.")
    else:
        message = N_("{name} built on {tile}.")
    return teller.say(event.seat, message, event.tile, level=event.level)


def _mortgage_changed(teller: _Teller, event: ev.MortgageChanged) -> Line:
    message = N_("{name} mortgaged {tile}.") if event.mortgaged else N_("{name} redeemed {tile}.")
    return teller.say(event.seat, message, event.tile)


def _boosts_changed(teller: _Teller, event: ev.BoostsChanged) -> Line:
    message = N_("{name} boosted {tile}.") if event.boosts else N_("The boost on {tile} is spent.")
    return teller.say(event.seat, message, event.tile)


def _card_drawn(teller: _Teller, event: ev.CardDrawn) -> Line:
    card = teller.content.deck(event.deck)[event.card]
    return teller.say(event.seat, N_("{name} drew a card: {card}"), card=text_of(card))


def _freed(teller: _Teller, event: ev.Freed) -> Line:
    return teller.say(event.seat, RELEASES[event.by], route="-".join(map(str, event.route)))


def _vote_closed(teller: _Teller, event: ev.VoteClosed) -> Line:
    if event.accepted:
        return teller.say(event.seat, N_("The bribe from {name} was accepted."))
    return teller.say(event.seat, N_("The bribe from {name} was refused."))


def _offer_closed(teller: _Teller, event: ev.OfferClosed) -> Line:
    sender, to = event.offer.sender, event.offer.to
    seat = sender if event.by == "withdrawn" else to
    return teller.say(seat, OFFER_ENDS[event.by], sender=teller.name(sender), to=teller.name(to))


def _spotlight_moved(teller: _Teller, event: ev.SpotlightMoved) -> Line:
    if event.tile is None:
        return teller.say(None, N_("The spotlight went out."))
    return teller.say(None, N_("The spotlight is on {tile}."), event.tile)


def _market_opened(teller: _Teller, event: ev.MarketOpened) -> Line:
    market = teller.content.events[event.event]
    effect = market_effect(market)
    return teller.say(None, N_("{event} began: {effect}."), event=name_of(market), effect=effect)


def _moved(teller: _Teller, event: ev.Moved) -> Line:
    name, tile = teller.name(event.seat), name_of(teller.content.tiles[event.tile])
    if event.steps < 0:
        return teller.say(event.seat, N_("{name} went back to {tile}."), event.tile)
    if isinstance(teller.content.tiles[event.tile], Jail):
        return teller.say(event.seat, N_("{name} is just visiting {tile}."), event.tile)
    text = ngettext(
        "{name} moved {n} tile to {tile}.",
        "{name} moved {n} tiles to {tile}.",
        event.steps,
        name=name,
        tile=tile,
    )
    return Line(event.seat, text)


SENTENCES: dict[type, Callable[[_Teller, Any], Line | None]] = {
    ev.Shuffled: _silent,
    ev.OpeningRolled: _opening_rolled,
    ev.TurnBegan: lambda t, e: t.say(e.seat, N_("Turn {turn}: {name}."), turn=number(e.turn + 1)),
    ev.MoveEnded: _silent,
    ev.CardPlayed: _silent,
    ev.HandRefilled: _silent,
    ev.Rolled: _rolled,
    ev.RollsAgain: lambda t, e: t.say(e.seat, N_("{name} rolls again.")),
    ev.TurnCounted: _silent,
    ev.RoundEnded: _round_ended,
    ev.Moved: _moved,
    ev.Paid: _paid,
    ev.AuctionOpened: lambda t, e: t.say(
        None, N_("{tile} is up for auction from {price}."), e.tile, price=money(e.price)
    ),
    ev.BidPlaced: lambda t, e: t.say(e.seat, N_("{name} has bid.")),
    ev.AuctionClosed: _auction_closed,
    ev.Acquired: _acquired,
    ev.LevelChanged: _level_changed,
    ev.MortgageChanged: _mortgage_changed,
    ev.BoostsChanged: _boosts_changed,
    ev.CardDrawn: _card_drawn,
    ev.JailCardGained: lambda t, e: t.say(e.seat, N_("{name} keeps a jail card.")),
    ev.Audited: lambda t, e: t.say(
        e.seat, N_("{name} was audited for {share} of net worth."), share=percent(e.percent)
    ),
    ev.Jailed: lambda t, e: t.say(e.seat, N_("{name} went to jail.")),
    ev.Freed: _freed,
    ev.BribeOffered: lambda t, e: t.say(
        e.seat, N_("{name} offered a bribe of {amount}."), amount=money(e.amount)
    ),
    ev.VoteCast: lambda t, e: t.say(e.seat, N_("{name} has voted.")),
    ev.VoteClosed: _vote_closed,
    ev.Offered: lambda t, e: Line(e.offer.sender, offer_terms(t.content, e.offer, t.names)),
    ev.OfferClosed: _offer_closed,
    ev.Traded: lambda t, e: t.say(e.sender, N_("{name} traded with {other}."), other=t.name(e.to)),
    ev.SpotlightMoved: _spotlight_moved,
    ev.Forecast: _silent,
    ev.MarketOpened: _market_opened,
    ev.MarketClosed: lambda t, e: t.say(
        None, N_("{event} is over."), event=name_of(t.content.events[e.event])
    ),
    ev.WentOut: lambda t, e: t.say(e.seat, EXITS[e.by]),
    ev.Won: lambda t, e: Line(e.seat, ending(e.by, t.name(e.seat))),
}
