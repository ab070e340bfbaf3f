"""What a player has chosen, and its form on disk."""

import json
from collections.abc import Mapping
from typing import Annotated, Literal, NamedTuple

import msgspec
from msgspec import Meta, Struct

from engine.cardtable.model.cards import Mat
from net.limits import MAX_NAME_CHARACTERS
from net.table.lobby import Avatar

VERSION = 1
MAX_FILE_BYTES = 1024 * 1024
INTERFACE_SCALES = range(50, 111, 5)
"""In percent. Above 110, no window leaves a canvas of 1280x720."""
CARD_SIZES = range(25, 201, 5)
DECK_SIZES = range(1, 5)
PREVIEW_WIDTHS = range(200, 501, 20)


class Settings(Struct, frozen=True, kw_only=True):
    """Every field has a default, so adding one needs no new `VERSION`. List it in formats.md."""

    name: Annotated[str, Meta(max_length=MAX_NAME_CHARACTERS)] = ""
    """Empty until the player chooses one. `Profile.name` is the name to show."""
    avatar: Avatar = ""
    flag: Annotated[str, Meta(pattern=r"^([A-Z]{2})?\Z")] = ""
    """The territory whose flag a server's lounge shows beside the name."""
    companions: tuple[Annotated[str, Meta(min_length=1, max_length=MAX_NAME_CHARACTERS)], ...] = ()
    """Who has lately played on this couch, so that nobody spells a name by pad twice."""
    welcomed: bool = False
    hints: bool = True
    hints_seen: tuple[str, ...] = ()
    networking: bool = True
    card_service: Annotated[str, Meta(max_length=256)] = ""
    """An address, or `off`. Empty is Scryfall's."""
    word_filter: bool = True
    mods: dict[str, tuple[str, ...]] = msgspec.field(default_factory=dict)
    """By game, the mods that a new table starts with, lowest first."""
    volume: Annotated[float, Meta(ge=0, le=1)] = 0.6
    volumes: dict[str, Annotated[float, Meta(ge=0, le=1)]] = msgspec.field(default_factory=dict)
    """By group of sounds. A group that is not listed is at full volume."""
    muted: tuple[str, ...] = ()
    sound_device: Annotated[str, Meta(max_length=256)] = ""
    keys: dict[str, str] = msgspec.field(default_factory=dict)
    """The key of each action that has been rebound; `buttons` is the same for pads."""
    buttons: dict[str, str] = msgspec.field(default_factory=dict)
    glyphs: Literal["auto", "xbox", "deck", "playstation"] = "auto"
    rumble: bool = True
    dead_zone: Annotated[float, Meta(ge=0.05, le=0.5)] = 0.2
    dice_style: Literal["solid", "flat"] = "solid"
    dice_colour: Annotated[str, Meta(pattern=r"^(#[0-9A-Fa-f]{6})?\Z")] = ""
    """Empty gives each player's dice their own colour."""
    dice_numbers: Annotated[str, Meta(pattern=r"^#[0-9A-Fa-f]{6}\Z")] = "#FFFFFF"
    dice_finish: Literal["plain", "pearl", "marble", "glitter", "translucent"] = "plain"
    dice_picture: Annotated[str, Meta(max_length=255)] = ""
    coin_metal: Literal["gold", "silver", "copper"] = "gold"
    layouts: dict[str, str] = msgspec.field(default_factory=dict)
    """The Card Table's layout, for playing or watching with each number of players."""
    recent_actions: tuple[str, ...] = ()
    """What the Card Table's list of all actions shows first."""
    full_screen: bool = True
    monitor: Annotated[int, Meta(ge=0)] = 0
    language: Annotated[str, Meta(max_length=32)] = ""
    """Empty follows the system."""
    interface_scale: Annotated[int, Meta(ge=INTERFACE_SCALES[0], le=INTERFACE_SCALES[-1])] = 100
    motion: Literal["system", "full", "reduced", "instant"] = "system"
    high_contrast: bool = False
    frame_counter: bool = False
    performance_mode: bool = False
    performance_offered: bool = False
    card_size: Annotated[int, Meta(ge=CARD_SIZES[0], le=CARD_SIZES[-1])] = 100
    preview_width: Annotated[int, Meta(ge=PREVIEW_WIDTHS[0], le=PREVIEW_WIDTHS[-1])] = 320
    picture_width: Literal[146, 244, 488] = 244
    deck_view: Literal["grid", "list"] = "grid"
    deck_size: Annotated[int, Meta(ge=DECK_SIZES[0], le=DECK_SIZES[-1])] = 3
    deck_order: Literal["name", "last_used", "added", "size", "format"] = "name"
    deck_reverse: bool = False
    deck_groups: Literal["none", "format", "colours", "tag", "language", "source"] = "none"
    card_shadows: bool = True
    status_panel: bool = True
    bonus_offers: bool = True
    phantom_life: bool = True
    live_movement: bool = True
    follow_turn: bool = True
    hold_for_menu: bool = False
    trackers: bool = False
    phantoms: Annotated[int, Meta(ge=1, le=9)] = 1
    sparring: Literal["off", "light", "realistic", "ruthless"] = "off"
    mat: Mat | None = None
    """For the decks that have none of their own."""


class Stored(NamedTuple):
    """A settings file as it was read."""

    settings: Settings = Settings()
    foreign: Mapping[str, object] = {}
    """What a later Parlour wrote and this one does not know. It is written back untouched."""
    faults: tuple[str, ...] = ()
    """The keys whose values could not be used."""
    version: int = VERSION


def decode(data: bytes) -> Stored:
    """Read a file, keeping each value that is sound. Raises `ValueError` if it is no such file."""
    try:
        # Given bytes, `json` reads the UTF-16 and byte order marks that editors save.
        document = json.loads(data)
    except RecursionError:
        raise ValueError("it is nested too deeply") from None
    if not isinstance(document, dict):
        raise ValueError("it is not a JSON object")
    try:
        version = msgspec.convert(document.pop("version", VERSION), int, strict=False)
    except ValueError:
        raise ValueError("its version is not a number") from None
    known = {key: document.pop(key) for key in Settings.__struct_fields__ if key in document}
    faults = tuple(key for key, value in known.items() if not _is_sound(key, value))
    sound = {key: value for key, value in known.items() if key not in faults}
    # Not strict, so that 90.0 and "90" are read as 90.
    settings = msgspec.convert(sound, Settings, strict=False)
    return Stored(settings, document, faults, max(version, VERSION))


def encode(stored: Stored) -> bytes:
    document = {"version": stored.version, **msgspec.to_builtins(stored.settings), **stored.foreign}
    text = json.dumps(document, indent=2, ensure_ascii=False) + "\n"
    return text.encode(errors="backslashreplace")


def changed(settings: Settings, values: Mapping[str, object]) -> Settings:
    """The settings with some values replaced. Raises `ValueError` for one that does not fit."""
    if unknown := values.keys() - set(Settings.__struct_fields__):
        raise ValueError(f"there is no setting called {min(unknown)}")
    return msgspec.convert(msgspec.to_builtins(settings) | msgspec.to_builtins(values), Settings)


def _is_sound(key: str, value: object) -> bool:
    try:
        msgspec.json.encode(msgspec.convert({key: value}, Settings, strict=False))
    except ValueError:
        return False
    return True
