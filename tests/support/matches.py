"""What tests do with a `Match` of either game."""

import msgspec

from engine.match import Entry
from engine.recording import Player, Recording, Step
from engine.rules import Refusal


def refusal(match, seat, command):
    """Play a command, and give its refusal's code or None."""
    try:
        match.play(seat, command)
    except Refusal as refused:
        return refused.code
    return None


def stored_entries(match):
    """Its entries, as they come back from a disk or a wire."""
    kind = list[Entry[match.rules.command_type, match.rules.event_type]]
    return msgspec.msgpack.decode(msgspec.msgpack.encode(match.entries), type=kind)


def bare_recording(match):
    """Its events alone, which are all that a replay needs."""
    return Recording(
        id="x",
        game=match.rules.id,
        players=(Player("P", 0),) * match.players,
        started=0,
        steps=tuple(Step(entry.seq, 0, tuple(entry.events)) for entry in match.entries),
        content=match.content,
    )
