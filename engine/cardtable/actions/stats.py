"""Power and toughness: what they come to, why, and how they are changed."""

import re
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from engine.cardtable.core.checks import FIELDS, Amount, OnCards, chosen, within
from engine.cardtable.core.handlers import Area
from engine.cardtable.core.permissions import may_handle
from engine.cardtable.core.play import Play
from engine.cardtable.model.cards import printed_number
from engine.cardtable.model.events import AboutCards
from engine.cardtable.model.pieces import Piece
from engine.cardtable.model.reading import NAMELESS
from engine.cardtable.model.state import State
from engine.rules import Seat

Pair: TypeAlias = tuple[int, int]

MAX_STAT = 1_000_000

_PAIR = r"([+\u2212-][0-9]{1,6})/([+\u2212-][0-9]{1,6})"
_COUNTER = re.compile(_PAIR)
_BONUS = re.compile(
    rf"^(?:equipped|enchanted|fortified) \w+ (?:has [^.]*? and )?gets {_PAIR}([^.\n]*)",
    re.IGNORECASE | re.MULTILINE,
)
_VARYING = re.compile(r"\b(?:for each|as long as|until|where|if)\b")


class ModifyStats(OnCards, tag="modify_stats", frozen=True):
    """Add to the lasting modifier, or to the one that ends with the turn."""

    power: Amount = 0
    toughness: Amount = 0
    temporary: bool = False


class FixStats(OnCards, tag="fix_stats", frozen=True):
    stats: tuple[Amount, Amount] | None = None
    """None lets the other parts count again."""


class ResetStats(OnCards, tag="reset_stats", frozen=True):
    """Drop both modifiers and the fixed value. Counters stay."""


class StatsModified(AboutCards, tag="stats_modified", frozen=True):
    power: int
    toughness: int
    temporary: bool


class StatsFixed(AboutCards, tag="stats_fixed", frozen=True):
    stats: Pair | None


class StatsReset(AboutCards, tag="stats_reset", frozen=True):
    pass


AREA = Area(
    events=[StatsModified, StatsFixed, StatsReset],
    refusals={"stat_limit": "Power and toughness can be changed by up to 1,000,000."},
)


class Stats(Struct, frozen=True):
    """The breakdown that a preview shows."""

    printed: Pair
    counters: Pair
    lasting: Pair
    until_end: Pair
    fixed: Pair | None
    is_printed: bool
    """Whether the card has a power and toughness of its own."""

    @property
    def total(self) -> Pair:
        return self.fixed or _sum(self.printed, self.counters, self.lasting, self.until_end)

    @property
    def power(self) -> int:
        return self.total[0]

    @property
    def toughness(self) -> int:
        return self.total[1]

    @property
    def is_modified(self) -> bool:
        return self.fixed is not None or self.total != self.printed

    @property
    def is_shown(self) -> bool:
        return self.is_printed or self.is_modified


def stats_of(state: State, piece: Piece) -> Stats:
    """The same in every view that has the piece in an open zone: face down, it is a 2/2."""
    face = NAMELESS.front if piece.face_down or not piece.card else piece.card.face(piece.face)
    status = piece.status
    each = ((it.count, counter_bonus(state, it.name)) for it in status.counters)
    return Stats(
        printed=(printed_number(face.power), printed_number(face.toughness)),
        counters=_sum(*((count * power, count * tough) for count, (power, tough) in each)),
        lasting=status.lasting,
        until_end=status.until_end,
        fixed=status.fixed,
        is_printed=bool(face.power or face.toughness),
    )


def counter_bonus(state: State, name: str) -> Pair:
    """What one counter adds. One that is not in the catalogue counts if it is named like +2/+0."""
    if counter := state.content.counter_by_id.get(name):
        return counter.power, counter.toughness
    return _pair(found) if (found := _COUNTER.fullmatch(name)) else (0, 0)


def fixed_bonus(attachment: Piece) -> Pair | None:
    """The +N/+N that an aura or equipment always gives, which a screen offers to apply."""
    for found in _BONUS.finditer(attachment.up.text if attachment.up else ""):
        if not _VARYING.search(found[3].partition(" and ")[0]):
            return _pair(found)
    return None


def _pair(found: re.Match[str]) -> Pair:
    return int(found[1].replace("\u2212", "-")), int(found[2].replace("\u2212", "-"))


def _sum(*pairs: Pair) -> Pair:
    return sum(pair[0] for pair in pairs), sum(pair[1] for pair in pairs)


def _modifier(piece: Piece, modify: ModifyStats) -> Pair:
    held = piece.status.until_end if modify.temporary else piece.status.lasting
    return _sum(held, (modify.power, modify.toughness))


def _limit(*pairs: Pair) -> str | None:
    return "stat_limit" if any(abs(stat) > MAX_STAT for pair in pairs for stat in pair) else None


def _check_modify(state: State, seat: Seat, modify: ModifyStats) -> str | None:
    refusal = may_handle(state, seat, modify.cards, FIELDS)
    return refusal or _limit(*(_modifier(piece, modify) for piece in chosen(state, modify)))


@AREA.handles(ModifyStats, _check_modify)
def _modify(play: Play, modify: ModifyStats) -> None:
    field = "until_end" if modify.temporary else "lasting"
    play.put(
        replace(piece, status=replace(piece.status, **{field: _modifier(piece, modify)}))
        for piece in chosen(play.state, modify)
    )
    cards = play.named(modify.cards)
    play.emit(StatsModified(play.by, cards, modify.power, modify.toughness, modify.temporary))


def _check_fix(state: State, seat: Seat, fix: FixStats) -> str | None:
    return may_handle(state, seat, fix.cards, FIELDS) or _limit(fix.stats or (0, 0))


@AREA.handles(FixStats, _check_fix)
def _fix(play: Play, fix: FixStats) -> None:
    play.set_status(fix.cards, fixed=fix.stats)
    play.emit(StatsFixed(play.by, play.named(fix.cards), fix.stats))


@AREA.handles(ResetStats, within(FIELDS))
def _reset(play: Play, reset: ResetStats) -> None:
    play.set_status(reset.cards, lasting=(0, 0), until_end=(0, 0), fixed=None)
    play.emit(StatsReset(play.by, play.named(reset.cards)))
