"""Who is at a table and what they have agreed to play. Everyone there may know all of it."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Annotated, Literal, TypeAlias

from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import replace

from engine.files import FileRef
from engine.rules import AnyRules, Entrant, KitLabel, Lineup, Seat, Setting, Viewer
from net.invite import Via
from net.limits import (
    MAX_CHAT_CHARACTERS,
    MAX_KNOCKS,
    MAX_LABEL_CHARACTERS,
    MAX_NAME_CHARACTERS,
    MAX_PLAYERS,
    MAX_SETS,
    MAX_SPECTATORS,
)
from net.link import KEY_BYTES, TABLE_ID_BYTES, Key

COLOURS = MAX_PLAYERS
GAME_SECONDS = 60 * 60
BANK_SECONDS = 45
MAX_CLOCK_SECONDS = 24 * 60 * 60
DEFAULT_PACE = 0.8
MAX_PACE = 60.0
MAX_MODS = 64
MAX_RULES = 256
CONTENT_SET = "content"
"""The pictures and sounds that the game's content names."""
MODS_SET = "mods"
"""The bundles that made the content. They travel only on request."""

# Decoders hold whatever another device sends to these bounds.
_CONTROLS = r"\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff"
_NO_CONTROLS = rf"\A[^{_CONTROLS}]*\Z"
Name: TypeAlias = Annotated[str, Meta(max_length=MAX_NAME_CHARACTERS, pattern=_NO_CONTROLS)]
Word: TypeAlias = Annotated[str, Meta(max_length=128, pattern=_NO_CONTROLS)]
Line: TypeAlias = Annotated[str, Meta(max_length=MAX_CHAT_CHARACTERS, pattern=_NO_CONTROLS)]
_AVATAR = r"\A[a-z0-9-]{0,32}\Z"
Avatar: TypeAlias = Annotated[str, Meta(pattern=_AVATAR)]
"""The name of an icon. A screen that does not know it draws a plain one."""
Count: TypeAlias = Annotated[int, Meta(ge=0, le=2**53)]
Colour: TypeAlias = Annotated[int, Meta(ge=0, lt=COLOURS)]
SeatNumber: TypeAlias = Annotated[int, Meta(ge=0, lt=MAX_PLAYERS)]
Seconds: TypeAlias = Annotated[int, Meta(ge=0, le=MAX_CLOCK_SECONDS)]
DeviceKey: TypeAlias = Annotated[bytes, Meta(min_length=KEY_BYTES, max_length=KEY_BYTES)]
Stage: TypeAlias = Literal["lobby", "playing", "finished"]


def tidy(text: str) -> str:
    """The text on one line, without the controls that could steer a terminal or reverse a line."""
    return " ".join(re.sub(f"[{_CONTROLS}]", " ", text).split())


def is_avatar(text: str) -> bool:
    return re.match(_AVATAR, text) is not None


class Timing(Struct, frozen=True):
    """The table's clocks, in seconds. Zero is off."""

    game: Seconds = 0
    bank: Seconds = 0
    decisions: Annotated[dict[Word, Seconds], Meta(max_length=32)] = {}
    """The time for each kind of decision in `Rules.clocks`. A kind left out has no clock."""


RELAXED = Timing()


def standard_timing(rules: AnyRules, couch: int = 1) -> Timing:
    """The game's own clocks.

    One with no bank runs for everyone at once, and so allows for a `couch` of people taking turns.
    """
    decisions = {
        kind: clock.seconds * (1 if clock.banked else couch) for kind, clock in rules.clocks.items()
    }
    return Timing(GAME_SECONDS if rules.time_up is not None else 0, BANK_SECONDS, decisions)


class Settings(Struct, frozen=True, kw_only=True):
    """The host's choices."""

    title: Name = ""
    seats: Annotated[int, Meta(ge=1, le=MAX_PLAYERS)] = 4
    spectators: bool = True
    mods: Annotated[tuple[Word, ...], Meta(max_length=MAX_MODS)] = ()
    changes: Annotated[dict[Word, int], Meta(max_length=MAX_RULES)] = {}
    """Rules set on top of the mods."""
    timing: Timing | None = None
    """None leaves it to the table: Relaxed against bots alone, otherwise the game's own."""
    first: SeatNumber | None = None
    """Who starts. None leaves it to chance."""
    start_at: Annotated[int, Meta(ge=0, le=MAX_PLAYERS)] = 0
    """The first game starts by itself once this many seats are taken. Zero is never."""
    pace: Annotated[float, Meta(ge=0, le=MAX_PACE)] = DEFAULT_PACE
    """A bot's pause before each command. At zero, bots do not wait for screens either."""
    approval: bool = False
    """Whether the host is asked about each newcomer who has no invite."""
    teams: Annotated[int, Meta(ge=0, le=MAX_PLAYERS)] = 0
    """How many teams there are, in a game that has them. Zero is each for themselves."""
    via: Via | UnsetType | None = UNSET
    """The server through which a player's own table is reached from the internet."""
    unlisted: bool | UnsetType = UNSET
    """Whether that server tells only the table's own people of it."""


