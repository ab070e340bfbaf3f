"""What a table tells the application, in order: `Entered`, the lobby, and at last `Closed`."""

from typing import Annotated, Any, Literal, TypeAlias

from msgspec import Meta, Struct

from engine.files import FileRef
from engine.recording import Recording
from engine.rules import Result, Seat
from net.invite import Invite
from net.limits import MAX_PLAYERS
from net.link import Address, Key
from net.table.gestures import Gesture
from net.table.lobby import MAX_CLOCK_SECONDS, Colour, DeviceKey, FileSet, Line, Lobby, Name
from net.table.requests import Request

Millis: TypeAlias = Annotated[int, Meta(ge=0, le=MAX_CLOCK_SECONDS * 1000)]
Happening: TypeAlias = Literal[
    "joined", "watching", "left", "away", "back", "expelled", "autoplay", "stand_in", "no_swap"
]


class Entered(Struct, frozen=True):
    """This device, known as `key`, was let in. A solo table has no invite or address.

    It is told again when the invite changes, as it does with each new host.
    """

    key: Key
    invite: Invite | None
    address: Address | None


class Knocking(Struct, tag="knocking", frozen=True, array_like=True):
    """The host is being asked whether this device may come in."""


class LobbyChanged(Struct, frozen=True):
    lobby: Lobby


class Snapshot(Struct, frozen=True):
    """A view to replace any earlier one. It is the receiver's own to change.

    A game begins with a blank view at `seq` 0, and its opening follows as update 1.
    """

    match: int
    seq: int
    epoch: int
    view: Any
    recap: tuple[tuple[int, float, Any], ...] = ()
    """For the log: events from before the view, each after its entry's number and `seconds`."""
    seconds: float = 0
    """Of play, since the game began."""


class Update(Struct, frozen=True):
    """One journal entry, as this device may see it: perhaps with no events."""

    seq: int
    epoch: int
    events: tuple[Any, ...]
    timed_out: Seat | None = None
    """The seat of this device that ran out of time, if that is what caused the entry."""
    command: Any = None
    """What the table then played for it."""


class Clocks(Struct, tag="clocks", frozen=True, array_like=True):
    """The host's clocks when this was sent, in milliseconds. None is a clock that is off."""

    game: Millis | None = None
    allowed: Millis | None = None
    """All the time that the present decision gets, before any bank."""
    spent: Annotated[int, Meta(ge=0, le=2**53)] = 0
    """How long its clock has run. What passes `allowed` comes out of the bank, if `banked`."""
    running: bool = False
    """False while screens catch up. The game clock runs regardless."""
    banked: bool = False
    banks: Annotated[tuple[Millis, ...], Meta(max_length=MAX_PLAYERS)] = ()
    """Each seat's bank, before this decision's share is taken."""


class Proposal(Struct, frozen=True, array_like=True):
    """A better host, with the worst latency under them and under the present one.

    Both are in milliseconds, and count a relayed path one and a half times.
    """

    key: DeviceKey
    worst: Millis
    present: Millis


Path: TypeAlias = Literal["direct", "relayed"]


class Latency(Struct, frozen=True):
    """Round trips to the host in milliseconds: this device's, and each seat's where known."""

    own: int | None
    seats: tuple[int | None, ...]
    paths: tuple[Path | None, ...] = ()
    """How each seat reaches the host, at a table that is on the internet."""
    proposal: Proposal | None = None

    def path(self, seat: Seat) -> Path | None:
        return self.paths[seat] if seat < len(self.paths) else None


class Reach(Struct, frozen=True):
    """How this device stands with the server through which its table is reached."""

    state: Literal["off", "not_added", "connecting", "registered", "refused"] = "off"
    reason: str = ""
    """The server's code, if it `refused`."""


PortProtocol: TypeAlias = Literal["nat-pmp", "upnp"]
PortFault: TypeAlias = Literal[
    "offline",
    "not_allowed",
    "no_router",
    "refused",
    "taken",
    "only_for_ever",
    "double_nat",
    "no_address",
    "nonsense",
]


