"""The verbs that act on a library."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from engine.cardtable.actions import dig, library, looking
from engine.cardtable.model.filters import Filter, Preset
from game.cli.dialects.cardtable.phrase import Phrase, Reader, verb
from game.cli.dialects.dialect import Verb, mistake
from game.i18n import N_, _

_PRESETS: dict[str, Preset] = {
    "discover": "discover",
    "cascade": "cascade",
    "until": "reveal_until",
    "jodah": "jodah",
    "sunbird": "sunbird",
    "custom": "custom",
}
_OUTLETS = ("top", "bottom", "graveyard", "exile", "hand", "battlefield", "stack")


def _from_top(kind: Callable[..., Any], **more: str) -> Callable[[Phrase], Any]:
    return lambda p: kind(player=p.player(), count=p.number(1), **more)


def _exile_top(p: Phrase) -> library.ExileTop:
    command = library.ExileTop(p.number(1), player=p.player())
    if p.flag("blind"):
        return replace(command, how="blind")
    return replace(command, how="face_down") if p.flag("facedown") else command


def _shuffle(p: Phrase) -> library.Shuffle:
    p.flag("top")
    return library.Shuffle(
        p.maybe_number(), "bottom" if p.flag("bottom") else "top", player=p.player()
    )


def _search(p: Phrase) -> looking.Search:
    how: Any = p.one_of(("land", "view")) or "search"
    return looking.Search(how, player=p.player())


def _done(p: Phrase) -> looking.CloseLook:
    """A search ends with a shuffle, unless the player declines it."""
    look = p.view.players[p.seat or 0].look
    asked = p.one_of(("shuffle", "noshuffle"))
    return looking.CloseLook(
        asked == "shuffle" if asked else bool(look and look.kind in ("search", "land"))
    )


def _route(p: Phrase) -> dig.Route | looking.CloseLook:
    """`route bear to top; forest, #4 to bottom`."""
    look = p.view.players[p.seat or 0].look
    if look and look.kind != "dig" and not p.words:
        return _done(p)
    if look and look.kind in looking.SEARCHES:
        raise mistake(_("Type library to see it, move CARD to hand, and then done."))
    chosen: dict[str, Any] = {key: value for key in ("hits", "rest") if (value := p.value(key))}
    for clause in filter(str.strip, p.text().split(";")):
        part = p.part(clause)
        outlet = part.after("to").needs(_OUTLETS)
        chosen[outlet] = (*chosen.get(outlet, ()), *part.cards(("library",)))
    return dig.Route(**chosen)


def _words(text: str | None) -> tuple[str, ...]:
    return tuple(text.lower().split(",")) if text else ()


def _dig(p: Phrase) -> dig.Dig:
    wanted = Filter(
        nonland=p.flag("nonland"),
        supertypes=_words(p.value("supertype")),
        types=_words(p.value("type")),
        min_value=p.option("min_value"),
        max_value=p.option("max_value"),
        colours=(p.value("colours") or "").upper(),
        name=p.value("name") or "",
    )
    preset = _PRESETS.get(p.one_of(_PRESETS) or "", "reveal_n")
    return dig.Dig(
        preset, p.number(1), wanted, p.option("depth"), p.option("repeat") or 1, player=p.player()
    )


def _steal(p: Phrase) -> library.Steal:
    return library.Steal(player=p.player(), card=p.card(("library",)) if p.words else None)


_COUNT = "[N] [@PLAYER]"
VERBS: dict[str, Verb[Reader]] = {
    "draw": verb(_COUNT, N_("Draw cards"), _from_top(library.Draw)),
    "mill": verb(_COUNT, N_("Put the top cards in the graveyard"), _from_top(library.Mill)),
    "manifest": verb(
        _COUNT, N_("Put the top cards into play, face down"), _from_top(library.Manifest)
    ),
    "exiletop": verb(f"{_COUNT} [facedown|blind]", N_("Exile the top cards"), _exile_top),
    "shuffle": verb(
        "[top|bottom N] [@PLAYER]", N_("Shuffle a library, or one end of it"), _shuffle
    ),
    "scry": verb(
        _COUNT, N_("Look at the top cards, and route them"), _from_top(looking.LookAt, how="scry")
    ),
    "surveil": verb(
        _COUNT,
        N_("Look at the top cards, and route them"),
        _from_top(looking.LookAt, how="surveil"),
    ),
    "look": verb(
        f"{_COUNT} [bottom]",
        N_("Look at one end of a library"),
        lambda p: looking.LookAt(
            p.number(1), "bottom" if p.flag("bottom") else "top", player=p.player()
        ),
    ),
    "search": verb("[land|view] [@PLAYER]", N_("Look through a library"), _search),
    "dig": verb(
        "[discover|cascade|until|jodah|sunbird|custom] N [nonland] [type=|supertype=|"
        "min_value=|max_value=|colours=|name=|depth=|repeat=]",
        N_("Reveal cards, to find some"),
        _dig,
    ),
    "route": verb(
        "[CARDS to PLACE; ...] [hits=PLACE] [rest=PLACE]",
        N_("Send the cards that you are looking at to their places"),
        _route,
    ),
    "done": verb("[shuffle|noshuffle]", N_("Stop looking; a search then shuffles"), _done),
    "top": verb(
        "[always|off] [@PLAYER]",
        N_("Reveal or hide the top card"),
        lambda p: library.RevealTop(not p.flag("off"), p.flag("always"), player=p.player()),
    ),
    "steal": verb("@PLAYER [CARD]", N_("Take a card from a library without showing it"), _steal),
    "wheel": verb(
        _COUNT,
        N_("Shuffle the hand in, and draw again"),
        lambda p: library.Wheel(p.maybe_number(), player=p.player()),
    ),
}