class Occupant(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A person, with their device's `key`, or a `bot` of some level."""

    name: Name
    colour: Colour = 0
    """An index into the players' palette. No two seats share one."""
    key: DeviceKey | None = None
    bot: Word | None = None
    ready: bool = False
    away: bool = False
    arrival: Count = 0
    """Higher for whoever came later."""
    avatar: Avatar = ""
    team: SeatNumber | None = None
    wants: SeatNumber | None = None
    """The seat whose player has been asked to swap."""
    quiet: bool = False
    """They have just refused a swap, and cannot be asked."""
    autoplay: bool = False
    """They have been away for so long that the table plays safe for them."""
    stand_in: Word | None = None
    """The level of the bot that plays for them until they are back."""
    kit: KitLabel | None = None
    """What they will play with, in a game to which something is brought."""
    kit_number: Count = 0
    """Which of the table's kits is theirs. Zero is the one that the game supplies."""
    bringing: bool = False
    """Their kit is on its way, and the game cannot start without it."""
    expelled: bool = False
    """The seat's player was put out during this game."""


class Knock(Struct, frozen=True):
    """A newcomer who waits for the host's answer."""

    key: DeviceKey
    name: Name
    watch: bool = False


class FileSet(Struct, frozen=True):
    """Some files that the table names. The list of them is a file too: the `index`."""

    name: Name
    index: FileRef
    count: Count
    size: Count
    owner: DeviceKey | None = None
    """The device that offered them. None is the table itself."""


class Lobby(Struct, frozen=True, kw_only=True):
    """The table as it stands. Free seats close up when a game starts, so seat N is player N."""

    id: Annotated[bytes, Meta(min_length=TABLE_ID_BYTES, max_length=TABLE_ID_BYTES)]
    code: Word
    game: Word
    host: DeviceKey
    settings: Settings
    seats: Annotated[tuple[Occupant | None, ...], Meta(max_length=MAX_PLAYERS)]
    gallery: Annotated[tuple[Occupant, ...], Meta(max_length=MAX_SPECTATORS + 1)] = ()
    rules: Annotated[tuple[Setting, ...], Meta(max_length=MAX_RULES)] = ()
    """Each rule that the host may change, with the value that mods and changes give it."""
    timing: Timing = RELAXED
    """The clocks in force."""
    password: bool = False
    stage: Stage = "lobby"
    match: Count = 0
    """How many games have been started here."""
    knocks: Annotated[tuple[Knock, ...], Meta(max_length=MAX_KNOCKS)] = ()
    files: Annotated[tuple[FileSet, ...], Meta(max_length=MAX_SETS)] = ()
    served: bool = False
    """Whether a server runs the table. Its `host` is then only the guest with a host's powers."""

    @property
    def hosted_on(self) -> Key | None:
        """The device that runs the table and holds its secrets, unless a server does."""
        return None if self.served else self.host

    @property
    def players(self) -> list[Occupant]:
        """Whoever has a seat, in seat order."""
        return [occupant for occupant in self.seats if occupant]

    @property
    def via(self) -> Via | None:
        return None if self.served else self.settings.via or None

    @property
    def couches(self) -> Counter[Key]:
        """How many seats each device has."""
        return Counter(who.key for who in self.players if who.key)

    @property
    def is_solo(self) -> bool:
        """Whether one person plays, against bots alone."""
        return self.couches.total() == 1

    @property
    def choices(self) -> dict[str, str]:
        """The name of the value of each rule that has named ones."""
        named = ((rule, *choice) for rule in self.rules for choice in rule.choices.items())
        return {rule.key: name for rule, name, value in named if value == rule.value}

    def seats_of(self, key: Key) -> tuple[Seat, ...]:
        """A device's seats: none for a spectator, several on a couch."""
        return tuple(seat for seat, who in enumerate(self.seats) if who and who.key == key)

    def swaps_asked_of(self, key: Key) -> list[tuple[Seat, Seat]]:
        """Each seat that wants one of a device's, with the one that it wants."""
        mine, seats = self.seats_of(key), enumerate(self.seats)
        wishes = ((seat, who.wants) for seat, who in seats if who and who.wants is not None)
        return [(seat, wanted) for seat, wanted in wishes if wanted in mine]

    def viewer(self, key: Key) -> Viewer:
        return frozenset(self.seats_of(key))

    def person(self, key: Key) -> Occupant | None:
        """A device's first player, or its place in the gallery."""
        return next((who for who in (*self.players, *self.gallery) if who.key == key), None)


def presentable(label: KitLabel) -> KitLabel:
    """With names that are short, and safe to print."""
    name, part = (tidy(text[:MAX_LABEL_CHARACTERS]) for text in (label.name, label.part))
    return replace(label, name=name, part=part)


def lineup(lobby: Lobby, kits: Sequence[object]) -> Lineup:
    """For the rules. `kits` is in seat order, and may be empty if nobody brought one."""
    players = lobby.players
    entrants = zip(players, kits or [None] * len(players), strict=True)
    return Lineup(
        tuple(Entrant(who.name, who.team, kit) for who, kit in entrants),
        one_device={*lobby.couches} <= {lobby.host},
    )