class Forwarding(Struct, frozen=True):
    """How this device's port stands at its router. One that is `lost` is still being asked for."""

    state: Literal["off", "asking", "open", "lost", "failed"] = "off"
    address: Address | None = None
    """Where the internet reaches it, while it is open."""
    protocol: PortProtocol | None = None
    fault: PortFault | None = None

    @property
    def is_on(self) -> bool:
        return self.state not in ("off", "failed")


class Refused(Struct, frozen=True):
    """A request changed nothing. `message` is the code's English sentence, to be translated."""

    code: str
    message: str
    request: Request
    detail: str = ""
    """More about it, untranslated, such as what is wrong with a rule."""


class Said(Struct, tag="said", frozen=True, array_like=True):
    """A line of chat."""

    key: DeviceKey
    name: Name
    colour: Colour | None
    """None for a spectator."""
    text: Line
    phrase: Name = ""
    """The id of a quick phrase, if it is one."""


class Notice(Struct, tag="notice", frozen=True, array_like=True):
    """A system line for the chat, to be worded by the client."""

    what: Happening
    name: Name


class Fetching(Struct, frozen=True):
    """How many bytes of the table's files have come. With no `total`, none is awaited."""

    done: int = 0
    total: int = 0
    files: int = 0
    """How many have arrived in this visit. When it rises, a picture may be there to draw."""
    stalled: bool = False
    """Nobody who can be reached has the rest."""


class FilesArrived(Struct, frozen=True):
    """A set is here: all its `files` but those that were refused."""

    named: FileSet
    files: tuple[FileRef, ...]


FileFault: TypeAlias = Literal["wrong_hash", "too_large", "unreadable"]


class FileRefused(Struct, frozen=True):
    """A file will not be used, and the game goes on without it."""

    name: str
    fault: FileFault


class ModKept(Struct, frozen=True):
    """What the application did with one bundle after `KeepMods`, as a translated sentence."""

    words: str
    is_installed: bool


AuditOutcome: TypeAlias = Literal["passed", "failed", "none"]
Fault: TypeAlias = Literal["seed", "part", "redrawn", "rules", "story", "unrevealed"]


class Verdict(Struct, frozen=True):
    """What this device found when it played the finished game again.

    It is `none` for a spectator, and, with the fault `unrevealed`, if the records never came.
    """

    outcome: AuditOutcome = "none"
    entry: int | None = None
    """The first that did not check out."""
    fault: Fault | None = None
    had_part: bool = False
    """Whether this device added to the seed. If not, others alone could have chosen it."""


class Finished(Struct, frozen=True):
    """The game is over. `digest` is of the final public state, the same on every device."""

    seq: int
    result: Result
    digest: str
    audit: Verdict = Verdict()
    recording: Recording | None = None
    """The whole game if the audit passed, and otherwise what this device saw of it."""
    journal: str | None = None
    """The file in which the application has kept the recording."""
    trouble: str | None = None
    """A translated sentence, if it could not be kept or listed."""


class Reconnecting(Struct, frozen=True):
    """The host has gone silent, and this device is looking for it or for its successor."""


class Paused(Struct, frozen=True):
    """The table cannot go on until more of these people are back.

    A host that `can_go_alone` may send `GoAlone` instead of waiting.
    """

    waiting_for: tuple[str, ...]
    can_go_alone: bool = False


class Resumed(Struct, frozen=True):
    """Play goes on after `Reconnecting` or `Paused`."""


class Closed(Struct, frozen=True):
    """The last news. `message` is the reason's English sentence, to be translated.

    It may hold `{ours}` and `{theirs}`, for the two versions; `str()` fills them in.
    """

    reason: str
    message: str
    ours: str = ""
    theirs: str = ""

    def __str__(self) -> str:
        return self.message.format(ours=self.ours, theirs=self.theirs)


News: TypeAlias = (
    Entered
    | Knocking
    | LobbyChanged
    | Snapshot
    | Update
    | Clocks
    | Latency
    | Reach
    | Forwarding
    | Gesture
    | Refused
    | Said
    | Notice
    | Fetching
    | FilesArrived
    | FileRefused
    | ModKept
    | Finished
    | Reconnecting
    | Paused
    | Resumed
    | Closed
)
