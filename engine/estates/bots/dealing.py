"""Answering offers, and making fair ones that complete a group."""

from collections.abc import Iterator, Sequence

from engine.estates import commands as cmd
from engine.estates.bots.appraisal import Appraisal
from engine.estates.holdings import GROUP_POINTS
from engine.estates.state import Proposal
from engine.estates.trade import MAX_OPEN_OFFERS, check_terms, proposal
from engine.rules import Seat

FAIR_SHARE = 0.6
FAIR_SHARE_IN_A_DUEL = 0.9
"""The least that a seat must gain, against what the other does. A duel has no third to outrun."""
QUIET_ROUNDS = 4
"""After a refusal, how many of its own turns a bot leaves that player in peace."""
LAST_STRETCH = 4
"""The points that a tower and a round bonus can bring before anyone is able to stop them."""


def answer(mind: Appraisal) -> cmd.Command | None:
    """Settle an offer made to the seat, or take back one of its own that has gone bad."""
    for offer in mind.view.offers:
        if offer.to == mind.seat:
            return cmd.Accept(offer.id) if _suits(mind, offer, mind.seat) else cmd.Decline(offer.id)
        if offer.sender == mind.seat and not _suits(mind, offer, mind.seat):
            return cmd.Withdraw(offer.id)
    return None


def propose(mind: Appraisal) -> cmd.Offer | None:
    """The best offer that both sides should take. One left unanswered is never sent again."""
    view = mind.view
    if sum(offer.sender == mind.seat for offer in view.offers) >= MAX_OPEN_OFFERS:
        return None
    best: tuple[float, cmd.Offer] | None = None
    for rival, give, ask in _swaps(mind):
        own, theirs = mind.gain(mind.seat, ask, give), mind.gain(rival, give, ask)
        if own + theirs <= (best[0] if best else 0):
            continue
        offer = _priced(mind, rival, give, ask, round((own - theirs) / 2))
        paid = offer.give_cash - offer.ask_cash
        if not _is_fair(mind, theirs + paid, own - paid):
            continue
        terms = proposal(view, mind.seat, offer)
        if _suits(mind, terms, mind.seat) and _suits(mind, terms, rival):
            best = (own + theirs, offer)
    return best[1] if best else None


def _swaps(mind: Appraisal) -> Iterator[tuple[Seat, list[int], list[int]]]:
    """A rival, the tiles to give and those to ask, for each way to complete a group."""
    shared: dict[Seat, list[tuple[int, ...]]] = {}
    estates = mind.view.estates
    for group in dict.fromkeys([mind.content.group_of[tile] for tile in mind.mine]):
        owners = {estates[tile].owner if tile in estates else -1 for tile in group}
        if len(owners) == 2 and -1 not in owners:
            shared.setdefault(sum(owners) - mind.seat, []).append(group)
    for rival, groups in shared.items():
        for wanted in groups:
            ask = mind.held(rival, wanted)
            if may_ask(mind, rival, ask):
                yield rival, [], ask
                yield from ((rival, mind.held(mind.seat, g), ask) for g in groups if g != wanted)


def may_ask(mind: Appraisal, rival: Seat, tiles: list[int]) -> bool:
    view, pair = mind.view, (mind.seat, rival)
    if any((offer.sender, offer.to) == pair for offer in view.offers):
        return False
    quiet_since = view.turn - QUIET_ROUNDS * (len(mind.rivals) + 1)
    return not any(
        offer.turn >= quiet_since or set(offer.ask_tiles) & set(tiles)
        for offer in view.declined
        if (offer.sender, offer.to) == pair
    )


def _priced(mind: Appraisal, rival: Seat, give: list[int], ask: list[int], due: int) -> cmd.Offer:
    """The swap with the cash that evens it, as far as each side can spare that."""
    tiles = mind.content.tiles
    return cmd.Offer(
        to=rival,
        give_cash=max(min(due, mind.spare), 0),
        give_tiles=tuple([tiles[tile].id for tile in give]),
        ask_cash=max(min(-due, mind.view.players[rival].cash // 2), 0),
        ask_tiles=tuple([tiles[tile].id for tile in ask]),
    )


def _suits(mind: Appraisal, offer: Proposal, seat: Seat) -> bool:
    """Whether one of its two parties should want an offer to go through."""
    if check_terms(mind.view, offer):
        return False
    other, gets, gives = offer.sender, offer.give_tiles, offer.ask_tiles
    cash = offer.give_cash - offer.ask_cash
    if seat == offer.sender:
        other, gets, gives, cash = offer.to, gives, gets, -cash
    if mind.wins(seat, gets, gives):
        return not mind.wins(other, gives, gets)
    if _hands_over(mind, other, gives, gets):
        return False
    if cash < 0 and seat == mind.seat and mind.me.cash + cash < mind.reserve // 2:
        return False
    own, theirs = mind.gain(seat, gets, gives) + cash, mind.gain(other, gives, gets) - cash
    return _is_fair(mind, own, theirs)


def _is_fair(mind: Appraisal, own: float, theirs: float) -> bool:
    fair = FAIR_SHARE_IN_A_DUEL if len(mind.rivals) == 1 else FAIR_SHARE
    return own > 0 and own >= fair * theirs


def _hands_over(mind: Appraisal, seat: Seat, gets: Sequence[int], gives: Sequence[int]) -> bool:
    """Whether an exchange wins a seat the game, or brings it a group with the end in sight."""
    if mind.wins(seat, gets, gives):
        return True
    goal = mind.content.rules.win_victory_points
    groups = {mind.content.group_of[tile] for tile in gets}
    completes = any(set(group) <= {*mind.held(seat, group), *gets} - {*gives} for group in groups)
    return completes and 0 < goal <= mind.points[seat] + GROUP_POINTS + LAST_STRETCH
