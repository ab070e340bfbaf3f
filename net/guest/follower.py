"""A guest's copy of the game. Nothing from the host reaches the application until it has worked."""

from typing import Any

from msgspec import Raw

from engine.match import digest
from engine.rules import SPECTATOR, AnyRules
from net import wire
from net.table.news import Finished, Snapshot, Update


class OutOfStep(Exception):
    """An entry does not fit the view, which only a fresh one can mend."""


class Follower:
    """One match, from one view onwards. Raises `Nonsense` for a view that no game could reach."""

    def __init__(self, rules: AnyRules, players: int, message: wire.View) -> None:
        self.rules, self._players = rules, players
        self.match, self.seq = message.match, message.seq
        self.view: Any = wire.decode(message.view, rules.state_type)
        try:
            self._check()
        except Exception as error:
            raise wire.Nonsense(f"an impossible view: {error}") from None
        copy = wire.decode(message.view, rules.state_type)
        recap = tuple(
            (seq, at / 1000, event)
            for seq, at, packed in message.recap
            for event in self._events(packed)
        )
        self.snapshot = Snapshot(
            message.match, message.seq, message.epoch, copy, recap, message.at / 1000
        )

    def follow(self, entry: wire.Entry) -> Update:
        """Apply the next entry. After `OutOfStep` this follower is of no more use."""
        rules = self.rules
        events = self._events(entry.events)
        command = wire.decode_any(entry.command, rules.command_type | None)
        if entry.seq != self.seq + 1:
            raise OutOfStep("a gap")
        # `apply` checks nothing, so a false event may fail in any way at all.
        try:
            for event in events:
                rules.apply(self.view, event)
            if events:
                self._check(events)
        except Exception as error:
            raise OutOfStep(str(error)) from None
        if entry.digest is not None and entry.digest != digest(self.view):
            raise OutOfStep("the digests differ")
        self.seq = entry.seq
        return Update(entry.seq, entry.epoch, events, entry.timed_out, command)

    def finished(self) -> Finished | None:
        if (result := self.rules.result(self.view)) is None:
            return None
        return Finished(self.seq, result, digest(self.rules.view(self.view, SPECTATOR)))

    def _events(self, packed: Raw) -> Any:
        return wire.decode_any(packed, tuple[self.rules.event_type, ...])  # type: ignore[name-defined]

    def _check(self, after: tuple[object, ...] | None = None) -> None:
        self.rules.check_view(self.view, after)
        if self.rules.seats(self.view) != self._players:
            raise ValueError("its players are not the lobby's")
