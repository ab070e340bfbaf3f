"""Which rows a subject is offered: in a menu, for a key and in the palette."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from engine.cardtable.model.pieces import ZoneKind
from game.i18n import N_, _, ngettext
from game.screens.cardtable.actions.groups import GROUPS
from game.screens.cardtable.actions.registry import rows
from game.screens.cardtable.actions.rows import TABLE, Call, Context, Row, Subject, is_silent
from game.words.cards.terms import card_name

HEADINGS: dict[Context, tuple[str, str]] = {
    "card": (N_("Card"), "rectangle-vertical"),
    "library": (N_("Library"), "layers"),
    "hand": (N_("Hand"), "hand"),
    "graveyard": (N_("Graveyard"), "skull"),
    "exile": (N_("Exile"), "ban"),
    "command": (N_("Command zone"), "crown"),
    "sideboard": (N_("Sideboard"), "archive"),
    "stack": (N_("Stack"), "layers-2"),
    "plane": (N_("Plane"), "orbit"),
    "scheme_deck": (N_("Schemes"), "drama"),
    "schemes": (N_("In motion"), "drama"),
    "player": (N_("Player"), "user-round"),
    "marker": (N_("Marker"), "map-pin"),
    "note": (N_("Note"), "sticky-note"),
    "table": (N_("Table"), "layout-grid"),
}
"""Each context's name and icon."""
ZONES: dict[Context, ZoneKind] = {
    "library": "library", "hand": "hand", "graveyard": "graveyard", "exile": "exile",
    "command": "command", "sideboard": "sideboard", "stack": "stack", "plane": "plane",
    "scheme_deck": "scheme_deck", "schemes": "schemes",
}  # fmt: skip
PILES = ("library", "graveyard", "exile", "sideboard", "plane", "scheme_deck")
"""Pointing at one of these means the pile, more than the card on top."""


class Offer(NamedTuple):
    row: Row
    call: Call


class Entry(NamedTuple):
    """A line of a menu: an action, or a submenu."""

    key: str
    label: str
    icon: str
    offer: Offer | None = None
    children: tuple[Entry, ...] = ()


def contexts(call: Call) -> list[Context]:
    """What the subject can be taken for, the likeliest first. The table is always the last."""
    subject, found = call.subject, list[Context]()
    if subject.marker is not None:
        found.append("marker")
    if subject.note is not None:
        found.append("note")
    if call.cards:
        found.append("card")
    for context, kind in ZONES.items():
        if subject.zone and subject.zone.kind == kind:
            found.insert(0 if kind in PILES else len(found), context)
    if subject.player is not None and not found:
        found.append("player")
    return [*found, "table"]


def offered(call: Call, context: Context) -> list[Row]:
    plays = call.table.seat is not None and not call.table.transport
    wanted = (row for row in rows().values() if row.context == context and (plays or row.anyone))
    return sorted((row for row in wanted if row.suits(call)), key=lambda row: row.rank)


def aimed(call: Call, context: Context) -> Call:
    """The call as a key or the palette makes it: for oneself, unless another's is pointed at."""
    if context == "table":
        return call if call.player == call.seat else replace(call, subject=TABLE)
    if context in contexts(call):
        return call
    if context in ZONES:
        return replace(call, subject=Subject(zone=call.view.zone(ZONES[context], call.seat)))
    if context == "card":
        return replace(call, subject=Subject(tuple(sorted(call.table.selected))))
    return replace(call, subject=Subject(player=call.seat)) if context == "player" else call


def for_key(call: Call) -> Offer | None:
    """A card's keys come first, then a library's, then the table's."""
    order = contexts(call)
    if order == ["table"] or (order[0] in PILES and order[0] != "library" and "card" in order):
        order.insert(0, "card")
    for context in order:
        here = aimed(call, context)
        for row in offered(here, context) if _has_key(context, call.key) else ():
            if call.key in row.keys:
                return Offer(row, here)
    return None


def _has_key(context: Context, key: str) -> bool:
    return any(row.context == context and key in row.keys for row in rows().values())


def everything(call: Call) -> Iterator[Offer]:
    """For the palette. With no card to act on, its rows are there too, to say so."""
    near = contexts(call)
    for context in dict.fromkeys([*near, *HEADINGS]):
        here = aimed(call, context)
        if context == "card" and not here.cards and call.table.seat is not None:
            yield from (Offer(row, here) for row in rows().values() if row.context == "card")
        elif context in near or context not in ("marker", "note"):
            yield from (Offer(row, here) for row in offered(here, context))


def heading(call: Call, context: Context) -> str:
    """What a menu is about, and whose it is if it is another's."""
    if context == "card" and call.cards:
        if len(call.cards) > 1:
            return ngettext("{n} card", "{n} cards", len(call.cards))
        piece = call.piece
        is_mine = piece.is_known_to(call.seat) and not call.table.is_covered(call.seat)
        card = piece.card if piece.is_public or is_mine else None
        return card_name(card.name) if card else _("Card")
    name = call.table.names[call.player]
    if context == "player":
        return name
    words = _(HEADINGS[context][0])
    return words if call.player == call.seat or context == "card" else f"{words} · {name}"


def menu(call: Call) -> tuple[Entry, ...]:
    """The subject's own rows, and then a submenu for each other thing that it can be taken for."""
    first, *others = contexts(call)
    entries = list(_entries(call, first))
    asides = [(context, call) for context in others if context != "table"]
    if first == "player" and not call.view.players[call.player].phantom:
        for context in ("library", "hand", "graveyard", "exile"):
            zone = call.view.zone(ZONES[context], call.player)
            asides.append((context, replace(call, subject=Subject(zone=zone))))
    for context, aside in asides:
        if children := _entries(aside, context):
            name, icon = HEADINGS[context]
            label = _("Top card") if context == "card" and first != "plane" else _(name)
            entries.append(Entry(f"zone:{context}", label, icon, children=children))
    return tuple(entries)


def _entries(call: Call, context: Context) -> tuple[Entry, ...]:
    ranked: list[tuple[int, Entry]] = []
    members: dict[str, list[Row]] = {}
    for row in offered(call, context):
        if context != "card" or not is_silent(row.obstacle(call)):
            members.setdefault(row.group, []).append(row)
    for name, group in members.items():
        lines = tuple(_lines(call, group))
        if not name:
            ranked += zip((row.rank for row in group), lines, strict=True)
            continue
        label, icon, rank = GROUPS[name]
        whole = Entry(f"group:{context}:{name}", _(label), icon, children=lines)
        ranked.append((rank, whole if len(lines) > 1 else lines[0]))
    return tuple(entry for _rank, entry in sorted(ranked, key=lambda pair: pair[0]))


def _lines(call: Call, group: Iterable[Row]) -> Iterator[Entry]:
    return (Entry(row.id, row.words(call), row.icon, Offer(row, call)) for row in group)
