"""A game of Estates as lines of text: the board, the standings and what there is to decide."""

from collections.abc import Callable
from typing import TypeAlias

from engine.estates import commands as cmd
from engine.estates import dice, holdings, prices
from engine.estates import events as ev
from engine.estates.content import Property
from engine.estates.legal import legal
from engine.estates.state import State
from engine.rules import Seat
from game.cli.console import columns
from game.cli.dialects.dialect import Scene
from game.i18n import _, ngettext
from game.words.estates import log as words
from game.words.estates.terms import market_effect, money, signed_money
from game.words.themed import group_name, name_of

Spell: TypeAlias = Callable[[Scene[State], cmd.Command], str]

_RARELY_WANTED = (cmd.Sell, cmd.Mortgage, cmd.Boost, cmd.Withdraw, cmd.Resign)
"""Possible on most turns, so `options` lists them and the prompt does not."""


def narrate(scene: Scene[State], event: ev.Event) -> str | None:
    line = words.sentence(event, scene.view, scene.names)
    return line.text if line else None


def board(scene: Scene[State]) -> list[str]:
    view = scene.view
    rows: list[tuple[object, ...]] = [("#", _("Tile"), _("Group"), "", _("Here"))]
    for place, tile in enumerate(view.content.tiles):
        here = [
            scene.names[s] for s in holdings.survivors(view) if view.players[s].position == place
        ]
        group = _group(tile) if isinstance(tile, Property) else ""
        rows.append((place, name_of(tile), group, _standing(scene, place), ", ".join(here)))
    return columns(rows)


def _group(tile: Property) -> str:
    return group_name(tile.group) or tile.group


def _standing(scene: Scene[State], place: int) -> str:
    """What a tile costs, or whose it is and what it earns."""
    view = scene.view
    if place not in view.content.properties:
        return ""
    if (estate := view.estates.get(place)) is None:
        return _("free, from {price}", price=money(prices.market_price(view, place)))
    facts = {
        _("yours")
        if estate.owner == scene.seat
        else _("owned by {name}", name=scene.names[estate.owner]): True,
        _("level {n}", n=estate.level): estate.level > 0,
        _("boost {n}", n=estate.boosts): estate.boosts > 0,
        _("spotlight"): view.spotlight is not None and view.spotlight.tile == place,
        _("mortgaged"): estate.mortgaged,
        _("rent {amount}", amount=money(prices.rent(view, place))): not estate.mortgaged,
    }
    return ", ".join(fact for fact, holds in facts.items() if holds)


def players(scene: Scene[State]) -> list[str]:
    view = scene.view
    hand = _("Hand") if view.content.full_hand else ""
    heading = ("", _("Player"), _("Cash"), _("Points"), _("Worth"), hand, _("At"))
    rows: list[tuple[object, ...]] = [heading]
    for seat, player in enumerate(view.players):
        at = _("in jail") if player.jailed else name_of(view.content.tiles[player.position])
        rows.append(
            (
                seat + 1,
                scene.names[seat],
                money(player.cash),
                holdings.points(view, seat),
                money(holdings.net_worth(view, seat)),
                "-".join(map(str, player.route)) or " ".join(map(str, player.hand)),
                _("out") if player.out else at,
            )
        )
    return columns(rows)


def offers(scene: Scene[State]) -> list[str]:
    view = scene.view
    rows = [(o.id, words.offer_terms(view.content, o, scene.names)) for o in view.offers]
    return columns(rows) or [_("You have no open offer.")]


def market(scene: Scene[State]) -> list[str]:
    view = scene.view
    due = [(_("Until turn {n}", n=now.turn + 1), now) for now in [view.market] if now]
    due += [(_("From turn {n}", n=next_one.turn + 1), next_one) for next_one in view.forecast]
    events = [(when, view.content.events[scheduled.event]) for when, scheduled in due]
    rows = [(when, name_of(event), market_effect(event)) for when, event in events]
    return columns(rows) or [_("This game has no market events.")]


def options(scene: Scene[State], spell: Spell, skip: tuple[type, ...] = ()) -> list[str]:
    """What the player can do now, as it would be typed, each with what would come of it."""
    if (seat := scene.seat) is None:
        return [_("You are watching, not playing.")]
    rows = [
        (f"  {spell(scene, option.command)}", _effect(scene, seat, option.command))
        for option in legal(scene.view, seat)
        if option.refusal is None and not isinstance(option.command, skip)
    ]
    return columns(rows) or [_("There is nothing to do just now.")]


def prompt(scene: Scene[State], spell: Spell) -> list[str]:
    view, seat = scene.view, scene.seat
    if seat is None:
        return []
    cash = money(view.players[seat].cash)
    if view.auction is not None:
        tile = view.content.properties[view.auction.tile]
        text = _(
            "Your bid for {tile} ({group})? You have {cash}.",
            tile=name_of(tile),
            group=_group(tile),
            cash=cash,
        )
    elif view.ballot is not None:
        amount = money(view.ballot.amount)
        text = _(
            "Free {name} for a share of {amount}?", name=scene.names[view.current], amount=amount
        )
    else:
        points = holdings.points(view, seat)
        text = _("Your turn. Cash {cash}, points {points}.", cash=cash, points=points)
    return [text, *options(scene, spell, _RARELY_WANTED)]


def _effect(scene: Scene[State], seat: Seat, command: cmd.Command) -> str:
    view = scene.view
    match command:
        case cmd.Move(steps):
            place = (view.players[seat].position + steps) % len(view.content.tiles)
            tile = view.content.tiles[place]
            if isinstance(tile, Property):
                return f"{name_of(tile)} ({_group(tile)}): {_standing(scene, place)}"
            return name_of(tile)
        case cmd.Roll() if view.players[seat].jailed:
            tries = dice.tries_left(view, seat)
            return ngettext(
                "doubles free you; {n} try left", "doubles free you; {n} tries left", tries
            )
        case cmd.PayFine():
            return signed_money(-view.content.rules.jail_fine)
        case cmd.Bid(0) if seat == view.current:
            return _("you landed here, so this bids the price if you can pay it")
        case cmd.Bid(amount) | cmd.Bribe(amount) if amount:
            return _("or more")
        case cmd.Route():
            return _("in any order; your tiles earn nothing until it ends")
        case cmd.TileCommand():
            return signed_money(_GAINS[type(command)](view, view.content.index[command.tile]))
        case cmd.Accept(number):
            offer = next(offer for offer in view.offers if offer.id == number)
            return words.offer_terms(view.content, offer, scene.names)
    return ""


_GAINS: dict[type, Callable[[State, int], int]] = {
    cmd.Build: lambda view, place: -view.content.properties[place].house_cost,
    cmd.Sell: lambda view, place: prices.sale_value(view.content.properties[place]),
    cmd.Mortgage: lambda view, place: prices.mortgage_value(view.content.properties[place]),
    cmd.Redeem: lambda view, place: -prices.redemption_cost(view.content.properties[place]),
    cmd.Boost: lambda view, place: -prices.boost_cost(view, place),
    cmd.TakeOver: lambda view, place: -prices.takeover_cost(view, place),
}
