"""The verbs that act on cards."""

from collections.abc import Callable
from typing import Any, Literal

from engine.cardtable.actions import (
    attachments,
    control,
    counters,
    piles,
    showing,
    stack,
    stats,
    status,
    tidying,
)
from engine.cardtable.actions.moving import Move
from engine.cardtable.core.zones import Position
from engine.cardtable.model.cards import name_key
from engine.cardtable.model.pieces import ZoneKind
from game.cli.dialects.cardtable.phrase import FIELD, IN_HAND, Phrase, Reader, verb
from game.cli.dialects.dialect import Verb
from game.i18n import N_
from game.words.cards.terms import card_name

_ZONES = ("hand", "battlefield", "graveyard", "exile", "command", "sideboard", "library")
_PLACES: dict[str, Position] = {
    "top": "top",
    "bottom": "bottom",
    "random": "random",
    "shuffle": "shuffle",
    "randombottom": "random_bottom",
}
_SOURCES: tuple[ZoneKind, ...] = (
    "battlefield", "stack", "hand", "graveyard", "exile", "command", "library", "sideboard",
)  # fmt: skip


def _face(p: Phrase, key: int, typed: str) -> int:
    """A card that is called by its other face's name is played as that face."""
    card = p.view.pieces[key].card
    fits = (
        i
        for i, it in enumerate(card.faces if card else ())
        if name_key(typed) in name_key(f"{it.name}/{card_name(it.name)}")
    )
    return next(fits, 0)


def _play(p: Phrase) -> Any:
    """What cannot stay on a battlefield goes to the stack instead."""
    down, tapped, typed = p.flag("facedown"), p.flag("tapped"), " ".join(p.words)
    cards = p.cards(IN_HAND)
    face = _face(p, cards[0], typed) if len(cards) == 1 else 0
    pieces = [p.view.pieces[key] for key in cards]
    faces = [it.card.face(face) for it in pieces if it.card]
    is_spell = any(it.has_type("instant") or it.has_type("sorcery") for it in faces)
    if not down and (is_spell or any(it.zone.kind == "command" for it in pieces)):
        return stack.Cast(cards, face)
    return Move(cards, "battlefield", face_down=down, tapped=tapped, face=face)


def _cast(p: Phrase) -> stack.Cast:
    down, typed = p.flag("facedown"), " ".join(p.words)
    cards = p.cards(IN_HAND)
    return stack.Cast(cards, _face(p, cards[0], typed) if len(cards) == 1 else 0, down)


def _move(p: Phrase) -> Move:
    down, blind, tapped = p.flag("facedown"), p.flag("blind"), p.flag("tapped")
    player, point, where = p.player(), p.point(), p.after("to")
    place, depth = where.one_of(_PLACES), where.maybe_number()
    to: Any = where.one_of(_ZONES) or ("library" if place or depth else None)
    if to is None or where.words:
        raise p.misread()
    position = depth - 1 if depth else _PLACES[place or "top"]
    cards = p.cards([it for it in _SOURCES if it != to] + [to])
    points = (point,) * len(cards) if point else ()
    return Move(cards, to, position, points, player, down or blind, blind, tapped)


def _send(to: Literal["hand", "graveyard", "exile"]) -> Callable[[Phrase], Move]:
    def read(p: Phrase) -> Move:
        down = p.flag("facedown")
        return Move(p.cards([it for it in _SOURCES if it != to]), to, face_down=down)

    return read


def _untap(p: Phrase) -> Any:
    player = p.player()
    if p.flag("all") or not p.words:
        return tidying.UntapAll(player)
    return status.Tap(p.cards(FIELD, lambda it: it.status.tapped), on=False)


def _toggle(kind: Callable[[tuple[int, ...], bool], Any], field: str) -> Callable[[Phrase], Any]:
    def read(p: Phrase) -> Any:
        cards = p.cards()
        pieces = [p.view.pieces[key] for key in cards]
        holders = pieces if field == "face_down" else [it.status for it in pieces]
        return kind(cards, not all(getattr(it, field) for it in holders))

    return read


def _on(p: Phrase) -> tuple[int, ...]:
    """The cards after the first `on`, since a card's name may hold another."""
    lowered = [word.lower() for word in p.words]
    if "on" not in lowered:
        raise p.misread()
    spot = lowered.index("on")
    rest = p.part(" ".join(p.words[spot + 1 :]))
    del p.words[spot:]
    return rest.cards()


def _counter(p: Phrase) -> Any:
    temporary = p.flag("eot")
    cards = _on(p)
    how = p.one_of(("set", "times", "temporary", "lasting"))
    amount = p.number(2 if how == "times" else 1)
    name = p.text()
    if how == "times":
        return counters.MultiplyCounters(cards, name, amount)
    if how in ("temporary", "lasting"):
        return counters.MakeCountersTemporary(cards, name or "+1/+1", how == "temporary")
    kind = counters.SetCounters if how else counters.AddCounters
    return kind(cards, name or "+1/+1", amount, temporary)


def _keyword(p: Phrase) -> counters.SetKeyword:
    temporary, cards = p.flag("eot"), _on(p)
    on = not p.flag("remove")
    return counters.SetKeyword(cards, p.text(), on, temporary)


def _pump(p: Phrase) -> Any:
    how, pair, temporary = p.one_of(("fix", "reset")), p.pair(), p.flag("eot")
    if how == "reset":
        return stats.ResetStats(p.cards(FIELD))
    if how == "fix":
        return stats.FixStats(p.cards(FIELD), pair)
    if pair is None:
        raise p.misread()
    return stats.ModifyStats(p.cards(FIELD), *pair, temporary)


