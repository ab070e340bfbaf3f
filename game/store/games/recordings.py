"""Recordings as files: a heading, and then each step in a frame of its own."""

import re
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from msgspec import Meta, Raw, Struct
from msgspec.structs import replace

from engine import framing
from engine.games import GAMES
from engine.match import digest
from engine.recording import AnyStep, Playback, Player, Recording, Step
from engine.rules import SPECTATOR, Result
from game.i18n import _
from game.store.files import read_limited, write_atomically
from net import wire
from net.limits import MAX_PLAYERS, MIB
from net.table.lobby import Colour, Count, Name, SeatNumber, Word

KIND, VERSION = "recording", 1
MAX_FILE_BYTES = 64 * MIB
LAST_DATE = 32_503_680_000
"""The year 3000, beyond which some platforms cannot write a date."""
MAX_MILLISECONDS = 1000 * LAST_DATE


class RecordingError(ValueError):
    """Nothing of a recording can be read. The message names the file and the cause."""


class Opened(NamedTuple):
    """A recording, as far as its file is whole. `damage` is a sentence about the rest."""

    recording: Recording
    damage: str | None = None


class _Heading(Struct, frozen=True, omit_defaults=True):
    id: Word
    game: Word
    players: Annotated[tuple[tuple[Name, Colour, Word | None], ...], Meta(max_length=MAX_PLAYERS)]
    started: Annotated[int, Meta(ge=0, le=LAST_DATE)]
    content: Raw
    title: Name
    mods: tuple[Word, ...]
    changes: dict[Word, int]
    seats: tuple[SeatNumber, ...]
    seed: bytes | None
    first: SeatNumber | None
    result: Result | None
    steps: Count
    digest: Word
    kits: Annotated[tuple[tuple[Word, Word], ...], Meta(max_length=MAX_PLAYERS)] = ()
    choices: dict[Word, Word] = {}
    rounds: Count = 0


def encode(recording: Recording) -> bytes:
    kits = tuple((who.kit, who.part) for who in recording.players)
    heading = _Heading(
        id=recording.id,
        game=recording.game,
        players=tuple((who.name, who.colour, who.bot) for who in recording.players),
        started=recording.started,
        content=wire.raw(recording.content),
        title=recording.title,
        mods=recording.mods,
        changes=recording.changes,
        seats=recording.seats,
        seed=recording.seed,
        first=recording.first,
        result=recording.result,
        steps=len(recording.steps),
        digest=Playback(recording).digest(),
        kits=kits if any(map(any, kits)) else (),
        choices=recording.choices,
        rounds=recording.rounds,
    )
    return framing.pack(KIND, VERSION, map(wire.encode, [heading, *recording.steps]))


def write_recording(path: Path, recording: Recording) -> None:
    """Raises `OSError`."""
    write_atomically(path, encode(recording))


def read_recording(path: Path | str) -> Opened:
    """Open a file as far as it is whole. Raises `RecordingError` if that is nowhere."""
    try:
        data = read_limited(Path(path), MAX_FILE_BYTES)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise RecordingError(_("{path} cannot be read: {cause}.", path=path, cause=cause)) from None
    return decode(data, str(path))


def decode(data: bytes, name: str) -> Opened:
    """Read any bytes at all. Raises `RecordingError`, and nothing else."""
    scan = framing.scan(data, KIND, VERSION)
    if scan.flaw == "newer":
        raise RecordingError(_("{path} was saved by a newer Parlour. Update to see it.", path=name))
    if scan.flaw == "foreign":
        raise RecordingError(_not_a_recording(data, name))
    unreadable = RecordingError(_("{path} is damaged, and none of it can be shown.", path=name))
    try:
        heading = wire.decode(scan.records[0] if scan.records else b"", _Heading)
        if heading.game not in GAMES:
            message = _("{path} is of a game that this Parlour does not have.", path=name)
            raise RecordingError(message)
        recording = _headed(heading)
    except wire.Nonsense:
        raise unreadable from None
    steps, state = _sound_steps(recording, scan.records[1 : 1 + heading.steps])
    if not steps:
        raise unreadable
    rules, recording = GAMES[heading.game], replace(recording, steps=tuple(steps))
    if state is None or len(steps) < heading.steps:
        cut = _("{path} is damaged after entry {entry}.", path=name, entry=steps[-1].seq)
        return Opened(recording, cut)
    recording = replace(recording, result=rules.result(state))
    ending = (digest(rules.view(state, SPECTATOR)), recording.result, len(scan.records) - 1)
    if scan.flaw or ending != (heading.digest, heading.result, heading.steps):
        return Opened(recording, _("{path} is damaged: it does not end as it says.", path=name))
    return Opened(recording)


def _not_a_recording(data: bytes, name: str) -> str:
    if re.match(rb"parlour-(journal|table|shelf) ", data):
        return _("{path} is an unfinished game, which cannot be replayed.", path=name)
    return _("{path} is not a Parlour recording.", path=name)


def _headed(heading: _Heading) -> Recording:
    """The recording with no steps, and so with no result yet."""
    rules, count = GAMES[heading.game], len(heading.players)
    kits = heading.kits or (("", ""),) * count
    if (
        count not in rules.players
        or count != len(kits)
        or any(seat >= count for seat in heading.seats)
    ):
        raise wire.Nonsense("impossible seats")
    return Recording(
        id=heading.id,
        game=heading.game,
        players=tuple(Player(*who, *kit) for who, kit in zip(heading.players, kits, strict=True)),
        choices=heading.choices,
        rounds=heading.rounds,
        started=heading.started,
        steps=(),
        content=wire.decode_any(heading.content, rules.content_type | None),
        title=heading.title,
        mods=heading.mods,
        changes=heading.changes,
        seats=heading.seats,
        seed=heading.seed,
        first=heading.first,
    )


def _sound_steps(recording: Recording, records: list[bytes]) -> tuple[list[AnyStep], Any]:
    """The steps before the first that no game could take, and the last state if there is none."""
    rules, count = GAMES[recording.game], len(recording.players)
    kind = Step.__class_getitem__((rules.state_type, rules.command_type, rules.event_type))  # type: ignore[attr-defined]
    steps: list[AnyStep] = []
    state = None
    # `apply` checks nothing, so a false event may fail in any way at all.
    try:
        if recording.is_whole:
            rules.check_view(state := rules.blank(recording.content, count))
        for record in records:
            step: AnyStep = wire.decode_any(record, kind)
            if step.view is not None:
                state = wire.retype(step.view, rules.state_type)
            for event in step.events:
                rules.apply(state, event)
            rules.check_view(state, step.events if step.view is None else None)
            rules.result(state)
            is_sound = rules.seats(state) == count and step.seat in (None, *range(count))
            if not (is_sound and _follows(recording, steps[-1] if steps else None, step)):
                return steps, None
            steps.append(step)
    except Exception:
        return steps, None
    return steps, state


def _follows(recording: Recording, last: AnyStep | None, step: AnyStep) -> bool:
    if not (last.at if last else 0) <= step.at <= MAX_MILLISECONDS:
        return False
    if step.view is not None:
        return not recording.is_whole
    return step.seq == (last.seq if last else 0) + 1
