"""Estates, typed: the words that a player writes, and the commands that they stand for."""

import re
from collections.abc import Callable
from typing import TypeAlias

import msgspec

from engine.estates import commands as cmd
from engine.estates import events as ev
from engine.estates.state import State
from game.cli.dialects.dialect import (
    Dialect,
    Scene,
    Verb,
    is_number,
    mistake,
    pick,
    read_number,
    read_player,
)
from game.cli.dialects.estates import sheets
from game.i18n import N_, _
from game.words.estates.advice import advice
from game.words.themed import name_of

Reader: TypeAlias = Callable[[Scene[State], str], cmd.Command | list[str]]

# A comma parts two things, unless it stands before the thousands of a number.
_AND = re.compile(r"\+|(?<!\d),|,(?!\d{3}\b)")
_FOR = re.compile(r"(?:^|\s)for(?:\s|$)", re.IGNORECASE)


def _place(view: State, text: str) -> int:
    """A tile by its id, its name, enough of either, or its number on the board."""
    tiles = view.content.tiles
    if text in view.content.index:
        return view.content.index[text]
    if is_number(text) and read_number(text) < len(tiles):
        return read_number(text)
    unknown = _("No tile is called {text}. Type board for a list.", text=repr(text))
    return pick(text, [(name_of(tile), tile.name, tile.id) for tile in tiles], unknown)


def _tile(scene: Scene[State], text: str) -> str:
    """With no text, the tile that the player stands on."""
    here = None if text or scene.seat is None else scene.view.players[scene.seat].position
    return scene.view.content.tiles[_place(scene.view, text) if here is None else here].id


def _on_tile(kind: Callable[[str], cmd.Command]) -> Reader:
    return lambda scene, text: kind(_tile(scene, text))


def _with_number(kind: Callable[[int], cmd.Command]) -> Reader:
    return lambda _scene, text: kind(read_number(text))


def _always(command: cmd.Command) -> Reader:
    return lambda _scene, _text: command


def _on_offer(kind: Callable[[int], cmd.Command], *, own: bool = False) -> Reader:
    """The offer's number may be left out when there is only one."""

    def read(scene: Scene[State], text: str) -> cmd.Command:
        if text:
            return kind(read_number(text))
        offers = [o.id for o in scene.view.offers if (o.sender if own else o.to) == scene.seat]
        if len(offers) != 1:
            raise mistake(_("Add the offer's number. Type offers for a list."))
        return kind(offers[0])

    return read


def _offer(scene: Scene[State], text: str) -> cmd.Command:
    player, _space, terms = text.partition(" ")
    sides = _FOR.split(terms, maxsplit=1)
    if len(sides) != 2:
        raise mistake(_("Write it like this: offer Ada 100, rope walk for eel quay"))
    give, ask = (_side(scene, side) for side in sides)
    return cmd.Offer(read_player(scene.names, player.rstrip(":,")), *give, *ask)


def _side(scene: Scene[State], text: str) -> tuple[int, tuple[str, ...]]:
    things = [thing for part in _AND.split(text) if (thing := part.strip())]
    things = [thing for thing in things if thing.lower() != "nothing"]
    cash = [thing for thing in things if is_number(thing) and not thing.startswith("#")]
    tiles = tuple(_tile(scene, thing) for thing in things if thing not in cash)
    return sum(map(read_number, cash)), tiles


def _route(scene: Scene[State], text: str) -> cmd.Command:
    order = tuple(map(read_number, text.replace(",", " ").split()))
    return cmd.Route(order or scene.view.content.full_hand)


def _resign(_scene: Scene[State], text: str) -> cmd.Command | list[str]:
    if text.lower() != "now":
        return [_("You would be out for the rest of the game. To do it, type: resign now")]
    return cmd.Resign()


def _spell(scene: Scene[State], command: cmd.Command) -> str:
    match command:
        case cmd.Offer():
            give = _spell_side(command.give_cash, command.give_tiles)
            ask = _spell_side(command.ask_cash, command.ask_tiles)
            return f"offer {command.to + 1} {give} for {ask}"
        case cmd.Route(order):
            return " ".join(map(str, ["route", *order]))
        case cmd.TakeOver(tile):
            return f"take {tile}"
    if command in _WORDS:
        return _WORDS[command]
    return " ".join(map(str, [command.__struct_config__.tag, *msgspec.structs.astuple(command)]))


