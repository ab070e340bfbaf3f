"""The verbs for tokens, arrows, markers, dice and whole zones."""

import re
from typing import Any

from engine.cardtable.actions import dice, marks, tidying, tokens
from engine.cardtable.model.pieces import FIELD as SIDE
from game.cli.dialects.cardtable.phrase import FIELD, Phrase, Reader, verb
from game.cli.dialects.dialect import Verb
from game.i18n import N_

_DICE = re.compile(r"([0-9]{0,4})d([0-9]{1,4})|([0-9]{1,4})")
_HEAPS: dict[str, Any] = {"graveyard": "graveyard", "exile": "exile"}


def _token(p: Phrase) -> tokens.CreateTokens:
    count, pile, player, tapped = p.number(1), p.flag("pile"), p.player(), p.flag("tapped")
    return tokens.CreateTokens(p.text(), count, pile, player, tapped)


def _copy(p: Phrase) -> tokens.Copy:
    count, pile, player = p.option("count"), p.flag("pile"), p.player()
    return tokens.Copy(p.cards(), count or 1, pile, player)


def _attack(p: Phrase) -> marks.DrawArrows:
    player = p.player()
    card = target.card(FIELD) if player is None and (target := p.after("at")).words else None
    if player is None and card is None:
        player = p.opponent()
    cards = p.cards(FIELD, lambda it: not it.status.tapped)
    return marks.DrawArrows(cards, "attack", card, player)


def _target(p: Phrase) -> marks.DrawArrows:
    player = p.player()
    card = p.after("at").card() if player is None else None
    return marks.DrawArrows(p.cards(), "target", card, player)


def _clear(p: Phrase) -> marks.ClearArrows:
    kind: Any = p.one_of(("attack", "target"))
    everyone = p.flag("all")
    return marks.ClearArrows(kind, p.card() if p.words else None, everyone)


def _marker(p: Phrase) -> Any:
    point, colour, size = p.point(), p.option("colour"), p.option("size")
    if p.flag("remove"):
        return marks.RemoveMarker(p.number())
    x, y = point or (SIDE // 2, SIDE // 2)
    if (marker := p.maybe_number()) is not None:
        return marks.MoveMarker(marker, x, y, colour, size, p.player())
    return marks.PlaceMarker(x, y, colour or 0, 1 if size is None else size, p.player())


def _roll(p: Phrase) -> dice.RollDice:
    if (found := _DICE.fullmatch(p.text().lower() or "d6")) is None:
        raise p.misread()
    return dice.RollDice(int(found[2] or found[3]), int(found[1] or 1))


def _flip(p: Phrase) -> dice.FlipCoins:
    return dice.FlipCoins(None if p.flag("streak") else p.number(1), p.option("thumbs") or 0)


def _random(p: Phrase) -> tidying.TakeRandom:
    player = p.player()
    to: Any = p.after("to").needs(("hand", "battlefield", "exile"))
    return tidying.TakeRandom(_HEAPS[p.needs(_HEAPS)], to, player)


def _empty(p: Phrase) -> tidying.EmptyZone:
    ways: dict[str, Any] = {"library": "shuffle", "bottom": "random_bottom", "exile": "exile"}
    player, to = p.player(), ways[p.after("to").needs(ways)]
    return tidying.EmptyZone(_HEAPS[p.needs(_HEAPS)], to, player)


VERBS: dict[str, Verb[Reader]] = {
    "token": verb(
        "[N] NAME [pile] [tapped] [@PLAYER]",
        N_("Create tokens, such as: token 2 green 3/3 beast"),
        _token,
    ),
    "copy": verb("CARDS [count=N] [pile] [@PLAYER]", N_("Create token copies"), _copy),
    "attack": verb(
        "CARDS [@PLAYER|at CARD]",
        N_("Draw attack arrows; tapping and damage are up to you"),
        _attack,
    ),
    "target": verb("CARDS @PLAYER|at CARD", N_("Draw target arrows"), _target),
    "clear": verb("[attack|target] [all] [CARD]", N_("Clear your arrows, or everyone’s"), _clear),
    "marker": verb(
        "[remove] [N] [at=X,Y] [colour=N] [size=N] [@PLAYER]",
        N_("Place, move or remove a marker"),
        _marker,
    ),
    "roll": verb("[2d20]", N_("Roll dice"), _roll),
    "flip": verb("[N|streak] [thumbs=N]", N_("Flip coins, or flip until you lose"), _flip),
    "tidy": verb(
        "[@PLAYER]", N_("Arrange a battlefield in rows"), lambda p: tidying.Organise(p.player())
    ),
    "random": verb("graveyard|exile to hand|battlefield|exile", N_("Move a random card"), _random),
    "empty": verb("graveyard|exile to library|bottom|exile", N_("Move a whole zone"), _empty),
}
