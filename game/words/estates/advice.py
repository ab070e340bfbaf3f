"""A hint in words: what to do, and the fact on the board that speaks for it."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.estates import commands as cmd
from engine.estates import content as c
from engine.estates import holdings, prices
from engine.estates.movement import playable
from engine.estates.state import Auction, State
from engine.estates.trade import proposal
from engine.rules import Seat
from game.i18n import N_, _
from game.words.estates.log import bundle
from game.words.estates.terms import money
from game.words.themed import name_of


class Advice(NamedTuple):
    action: str
    reason: str


PLAIN: dict[type, tuple[str, str]] = {
    cmd.Roll: (N_("Roll"), N_("The dice cost nothing to try.")),
    cmd.EndTurn: (N_("End turn"), N_("Nothing is worth more just now than cash in hand.")),
    cmd.UseJailCard: (N_("Use your jail card"), N_("It gets you out for nothing.")),
    cmd.PayFine: (N_("Pay the fine"), N_("The road ahead is worth more than the fine.")),
    cmd.Bribe: (N_("Offer a bribe of {amount}"), N_("A Legal Route would cost you more in rent.")),
    cmd.Route: (N_("Take the route {order}"), N_("It is free, and this order lands you best.")),
    cmd.Accept: (N_("Accept the offer"), N_("It leaves you likelier to win.")),
    cmd.Decline: (N_("Decline the offer"), N_("It would not bring you closer to winning.")),
    cmd.Withdraw: (N_("Withdraw your offer"), N_("It would not bring you closer to winning.")),
}
ON_A_TILE: dict[type, tuple[str, str]] = {
    cmd.Build: (N_("Build on {tile}"), N_("Each level raises the rent, and the top one scores.")),
    cmd.Sell: (N_("Sell a building on {tile}"), N_("The cash can do more for you elsewhere.")),
    cmd.Mortgage: (N_("Mortgage {tile}"), N_("It pays for your next step. Ask again afterwards.")),
    cmd.Redeem: (N_("Redeem {tile}"), N_("While mortgaged, it earns nothing and cannot grow.")),
    cmd.Boost: (N_("Boost {tile}"), N_("A rival is likely to land there and pay the extra.")),
    cmd.TakeOver: (N_("Take over {tile}"), N_("It is worth more to you than it costs.")),
}


def advice(view: State, seat: Seat, command: cmd.Command, names: Sequence[str]) -> Advice:
    match command:
        case cmd.Move(steps):
            return _move(view, seat, steps)
        case cmd.Bid(amount) if view.auction:
            return _bid(view, seat, view.auction, amount)
        case cmd.Vote(True):
            return Advice(_("Accept the bribe"), _("Your share is worth more than their delay."))
        case cmd.Vote():
            return Advice(_("Refuse the bribe"), _("Their delay is worth more than your share."))
        case cmd.Offer():
            return _offer(view, seat, command, names)
        case cmd.TileCommand():
            tile, (action, reason) = view.content.index[command.tile], ON_A_TILE[type(command)]
            stake = _stake(view, seat, tile) if isinstance(command, cmd.TakeOver) else None
            return Advice(_(action, tile=name_of(view.content.tiles[tile])), stake or _(reason))
    action, reason = PLAIN[type(command)]
    bribe = money(command.amount) if isinstance(command, cmd.Bribe) else ""
    order = ", ".join(map(str, command.order)) if isinstance(command, cmd.Route) else ""
    return Advice(_(action, amount=bribe, order=order), _(reason))


def _move(view: State, seat: Seat, steps: int) -> Advice:
    player, tiles = view.players[seat], view.content.tiles
    place = (player.position + steps) % len(tiles)
    action = _("Play {n}, to {tile}", n=steps, tile=name_of(tiles[place]))
    if len(playable(player)) == 1:
        return Advice(action, _("It is the only card that you can play."))
    estate = view.estates.get(place)
    if estate is None and place in view.content.properties:
        return Advice(
            action, _stake(view, seat, place) or _("It is for sale, and you bid with a rebate.")
        )
    is_billed = estate is not None and estate.owner != seat and prices.rent(view, place) > 0
    if is_billed or isinstance(tiles[place], c.Tax | c.Audit | c.GoToJail):
        return Advice(action, _("It costs you now, but your other cards lead to worse."))
    return Advice(action, _("You owe no rent there, and your other cards play well from it."))


def _bid(view: State, seat: Seat, auction: Auction, amount: int) -> Advice:
    if amount:
        reason = _stake(view, seat, auction.tile) or _("It is worth that much, and not much more.")
        return Advice(_("Bid {amount}", amount=money(amount)), reason)
    if view.players[seat].cash < auction.price:
        return Advice(_("Bid nothing"), _("You cannot afford it."))
    if seat == view.current:
        # The rules raise the lander's 0 to the price.
        reason = _("You landed here, so it is yours at the price unless a rival bids more.")
        return Advice(_("Bid {amount}", amount=money(auction.price)), reason)
    return Advice(_("Bid nothing"), _("Winning it would cost more than it is worth to you."))


def _offer(view: State, seat: Seat, command: cmd.Offer, names: Sequence[str]) -> Advice:
    terms = proposal(view, seat, command)
    action = _(
        "Offer {give} to {name} for {ask}",
        name=names[terms.to],
        give=bundle(view.content, terms.give_cash, terms.give_tiles),
        ask=bundle(view.content, terms.ask_cash, terms.ask_tiles),
    )
    return Advice(action, _("It completes your group."))


def _stake(view: State, seat: Seat, tile: int) -> str | None:
    """What having this tile would do to its group, if that is much."""
    size, estate = len(view.content.group_of[tile]), view.estates.get(tile)
    counts = [holdings.owned_in_group(view, who, tile) for who in range(len(view.players))]
    if size > 1 and counts[seat] == size - 1:
        return _("It completes your group.")
    if estate and counts[estate.owner] == size:
        return _("It breaks up a rival’s group.")
    if size > 1 and not estate and size - 1 in counts:
        return _("A rival needs only this to complete a group.")
    return _("It adds to a group that you have begun.") if counts[seat] else None
