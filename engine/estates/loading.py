"""The files of an Estates mod, and how they become `Content`."""

import re
from typing import Annotated, cast

from msgspec import Meta, Struct

from engine.estates.checking import problems
from engine.estates.content import (
    MAX_CARDS,
    MAX_TILES,
    Card,
    Content,
    MarketEvent,
    Property,
    RuleValues,
    Tile,
)
from engine.mods.document import Table
from engine.mods.loading import ModFormat
from engine.mods.merging import Merged, Section
from engine.mods.problems import Flaw, quoted
from engine.mods.theming import THEME_SECTIONS, Theming
from engine.mods.values import read

DEFAULT_GAP_TURNS = 6


class Forecast(Struct, frozen=True):
    gap_turns: Annotated[int, Meta(ge=0, le=10_000)] = DEFAULT_GAP_TURNS
    """The turns between events. It may be 0 only in a mod that has none."""


TILES = Section("tile", "data/properties.toml", Tile, MAX_TILES, "tiles")
CHANCE = Section("chance", "data/cards.toml", Card, MAX_CARDS, "cards")
COMMUNITY = Section("community", "data/cards.toml", Card, MAX_CARDS, "cards")
RULES = Section("rules", "data/rules.toml", RuleValues)
FORECAST = Section("forecast", "data/events.toml", Forecast)
EVENTS = Section("event", "data/events.toml", MarketEvent, MAX_CARDS, "events")


def _has_start(sections: Table) -> bool:
    tiles = sections[TILES.name].value if TILES.name in sections else None
    return isinstance(tiles, list) and any(tile.get("type") == "go" for tile in tiles)


def _build(merged: Merged) -> Content:
    forecast = read(Forecast, merged.tables[FORECAST.name], FORECAST.name, merged.report)
    content = Content(
        tiles=merged.entries(TILES, cast(type[Tile], Tile)),
        chance=merged.entries(CHANCE, Card),
        community=merged.entries(COMMUNITY, Card),
        events=merged.entries(EVENTS, MarketEvent),
        gap_turns=forecast.gap_turns or DEFAULT_GAP_TURNS,
        rules=read(RuleValues, merged.tables[RULES.name], RULES.name, merged.report),
    )
    for flaw in problems(content):
        merged.blame(flaw)
    if content.events and not forecast.gap_turns:
        mend = "must be 1 or more while there are events; raise it, or remove them"
        merged.blame(Flaw(FORECAST.name, None, "gap_turns", mend))
    _warn_of_free_buildings(merged, content)
    _warn_of_split_groups(merged, content)
    return content


def _warn_of_free_buildings(merged: Merged, content: Content) -> None:
    for tile, node in zip(content.tiles, merged.lists[TILES.name].values(), strict=True):
        built_on = isinstance(tile, Property) and tile.rent_model == "houses"
        if built_on and "house_cost" not in node.table and not node.faulty:
            key = f"{TILES.label(tile.id)}.house_cost"
            merged.report.add(node.place, key, "is missing, so building here is free", "warning")


def _warn_of_split_groups(merged: Merged, content: Content) -> None:
    """A group that differs from a larger one only in case or spacing was meant to be that one."""
    nodes = list(merged.lists[TILES.name].values())
    spellings: dict[str, str] = {}
    for group, places in sorted(content.groups.items(), key=lambda item: -len(item[1])):
        usual = spellings.setdefault(re.sub(r"[ _-]", "", group.casefold()), group)
        if group and usual != group:
            key = f"{TILES.label(content.tiles[places[0]].id)}.group"
            mend = f"{quoted(group)} is a group of its own; did you mean {quoted(usual)}?"
            merged.report.add(nodes[places[0]].table["group"].place, key, mend, "warning")


ESTATES_MODS = ModFormat(
    game="estates",
    sections=(TILES, CHANCE, COMMUNITY, RULES, FORECAST, EVENTS, *THEME_SECTIONS),
    base="base",
    stands_alone=_has_start,
    build=_build,
    theming=Theming(
        pictured=(TILES.name, CHANCE.name, COMMUNITY.name),
        texts={
            TILES.name: "name",
            CHANCE.name: "text",
            COMMUNITY.name: "text",
            EVENTS.name: "name",
        },
    ),
)
