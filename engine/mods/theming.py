"""`data/theme.toml`, and how it becomes a `Theme` for any game."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Annotated, TypeAlias, TypeVar

from msgspec import Meta, Struct

from engine.mods import locale
from engine.mods.bundle import Bundle
from engine.mods.document import Node
from engine.mods.locale import Translatable
from engine.mods.merging import Merged, Section
from engine.mods.problems import did_you_mean
from engine.mods.theme import (
    MAX_GROUPS,
    MAX_LOOKS,
    MAX_SOUNDS,
    Colour,
    Colours,
    Currency,
    Icon,
    Id,
    Look,
    Name,
    Sound,
    Text,
    Theme,
)
from engine.mods.values import read

FILE = "data/theme.toml"
CUES = (
    *("step", "coins", "pay", "gavel", "build", "jail"),
    *("shuffle", "draw", "flip", "play", "move"),
    *("die_hit", "die_clack", "coin_hit", "dice_shake"),
    *("your_turn", "pass", "low_time", "win", "knock_out"),
)
"""The sounds of a game. Those of the menus and the chat are the player's own."""

ArtPath: TypeAlias = Annotated[str, Meta(max_length=200, examples=["art/harbour.png"])]

T = TypeVar("T")


class ThemeTable(Struct, frozen=True):
    currency: Currency = ""
    """How money is written, with {amount} where the number goes."""
    backdrop: ArtPath = ""
    """A picture for the middle of the board."""
    city: bool = True
    """Whether the model city stands in the middle, in front of the backdrop."""


class GroupEntry(Struct, frozen=True):
    id: Id
    """The group, as its tiles name it."""
    name: Name = ""
    """What players see it called."""
    colour: Colour = ""
    """The colour of its tiles' bands."""
    icon: Icon = ""
    """A Lucide icon, for its tiles that have none."""
    picture: ArtPath = ""
    """A PNG or JPEG, for its tiles that have none."""


class LookEntry(Struct, frozen=True):
    id: Id
    """The tile or card."""
    icon: Icon = ""
    """The name of a Lucide icon."""
    picture: ArtPath = ""
    """A PNG or JPEG in the art folder."""


class SoundEntry(Struct, frozen=True):
    id: Id
    """The sound that it replaces, such as "gavel", "coins" or "win"."""
    file: ArtPath
    """A WAV in the art folder."""


THEME = Section("theme", FILE, ThemeTable)
COLOURS = Section("colours", FILE, Colours)
GROUPS = Section("group", FILE, GroupEntry, MAX_GROUPS, "groups")
LOOKS = Section("look", FILE, LookEntry, MAX_LOOKS, "looks")
SOUNDS = Section("sound", FILE, SoundEntry, MAX_SOUNDS, "sounds")
THEME_SECTIONS = (THEME, COLOURS, GROUPS, LOOKS, SOUNDS)


class Theming(Struct, frozen=True):
    """What a theme may dress in one game, whose sections include `THEME_SECTIONS`."""

    pictured: tuple[str, ...]
    """The lists whose entries may have a `[[look]]`, and may name a `group`."""
    texts: Mapping[str, str]
    """For each list, the key that a locale file translates."""
    more_texts: Mapping[str, Translatable] = {}
    """The further keys of lists that have several, each under a heading of its own."""

    @property
    def translated(self) -> dict[str, Translatable]:
        texts = {**self.texts, GROUPS.name: "name"}
        return {
            name: Translatable(name, key, Name if key == "name" else Text)
            for name, key in texts.items()
        } | dict(self.more_texts)


def build_theme(theming: Theming, merged: Merged, bundles: Sequence[Bundle]) -> Theme:
    report, files, top = merged.report, merged.art, bundles[-1].name
    entries = [pair for name in theming.pictured for pair in merged.lists[name].items()]
    groups = dict.fromkeys(str(node.get("group")) for _, node in entries if node.get("group"))

    def look(section: Section, node: Node, entry: GroupEntry | LookEntry) -> Look:
        label = section.label(entry.id)
        files.check_icon(node, f"{label}.icon", entry.icon)
        picture = files.take(node.table.get("picture"), f"{label}.picture", "picture")
        name, colour = (entry.name, entry.colour) if isinstance(entry, GroupEntry) else ("", "")
        return Look(entry.id, name, colour, entry.icon, picture)

    table = merged.tables[THEME.name]
    general = read(ThemeTable, table, THEME.name, report)
    return Theme(
        currency=general.currency,
        city=general.city,
        colours=read(Colours, merged.tables[COLOURS.name], COLOURS.name, report),
        backdrop=files.take(table.table.get("backdrop"), "theme.backdrop", "picture"),
        groups=tuple(look(GROUPS, *it) for it in _used(merged, GROUPS, GroupEntry, groups, top)),
        looks=tuple(look(LOOKS, *it) for it in _used(merged, LOOKS, LookEntry, dict(entries), top)),
        sounds=tuple(
            Sound(entry.id, file)
            for node, entry in _used(merged, SOUNDS, SoundEntry, CUES, top)
            if (file := files.take(node.table.get("file"), f"sound.{entry.id}.file", "sound"))
        ),
        translations=locale.translations(bundles, merged, theming.translated),
    )


def _used(
    merged: Merged, section: Section, kind: type[T], known: Collection[str], top: str
) -> Iterator[tuple[Node, T]]:
    """The entries that dress something. A lower mod's may have lost theirs to a higher one."""
    for name, node in merged.lists[section.name].items():
        entry = read(kind, node, section.label(name), merged.report)
        if name in known:
            yield node, entry
        elif merged.whole and node.place.mod == top and merged.report.takes_warnings:
            mend = f"unknown id, ignored{did_you_mean(name, known)}"
            merged.report.add(node.table["id"].place, f"{section.label(name)}.id", mend, "warning")
