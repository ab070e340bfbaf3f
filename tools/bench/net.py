"""Netplay as players meet it: real processes, each in a network namespace of its own."""

import signal
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tools.bench.figures import Figures, note, spread_ms
from tools.namespaces import Lan, Loopback, Unavailable
from tools.party import Party, Player
from tools.running import Running

PLAYERS = 4
COMMANDS = 500
THINKING_SECONDS = 0.015
"""Between commands, which keeps each guest within the rate that a host allows."""
LOSS_PERCENT = 10
METERED_ROUNDS = 20
TRIALS = 2
TABLE_SIZES = (3, 6)
UNDER_WAY = 10
SETTLING_SECONDS = 1.0
PROBES = [sys.executable, "-m", "tools.bench.probes"]


def measure() -> Figures:
    figures: Figures = {"network": "namespaces"}
    try:
        with TemporaryDirectory() as folder, closing(Lan(Path(folder))) as lan:
            lan.open()
    except Unavailable as error:
        note(f"Measuring on loopback, and without loss: {error}.")
        figures["network"] = "loopback"
    kind = Lan if figures["network"] == "namespaces" else Loopback
    note("Counting bytes")
    figures["bytes_per_update"] = round(_bytes_per_update(kind))
    note("Timing commands")
    figures |= spread_ms("lan", _commands(kind, 0))
    try:
        figures |= spread_ms("lossy", _commands(kind, LOSS_PERCENT))
    except Unavailable as error:
        note(f"Not measured with loss: {error}.")
        figures |= {"lossy_ms_p50": None, "lossy_ms_p99": None}
    note("Timing discovery and changes of host")
    figures["discovery_ms"] = _worst_ms([_discovery(kind) for _ in range(TRIALS)])
    for name, number in {"failover": signal.SIGKILL, "handover": signal.SIGTERM}.items():
        for size in TABLE_SIZES:
            trials = [_change_of_host(kind, size, number) for _ in range(TRIALS)]
            figures[f"{name}_{size}_ms"] = _worst_ms(trials)
    return figures


def _worst_ms(seconds: Sequence[float]) -> int:
    return round(max(seconds) * 1000)


@contextmanager
def _opened(kind: type[Lan]) -> Iterator[Lan]:
    with TemporaryDirectory() as folder, closing(kind(Path(folder))) as lan:
        lan.open()
        yield lan


def _bytes_per_update(kind: type[Lan]) -> float:
    """All that a seated guest is sent, at a table with the standard clocks."""
    with _opened(kind) as lan:
        first, second, *others = lan.hosts(PLAYERS)
        table = ["--start-at", PLAYERS, "--set", f"round_limit={METERED_ROUNDS}", "--bot"]
        invite = Player(lan, first, "host", "estates", *table).event("lobby")["invite"]
        for other in others:
            Player(lan, other, "join", invite, "--bot")
        meter = Running(lan.popen(second, [*PROBES, "meter", invite]))
        _, updates, size = meter.line("metered").split()
        return int(size) / int(updates)


def _commands(kind: type[Lan], loss: int) -> list[float]:
    """From writing a guest's command to reading its update, over as many games as it takes."""
    samples: list[float] = []
    while len(samples) < COMMANDS:
        with _opened(kind) as lan:
            party = Party(lan, PLAYERS)
            if loss:
                lan.lose(loss)
            while len(samples) < COMMANDS and party.players[0].waiting:
                time.sleep(THINKING_SECONDS)
                seq, played = party.seq + 1, party.step()
                if played and not played.by.lobby["host"] and seq in played.by.shown_at:
                    samples.append(played.by.shown_at[seq] - played.at)
    return samples


def _discovery(kind: type[Lan]) -> float:
    """From a new table's first line until a browser that was already open lists it."""
    with _opened(kind) as lan:
        first, second = lan.hosts(2)
        browser = Running(lan.popen(second, [*PROBES, "look"]))
        browser.line("looking")
        time.sleep(SETTLING_SECONDS)
        host = Player(lan, first, "host", "estates")
        browser.line(host.event("lobby")["code"])
        return browser.arrived - host.arrived


def _change_of_host(kind: type[Lan], size: int, number: int) -> float:
    """From the signal until every survivor has an update from the new host."""
    with _opened(kind) as lan:
        party = Party(lan, size)
        party.play_to(UNDER_WAY)
        host = party.players[0]
        guest, command = party.play_to_a_guest()
        epoch, began = guest.events("update")[-1]["epoch"], time.monotonic()
        party.stop(host, number)
        # Any sooner, and a host that is leaving might still play the command itself.
        guest.event("paused", "lobby")
        guest.send(command)
        for player in party.players:
            player.event("update", where=lambda update: update["epoch"] > epoch)
        return max(player.arrived for player in party.players) - began
