"""A game among real processes, played one command at a time.

Nobody moves unless told to and no clock runs, so a device can be killed at a chosen moment.
"""

import json
import time
from collections.abc import Sequence
from typing import NamedTuple

from tools.namespaces import Host, Lan
from tools.running import PARLOUR, Event, Running

NO_CLOCKS = ["--set", "turn_seconds=0", "--set", "game_seconds=0"]


class Player(Running):
    """One `parlour ... --json`, and what the lines read so far have said."""

    def __init__(self, lan: Lan, computer: Host, *arguments: object) -> None:
        command = [*PARLOUR, *arguments, "--json", "--pace", 0]
        super().__init__(lan.popen(computer, command), computer.home)
        self.computer = computer
        self.lobby: Event = {}
        self.finished: Event = {}
        self.seq = 0
        self.waiting: list[int] = []
        self.shown_at: dict[int, float] = {}
        """When each `seq` was printed."""

    def _take(self, line: str) -> None:
        super()._take(line)
        match event := json.loads(line):
            case {"event": "lobby"}:
                self.lobby = event
            case {"event": "finished"}:
                self.finished = event
            case {"seq": seq, "waiting": waiting} | {"seq": seq, "view": {"waiting": waiting}}:
                self.seq, self.waiting = seq, waiting
                self.shown_at.setdefault(seq, self.arrived)

    @property
    def seat(self) -> int:
        return int(self.lobby["seat"])

    def reach(self, seq: int) -> None:
        while self.seq < seq:
            self.event("update", "view")

    def view(self) -> Event:
        """Also reads all that was printed before."""
        self.suggestion()
        self.send({"view": True})
        return self.event("view")

    def suggestion(self) -> Event:
        self.send({"suggest": "normal"})
        return self.event("suggestion")


class Played(NamedTuple):
    by: Player
    at: float


class Party:
    """`players` are those who are running, the first host first."""

    def __init__(self, lan: Lan, size: int, *options: object, game: str = "estates") -> None:
        self._lan = lan
        first, *others = lan.hosts(size)
        host = Player(lan, first, "host", game, "--start-at", size, *NO_CLOCKS, *options)
        invite = host.event("lobby")["invite"]
        self.players = [host, *(Player(lan, other, "join", invite) for other in others)]
        self.catch_up(1)

    @property
    def seq(self) -> int:
        return max(player.seq for player in self.players)

    def catch_up(self, seq: int = 0) -> None:
        """Wait until everyone has been shown this entry, and all that anyone has."""
        while behind := [p for p in self.players if p.seq < max(seq, self.seq)]:
            behind[0].reach(max(seq, self.seq))

    def awaited(self, among: Sequence[Player]) -> Player | None:
        return next((player for player in among if player.seat in player.waiting), None)

    def step(self) -> Played | None:
        """Play one command, and say who sent it when. None if a bot had the move."""
        mover, seq = self.awaited(self.players), self.seq
        if mover is None:
            self.catch_up(seq + 1)
            return None
        suggestion = mover.suggestion()
        sent = time.monotonic()
        if suggestion["command"]:
            mover.send(suggestion["command"])
            mover.event("update", "view", "refused")
        self.catch_up()
        return Played(mover, sent)

    def play_to(self, seq: int) -> None:
        while self.seq < seq:
            self.step()

    def play_to_a_guest(self) -> tuple[Player, object]:
        """Stop where the game waits for a guest, and give the command that it would send."""
        while (guest := self.awaited(self.players[1:])) is None:
            self.step()
        return guest, guest.suggestion()["command"]

    def stop(self, player: Player, signal: int) -> None:
        player.process.send_signal(signal)
        self.players.remove(player)

    def resume(self, *gone: Player) -> list[Player]:
        back = [Player(self._lan, player.computer, "resume") for player in gone]
        self.players += back
        self.catch_up(1)
        return back

    def hand_to_a_bot(self, gone: Player) -> None:
        """Spare the wait after which the table would play an away seat by itself."""
        for player in self.players:
            while not player.lobby["occupants"][gone.seat].get("away"):
                player.event("lobby")
            if player.lobby["host"]:
                player.send({"type": "stand_in", "seat": gone.seat})

    def finish(self) -> list[Event]:
        """Play to the end, and give everyone's `finished` line."""
        while self.players[0].waiting:
            self.step()
        return [p.finished or p.event("finished") for p in self.players]
