"""Counters and keywords. Those that last until the end of the turn are counted apart."""

from msgspec.structs import replace

from engine.cardtable.core.checks import OPEN, Amount, OnCards, Typed, chosen, one_line
from engine.cardtable.core.handlers import Area
from engine.cardtable.core.permissions import may_handle
from engine.cardtable.core.play import Play
from engine.cardtable.model.events import AboutCards
from engine.cardtable.model.pieces import Counter, Keyword, Piece
from engine.cardtable.model.state import State
from engine.rules import Seat

MAX_COUNT = 1_000_000
MAX_KINDS = 32
"""Of counters on one card, and of keywords."""
MAX_NAME = 40
MAX_FACTOR = 10


class Counting(OnCards, frozen=True):
    name: Typed = "+1/+1"
    """An id or a name from the catalogue, or any other text."""


class AddCounters(Counting, tag="add_counters", frozen=True):
    amount: Amount = 1
    """Less than 0 takes some off, down to none."""
    temporary: bool = False


class SetCounters(Counting, tag="set_counters", frozen=True):
    count: Amount = 0
    temporary: bool = False


class MultiplyCounters(Counting, tag="multiply_counters", frozen=True):
    name: Typed = ""
    """Empty for every kind."""
    factor: Amount = 2


class MakeCountersTemporary(Counting, tag="make_counters_temporary", frozen=True):
    """Make all of one kind temporary, or lasting."""

    temporary: bool = True


class SetKeyword(OnCards, tag="set_keyword", frozen=True):
    name: Typed
    on: bool = True
    temporary: bool = False


class CountersAdded(AboutCards, tag="counters_added", frozen=True):
    name: str
    amount: int
    temporary: bool


class CountersSet(AboutCards, tag="counters_set", frozen=True):
    name: str
    count: int
    temporary: bool


class CountersMultiplied(AboutCards, tag="counters_multiplied", frozen=True):
    name: str
    factor: int


class CountersMadeTemporary(AboutCards, tag="counters_made_temporary", frozen=True):
    name: str
    temporary: bool


class KeywordSet(AboutCards, tag="keyword_set", frozen=True):
    name: str
    on: bool
    temporary: bool


AREA = Area(
    events=[CountersAdded, CountersSet, CountersMultiplied, CountersMadeTemporary, KeywordSet],
    refusals={
        "counter_name": "A counter's name has 1 to 40 characters.",
        "counter_count": "A card can have 0 to 1,000,000 counters of a kind.",
        "counter_kinds": "A card can have 32 kinds of counter, and 32 keywords.",
        "counter_factor": "Counters can be multiplied by 2 to 10.",
        "no_such_counter": "There are no such counters to change.",
    },
)


def counter_id(state: State, typed: str) -> str:
    """The catalogue's id for what was typed, or else the text itself."""
    name, catalogue = one_line(typed), state.content.counter_by_id
    if name in catalogue:
        return name
    folded = name.casefold()
    return next((it.id for it in catalogue.values() if folded in (it.id, it.name.casefold())), name)


def _recounted(piece: Piece, name: str, command: Counting) -> tuple[Counter, ...]:
    counts = {(it.name, it.temporary): it.count for it in piece.status.counters}
    match command:
        case AddCounters(amount=amount, temporary=temporary):
            counts[name, temporary] = counts.get((name, temporary), 0) + amount
        case SetCounters(count=count, temporary=temporary):
            counts[name, temporary] = count
        case MultiplyCounters(factor=factor):
            counts |= {key: n * factor for key, n in counts.items() if name in ("", key[0])}
        case MakeCountersTemporary(temporary=temporary):
            others = counts.pop((name, not temporary), 0)
            counts[name, temporary] = counts.get((name, temporary), 0) + others
    return tuple([Counter(kind, n, temporary) for (kind, temporary), n in counts.items() if n > 0])


def _check(state: State, seat: Seat, command: Counting) -> str | None:
    if refusal := may_handle(state, seat, command.cards, OPEN):
        return refusal
    name, multiplies = counter_id(state, command.name), isinstance(command, MultiplyCounters)
    if len(name) > MAX_NAME or not (name or multiplies):
        return "counter_name"
    if isinstance(command, MultiplyCounters) and not 2 <= command.factor <= MAX_FACTOR:
        return "counter_factor"
    if isinstance(command, SetCounters) and command.count < 0:
        return "counter_count"
    pieces = chosen(state, command)
    after = [_recounted(piece, name, command) for piece in pieces]
    if any(len(counters) > MAX_KINDS for counters in after):
        return "counter_kinds"
    if any(it.count > MAX_COUNT for counters in after for it in counters):
        return "counter_count"
    idle = after == [piece.status.counters for piece in pieces]
    return "no_such_counter" if idle and not isinstance(command, SetCounters) else None


def _recount(play: Play, command: Counting) -> str:
    name = counter_id(play.state, command.name)
    play.put(
        replace(it, status=replace(it.status, counters=_recounted(it, name, command)))
        for it in chosen(play.state, command)
    )
    return name


@AREA.handles(AddCounters, _check)
def _add(play: Play, add: AddCounters) -> None:
    name = _recount(play, add)
    play.emit(CountersAdded(play.by, play.named(add.cards), name, add.amount, add.temporary))


@AREA.handles(SetCounters, _check)
def _set(play: Play, fix: SetCounters) -> None:
    name = _recount(play, fix)
    play.emit(CountersSet(play.by, play.named(fix.cards), name, fix.count, fix.temporary))


@AREA.handles(MultiplyCounters, _check)
def _multiply(play: Play, times: MultiplyCounters) -> None:
    name = _recount(play, times)
    play.emit(CountersMultiplied(play.by, play.named(times.cards), name, times.factor))


@AREA.handles(MakeCountersTemporary, _check)
def _time(play: Play, timing: MakeCountersTemporary) -> None:
    name = _recount(play, timing)
    play.emit(CountersMadeTemporary(play.by, play.named(timing.cards), name, timing.temporary))


def _keywords(piece: Piece, name: str, command: SetKeyword) -> tuple[Keyword, ...]:
    others = tuple(it for it in piece.status.keywords if it.name != name)
    return (*others, Keyword(name, command.temporary)) if command.on else others


def _check_keyword(state: State, seat: Seat, command: SetKeyword) -> str | None:
    if refusal := may_handle(state, seat, command.cards, OPEN):
        return refusal
    name = counter_id(state, command.name)
    if not 0 < len(name) <= MAX_NAME:
        return "counter_name"
    full = any(len(_keywords(it, name, command)) > MAX_KINDS for it in chosen(state, command))
    return "counter_kinds" if full else None


@AREA.handles(SetKeyword, _check_keyword)
def _set_keyword(play: Play, command: SetKeyword) -> None:
    name = counter_id(play.state, command.name)
    play.put(
        replace(it, status=replace(it.status, keywords=_keywords(it, name, command)))
        for it in chosen(play.state, command)
    )
    play.emit(KeywordSet(play.by, play.named(command.cards), name, command.on, command.temporary))
