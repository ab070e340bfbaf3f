"""What a player can ask of a table. One that cannot be granted comes back as `Refused`."""

from typing import TypeAlias

from msgspec import UNSET, Struct, UnsetType

from engine.rules import Seat
from net.invite import Via
from net.table.gestures import Gesture
from net.table.lobby import FileSet, Timing


class _Request(Struct, frozen=True, omit_defaults=True):
    pass


class Play(_Request, tag="play", frozen=True):
    """One of the game's commands, for a seat of this device. One that is the host's needs none."""

    seat: Seat | None
    command: object
    decision: int | None = None
    """The `Decision.id` that the player was looking at. None is the latest that has arrived."""


class Sit(_Request, tag="sit", frozen=True):
    """Take a free seat (None: any), leaving the gallery or the seat `leaving`.

    A device that has a seat and names none to leave moves its first player.
    """

    seat: Seat | None = None
    leaving: Seat | None = None


class AddPlayer(_Request, tag="add_player", frozen=True):
    """Seat one more person who plays on this device."""

    name: str
    seat: Seat | None = None


class Stand(_Request, tag="stand", frozen=True):
    """Give up one seat, or all. A device with none left is in the gallery."""

    seat: Seat | None = None


class Ready(_Request, tag="ready", frozen=True):
    ready: bool = True


class Rename(_Request, tag="rename", frozen=True):
    """With no seat, it is for this device's first player."""

    name: str
    seat: Seat | None = None


class Recolour(_Request, tag="recolour", frozen=True):
    """A bot that has the colour takes the old one in exchange."""

    colour: int
    seat: Seat | None = None


class SetAvatar(_Request, tag="set_avatar", frozen=True):
    avatar: str
    seat: Seat | None = None


class Bring(_Request, tag="bring", frozen=True):
    """Choose a seat's kit: a `Rules.kit_type`, or None for the game's own. A bot's is the host's.

    Any files that it names must be in this device's cache.
    """

    kit: object
    seat: Seat | None = None


class SetTeam(_Request, tag="set_team", frozen=True):
    """Teams count from 0. The host may name any seat."""

    team: int
    seat: Seat | None = None


class Swap(_Request, tag="swap", frozen=True):
    """Ask a seat's player to change places; a bot agrees at once. None takes the question back."""

    seat: Seat | None = None


class AnswerSwap(_Request, tag="answer_swap", frozen=True):
    """Answer the player in `seat`, or the first who asks. A refusal answers all who do."""

    accept: bool
    seat: Seat | None = None


class MovePlayer(_Request, tag="move_player", frozen=True):
    """For the host: move whoever has `seat`, or else `key`, to a seat or (None) the gallery.

    Whoever is in the way takes their place. A bot cannot watch, and so goes.
    """

    to: Seat | None = None
    seat: Seat | None = None
    key: bytes | None = None


class OrderSeats(_Request, tag="order_seats", frozen=True):
    """For the host: every seat's present number, in the new order. A shuffle is a random one."""

    order: tuple[Seat, ...]


class StandIn(_Request, tag="stand_in", frozen=True):
    """For the host: a bot plays for an away player until they are back. None stops it."""

    seat: Seat
    level: str | None = "normal"


class Admit(_Request, tag="admit", frozen=True):
    """For the host: answer one of `Lobby.knocks`."""

    key: bytes
    accept: bool = True


class Expel(_Request, tag="expel", frozen=True):
    """For the host: put a device out for as long as the table lasts."""

    key: bytes


class Chat(_Request, tag="chat", frozen=True):
    text: str
    phrase: str = ""
    """The id of a quick phrase, which a reader who knows it shows in place of `text`."""


class Rematch(_Request, tag="rematch", frozen=True):
    """After a game: the host takes the table back to its lobby; a guest is marked ready."""


class AddBot(_Request, tag="add_bot", frozen=True):
    """For the host. Naming a bot's seat changes that bot's level."""

    level: str = "normal"
    seat: Seat | None = None


class RemoveBot(_Request, tag="remove_bot", frozen=True):
    """For the host. With no seat, the newest bot goes."""

    seat: Seat | None = None


class Configure(_Request, tag="configure", frozen=True):
    """For the host: change the `Settings` that are given, and keep the rest."""

    title: str | UnsetType = UNSET
    seats: int | UnsetType = UNSET
    spectators: bool | UnsetType = UNSET
    changes: dict[str, int] | UnsetType = UNSET
    timing: Timing | UnsetType | None = UNSET
    first: Seat | UnsetType | None = UNSET
    start_at: int | UnsetType = UNSET
    pace: float | UnsetType = UNSET
    approval: bool | UnsetType = UNSET
    teams: int | UnsetType = UNSET
    via: Via | UnsetType | None = UNSET
    unlisted: bool | UnsetType = UNSET


class SetMods(_Request, tag="set_mods", frozen=True):
    """For the host: the mods' names and the content that they give, with rule changes on top."""

    mods: tuple[str, ...]
    content: object
    changes: dict[str, int] = {}


class Offer(_Request, tag="offer", frozen=True):
    """Name a set of this device's files, in place of its last of that name. An empty one goes.

    A host's bundles count only while the table has the `mods` that they are for.
    """

    files: FileSet
    mods: tuple[str, ...] = ()


class SetPassword(_Request, tag="set_password", frozen=True):
    """For the host. An empty password opens the table."""

    password: str


class Start(_Request, tag="start", frozen=True):
    """For the host. With `force`, even though someone is not ready."""

    force: bool = False


class Shown(_Request, tag="shown", frozen=True):
    """The screen has shown every entry up to `seq`, so clocks and bots need not wait for it."""

    seq: int


class Leave(_Request, tag="leave", frozen=True):
    """Go on purpose; a host first hands the table on. The last news is `Closed("left")`.

    With `keep`, the game is for another evening: a host then closes the table for everyone.
    """

    keep: bool = False


class GoAlone(_Request, tag="go_alone", frozen=True):
    """For a paused host: carry on as a new table, without those who are missing."""


class OpenPort(_Request, tag="open_port", frozen=True):
    """Ask this device's router to let the internet reach its port, or no longer to."""

    open: bool = True


class PassHost(_Request, tag="pass_host", frozen=True):
    """For the host, in the lobby: another player hosts from now on. None is the one proposed."""

    seat: Seat | None = None


class KeepMods(_Request, tag="keep_mods", frozen=True):
    """Fetch the table's bundles, for the application to install."""


LobbyRequest: TypeAlias = (
    Sit | AddPlayer | Stand | Ready | Rename | Recolour | Rematch | AddBot | RemoveBot | Configure
)
SeatRequest: TypeAlias = SetAvatar | SetTeam | Swap | AnswerSwap | MovePlayer | OrderSeats | StandIn
DoorRequest: TypeAlias = Admit | Expel
TableRequest: TypeAlias = (
    Chat | Bring | Offer | SetMods | SetPassword | LobbyRequest | SeatRequest | DoorRequest
)
HostRequest: TypeAlias = Play | Start | TableRequest
"""What travels to the host under a command id."""
Request: TypeAlias = (
    HostRequest | Shown | Gesture | Leave | GoAlone | PassHost | KeepMods | OpenPort
)