def _label(p: Phrase) -> Any:
    colour, cards = p.option("colour"), _on(p)
    if p.flag("remove"):
        return status.RemoveLabel(cards, p.text() or None)
    return status.AddLabel(cards, p.text(), colour or 0)


def _highlight(p: Phrase) -> status.Highlight:
    colour, off = p.option("colour"), p.flag("off")
    return status.Highlight(p.cards(), None if off else colour or 0)


def _attach(p: Phrase) -> attachments.Attach:
    host = p.after("to").card(FIELD)
    return attachments.Attach(p.cards(), host)


def _tuck(p: Phrase) -> attachments.ExileUnder:
    host = p.after("under").card()
    return attachments.ExileUnder(p.cards(), host)


def _give(p: Phrase) -> control.GiveControl:
    player = p.after("to").someone()
    return control.GiveControl(p.cards(FIELD), player)


def _take(p: Phrase) -> control.TakeControl:
    temporary = p.flag("eot")
    return control.TakeControl(p.cards(FIELD), temporary)


def _show(p: Phrase) -> showing.Show:
    players = p.players()
    return showing.Show(p.cards((*IN_HAND, "battlefield")), players)


def _pile(p: Phrase) -> Any:
    if (size := p.option("size")) is not None:
        return piles.ResizePile(p.card(FIELD), size)
    return piles.Pile(p.cards(FIELD))


def _unpile(p: Phrase) -> piles.Unpile:
    count, together = p.option("count"), p.flag("together")
    return piles.Unpile(p.card(FIELD, lambda it: it.count > 1), count or 1, together)


VERBS: dict[str, Verb[Reader]] = {
    "play": verb(
        "CARDS [tapped] [facedown]", N_("Put a permanent into play, or cast a spell"), _play
    ),
    "cast": verb("CARDS [facedown]", N_("Put a card on the stack"), _cast),
    "activate": verb(
        "CARDS", N_("Put an ability on the stack"), lambda p: stack.Activate(p.cards())
    ),
    "resolve": verb(
        "[CARD]",
        N_("Resolve the top of the stack"),
        lambda p: stack.Resolve(p.card(("stack",)) if p.words else None),
    ),
    "tap": verb(
        "CARDS",
        N_("Tap cards"),
        lambda p: status.Tap(p.cards(FIELD, lambda it: not it.status.tapped)),
    ),
    "untap": verb("[CARDS] [@PLAYER]", N_("Untap cards, or everything"), _untap),
    "move": verb(
        "CARDS to ZONE|top|bottom|random|shuffle|N",
        N_("Move cards anywhere; also takes tapped, facedown, blind, @PLAYER and at=X,Y"),
        _move,
    ),
    "bury": verb("CARDS", N_("Put cards in the graveyard"), _send("graveyard")),
    "exile": verb("CARDS [facedown]", N_("Exile cards"), _send("exile")),
    "bounce": verb("CARDS", N_("Put cards in their owner’s hand"), _send("hand")),
    "counter": verb(
        "[set|times|temporary|lasting] [N] [KIND] on CARDS [eot]",
        N_("Add counters, +1/+1 by default; eot is until end of turn"),
        _counter,
    ),
    "keyword": verb("[remove] WORD on CARDS [eot]", N_("Give or remove a keyword"), _keyword),
    "pump": verb("[fix|reset] +N/+N CARDS [eot]", N_("Change power and toughness"), _pump),
    "transform": verb("CARDS", N_("Turn to the other face"), lambda p: status.Transform(p.cards())),
    "turn": verb(
        "CARDS", N_("Turn face down, or face up"), _toggle(status.TurnFaceDown, "face_down")
    ),
    "phase": verb("CARDS", N_("Phase out, or in"), _toggle(status.PhaseOut, "phased_out")),
    "freeze": verb(
        "CARDS",
        N_("Stop cards from untapping, or let them"),
        _toggle(status.StayTapped, "stays_tapped"),
    ),
    "label": verb("[remove] TEXT on CARDS [colour=N]", N_("Add or remove a label"), _label),
    "highlight": verb("CARDS [off] [colour=N]", N_("Highlight cards"), _highlight),
    "attach": verb("CARDS to CARD", N_("Attach cards"), _attach),
    "detach": verb("CARDS", N_("Detach cards"), lambda p: attachments.Detach(p.cards(FIELD))),
    "tuck": verb("CARDS under CARD", N_("Exile cards under another"), _tuck),
    "untuck": verb(
        "CARDS", N_("Ungroup exiled cards"), lambda p: attachments.Ungroup(p.cards(("exile",)))
    ),
    "give": verb("CARDS to PLAYER", N_("Give control"), _give),
    "take": verb("CARDS [eot]", N_("Take control"), _take),
    "show": verb("CARDS [@PLAYER ...]", N_("Show cards to everyone, or to some"), _show),
    "hide": verb(
        "CARDS",
        N_("Stop showing cards"),
        lambda p: showing.StopShowing(
            p.cards((*IN_HAND, "battlefield"), lambda it: bool(it.shown))
        ),
    ),
    "pile": verb("CARDS [size=N]", N_("Pile cards, or resize a pile of tokens"), _pile),
    "unpile": verb("CARD [count=N] [together]", N_("Take from a pile, or split it"), _unpile),
}