def _spell_side(cash: int, tiles: tuple[str, ...]) -> str:
    return ", ".join([str(cash), *tiles] if cash else tiles) or "nothing"


def _follow_up(scene: Scene[State], event: ev.Event) -> str | None:
    if isinstance(event, ev.Offered) and event.offer.to == scene.seat:
        return _("Type accept {offer} or decline {offer}.", offer=event.offer.id)
    return None


_WORDS: dict[cmd.Command, str] = {
    cmd.Bid(0): "pass",
    cmd.EndTurn(): "end",
    cmd.UseJailCard(): "card",
    cmd.PayFine(): "fine",
    cmd.Vote(True): "yes",
    cmd.Vote(False): "no",
    cmd.Resign(): "resign now",
}

_VERBS: dict[str, Verb[Reader]] = {
    "move": Verb("N", N_("Play a card from your hand"), _with_number(cmd.Move)),
    "roll": Verb("", N_("Roll, in a game with dice"), _always(cmd.Roll())),
    "bid": Verb("AMOUNT", N_("Make your sealed bid"), _with_number(cmd.Bid)),
    "pass": Verb("", N_("Bid nothing"), _always(cmd.Bid(0))),
    "end": Verb("", N_("End your turn"), _always(cmd.EndTurn())),
    "build": Verb("TILE", N_("Raise a building"), _on_tile(cmd.Build)),
    "sell": Verb("TILE", N_("Sell a building"), _on_tile(cmd.Sell)),
    "mortgage": Verb("TILE", N_("Mortgage a tile"), _on_tile(cmd.Mortgage)),
    "redeem": Verb("TILE", N_("Pay a mortgage off"), _on_tile(cmd.Redeem)),
    "boost": Verb("TILE", N_("Raise a tile's next rent"), _on_tile(cmd.Boost)),
    "take": Verb("", N_("Take over the tile that you stand on"), _on_tile(cmd.TakeOver)),
    "offer": Verb("PLAYER GIVE for ASK", N_("Offer cash and tiles, parted by commas"), _offer),
    "accept": Verb("[OFFER]", N_("Accept an offer"), _on_offer(cmd.Accept)),
    "decline": Verb("[OFFER]", N_("Decline an offer"), _on_offer(cmd.Decline)),
    "withdraw": Verb("[OFFER]", N_("Take your offer back"), _on_offer(cmd.Withdraw, own=True)),
    "card": Verb("", N_("Leave jail with a jail card"), _always(cmd.UseJailCard())),
    "fine": Verb("", N_("Pay to leave jail, in a game with dice"), _always(cmd.PayFine())),
    "bribe": Verb("AMOUNT", N_("Offer the others a bribe to free you"), _with_number(cmd.Bribe)),
    "route": Verb("[N ...]", N_("Leave jail by a Legal Route, in this order"), _route),
    "yes": Verb("", N_("Accept a bribe"), _always(cmd.Vote(True))),
    "no": Verb("", N_("Refuse a bribe"), _always(cmd.Vote(False))),
    "resign": Verb("", N_("Give up this game"), _resign),
    "board": Verb("", N_("Show every tile"), lambda scene, _text: sheets.board(scene)),
    "players": Verb("", N_("Show cash and points"), lambda scene, _text: sheets.players(scene)),
    "offers": Verb("", N_("Show your open offers"), lambda scene, _text: sheets.offers(scene)),
    "market": Verb("", N_("Show the forecast"), lambda scene, _text: sheets.market(scene)),
    "options": Verb(
        "", N_("Show all that you can do now"), lambda scene, _text: sheets.options(scene, _spell)
    ),
}

ESTATES: Dialect[State, cmd.Command, ev.Event] = Dialect(
    verbs=_VERBS,
    spell=_spell,
    reason=lambda scene, seat, command: advice(scene.view, seat, command, scene.names).reason,
    narrate=sheets.narrate,
    prompt=lambda scene: sheets.prompt(scene, _spell),
    follow_up=_follow_up,
)
