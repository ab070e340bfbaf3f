"""The speed of the Card Table's rules at their largest: ten players with 100 cards each."""

import time
from collections.abc import Callable, Iterator
from random import Random
from typing import Any

from engine.cardtable.actions import counters, library, looking, marks, stack, status, tokens
from engine.cardtable.actions.moving import Move
from engine.cardtable.core.handlers import Command
from engine.cardtable.flow.life import ChangeLife
from engine.cardtable.flow.turns import PassTurn
from engine.cardtable.game import CARDS
from engine.cardtable.model.pieces import MAX_PLAYERS, ZoneKind
from engine.cardtable.model.state import State
from engine.chance import seed_from_number
from engine.match import Match
from engine.recording import Playback, Player, Recording, Step
from engine.rules import SPECTATOR, Refusal, Seat
from engine.undo import Undo
from game.store.games import recordings
from game.store.mods.library import load_content
from net import wire
from net.host.ledger import Ledger, found
from net.table.lobby import Settings
from net.table.news import Clocks
from net.table.plans import Plan
from net.table.records import Begun, Founded, MemoryJournal, Played, Record
from tools.bench.figures import Figures, percentile

ACTIONS = 5_000
UNDOS = 200
OPENINGS = 3
CARDS_EACH = 100
MOST_HELD: dict[ZoneKind, int] = {"battlefield": 20, "hand": 7}
VIEWERS = [SPECTATOR, *(frozenset({seat}) for seat in range(MAX_PLAYERS))]
AnyMatch = Match[Any, Any, Any, Any]


def measure() -> Figures:
    match, actions = _played(ACTIONS)
    journal, replay = _open_journal(match), _open_replay(match)
    undos = [_timed(lambda: match.play(0, Undo())) for _ in range(UNDOS)]
    longer = _played(ACTIONS * 10)
    return {
        "cards_action_ms_p50": _ms(percentile(actions, 50)),
        "cards_action_ms_p99": _ms(percentile(actions, 99)),
        "cards_undo_ms_max": _ms(max(undos)),
        "cards_journal_ms": round(journal * 1000),
        "cards_replay_ms": round(replay * 1000),
        "cards_tenfold_play": round(sum(longer[1]) / sum(actions), 1),
        "cards_tenfold_journal": round(_open_journal(longer[0]) / journal, 1),
    }


def _ms(seconds: float) -> float:
    return round(seconds * 1000, 3)


def _timed(work: Callable[[], object]) -> float:
    began = time.thread_time()
    work()
    return time.thread_time() - began


def _played(count: int) -> tuple[AnyMatch, list[float]]:
    """A game of so many actions, and the processor time of each."""
    content = CARDS.configure(load_content(CARDS.id), {"format": _commander()})
    match: AnyMatch = Match(CARDS, content, MAX_PLAYERS, seed_from_number(1), VIEWERS)
    match.start()
    assert len(match.state.pieces) >= CARDS_EACH * MAX_PLAYERS
    while match.state.phase == "mulligan":
        seat = CARDS.waiting(match.state)[0]
        match.play(seat, CARDS.fallback(match.state, seat))
    times: list[float] = []
    for seat, command in _commands(match.state, Random(1)):
        began = time.thread_time()
        try:
            match.play(seat, command)
        except Refusal:
            continue
        times.append(time.thread_time() - began)
        if len(times) == count:
            break
    return match, times


def _commander() -> int:
    settings = CARDS.settings(load_content(CARDS.id))
    return next(it.choices["commander"] for it in settings if it.key == "format")


def _commands(state: State, rng: Random) -> Iterator[tuple[Seat, Command]]:
    """Turns of about twenty actions, of which one searches and one shuffles a whole library."""

    def one(kind: ZoneKind) -> tuple[int, ...]:
        keys = state.ids(kind, seat)
        return (rng.choice(keys),) if keys else ()

    while True:
        seat = state.turn.active
        rival = (seat + rng.randrange(1, MAX_PLAYERS)) % MAX_PLAYERS
        yield seat, library.Draw()
        yield seat, Move(one("hand"), "battlefield")
        for _ in range(4):
            yield seat, status.Tap(one("battlefield"))
        yield seat, stack.Cast(one("hand"))
        yield seat, stack.Resolve()
        yield seat, looking.Search()
        yield seat, Move(one("library"), "hand")
        yield seat, looking.CloseLook(shuffle=True)
        yield seat, counters.AddCounters(one("battlefield"))
        yield seat, Move(one("battlefield"), "battlefield", points=((rng.randrange(9_000), 900),))
        yield seat, marks.DrawArrows(one("battlefield"), player=rival)
        yield rival, ChangeLife(rng.choice([-1, 1]))
        if rng.random() < 0.3:
            yield seat, tokens.CreateTokens("green 3/3 beast")
        # Cards go round, so that the table stays about as full however long the game.
        for kind, most in MOST_HELD.items():
            while len(state.ids(kind, seat)) > most:
                yield seat, Move(one(kind), "graveyard")
        if len(buried := state.ids("graveyard", seat)) > 15:
            yield seat, Move(buried, "library", "shuffle")
        yield seat, PassTurn()


def _open_journal(match: AnyMatch) -> float:
    """From a host's encoded records to a table that can be played on and undone."""
    plan = Plan(game=CARDS.id, content=match.content, settings=Settings(seats=MAX_PLAYERS))
    founding = found(plan, bytes(32), bytes)
    assert isinstance(founding.change, Founded)
    opening, *entries = map(wire.raw, match.entries)
    begun = Begun(founding.change.lobby, wire.raw(match.content), match.seed, opening, Clocks())
    records = [founding, Record(1, begun), *(Record(1, Played(it, Clocks())) for it in entries)]
    stored = [wire.encode(record) for record in records]

    def reopen() -> Ledger:
        return Ledger(MemoryJournal(wire.decode(record, Record) for record in stored))

    # The quickest, since a busy machine slows even processor time, and a long run most.
    return min(_timed(reopen) for _ in range(OPENINGS))


def _open_replay(match: AnyMatch) -> float:
    """From a finished game's file to a replay that can seek."""
    recording = Recording(
        id="bench",
        game=CARDS.id,
        players=(Player("Player", 0),) * MAX_PLAYERS,
        started=0,
        steps=tuple(Step(it.seq, 0, tuple(it.events), it.seat, it.command) for it in match.entries),
        content=match.content,
    )
    data = recordings.encode(recording)

    def replay() -> None:
        opened = recordings.decode(data, recording.id)
        assert opened.damage is None, opened.damage
        Playback(opened.recording)

    return _timed(replay)
