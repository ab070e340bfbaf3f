"""The one true game: every entry that any host has committed."""

from collections.abc import Iterable
from typing import Any

from engine.games import GAMES
from engine.match import Match
from engine.rules import SPECTATOR, Viewer
from net import wire
from net.host.ledger import AnyMatch
from net.table.records import Begun, entry_type


class Story:
    """Says what each viewer may be told, without asking any host."""

    def __init__(self, begun: Begun) -> None:
        self.begun, self._rules = begun, GAMES[begun.lobby.game]
        lobby = begun.lobby
        self.match = self._blank(
            {SPECTATOR, *(lobby.viewer(w.key) for w in lobby.players if w.key)}
        )
        self.packed: list[bytes] = []
        self._shown: list[dict[Viewer, list[Any]]] = []

    @property
    def is_over(self) -> bool:
        return self._rules.result(self.match.state) is not None

    def accepts(self, seq: int, packed: bytes) -> bool:
        """Take in a committed entry. False if another was committed in its place."""
        if seq > len(self.packed):
            kind = entry_type(self._rules)
            self.match.restore(wire.decode_any(packed, kind))
            self.packed.append(packed)
            self._shown.append(self.match.shown)
        return self.packed[seq - 1] == packed

    def events(self, seq: int, viewer: Viewer) -> bytes:
        return wire.encode(self._shown[seq - 1][viewer])

    def view(self, seq: int, viewer: Viewer) -> bytes:
        match = self.match
        if seq < match.seq:
            match = self._blank(())
            for entry in self.match.entries[:seq]:
                match.restore(entry)
        return wire.encode(match.view(viewer))

    def _blank(self, viewers: Iterable[Viewer]) -> AnyMatch:
        begun = self.begun
        content = wire.decode(begun.content, self._rules.content_type)
        return Match(self._rules, content, len(begun.lobby.seats), begun.seed, viewers)
