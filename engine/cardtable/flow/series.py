"""Matches: the host confirms an ending, players sideboard, and the next game is dealt.

A whole match is one game to the rails, so its secrets are revealed only when it is over.
"""

from collections import Counter
from collections.abc import Iterable
from typing import Annotated, TypeAlias

from msgspec import Meta

from engine.cardtable.core.handlers import Area, Command
from engine.cardtable.core.play import Play
from engine.cardtable.decks.editing import swap
from engine.cardtable.flow.dealing import Restart, deal
from engine.cardtable.flow.summary import places
from engine.cardtable.flow.teams import side
from engine.cardtable.model import events as ev
from engine.cardtable.model.cards import MAX_DECK_CARDS, Deck, Name, Section, card_key
from engine.cardtable.model.state import Phase, State
from engine.rules import Result, Seat

Copies: TypeAlias = Annotated[tuple[Name, ...], Meta(max_length=MAX_DECK_CARDS)]
"""A name for each copy."""
_OVER: tuple[Phase, ...] = ("over",)


class ConfirmEnding(Command, tag="confirm_ending", frozen=True):
    """For the host. Online, the ending can no longer be undone."""


class Sideboard(Command, tag="sideboard", frozen=True):
    """Between games, swap cards of one's own deck for as many of its sideboard."""

    take_out: Copies
    put_in: Copies


class ReadyForNext(Command, tag="ready_for_next", frozen=True):
    """The player has finished sideboarding. The host need not wait for it."""


class NextGame(Command, tag="next_game", frozen=True):
    """For the host."""


class EndMatch(Command, tag="end_match", frozen=True):
    """For the host, between games. The score stands as it is."""


class EndingConfirmed(ev.Narration, tag="ending_confirmed", frozen=True):
    score: tuple[int, ...]
    decides_match: bool


class Sideboarded(ev.Narration, tag="sideboarded", frozen=True):
    """Others are not told how many cards."""

    seat: Seat


class ReadiedForNext(ev.Narration, tag="readied_for_next", frozen=True):
    seat: Seat


class NextGameBegun(ev.Narration, tag="next_game_begun", frozen=True):
    game: int
    first: Seat


class MatchEnded(ev.Narration, tag="match_ended", frozen=True):
    """The host has cut it short."""

    score: tuple[int, ...]


AREA = Area(
    events=[EndingConfirmed, Sideboarded, ReadiedForNext, NextGameBegun, MatchEnded],
    refusals={
        "already_confirmed": "The ending is already confirmed.",
        "not_confirmed": "The host has not confirmed the ending yet.",
        "match_over": "The match is over.",
        "already_ready": "You are already ready for the next game.",
        "uneven_swap": "Swap at least one card, and take out as many as you put in.",
        "not_in_main_deck": "Your deck does not have that many of that card.",
        "not_in_sideboard": "Your sideboard does not have that many of that card.",
    },
)


def is_hosts(command: Command) -> bool:
    return isinstance(command, ConfirmEnding | NextGame | EndMatch | Restart)


def score(state: State) -> tuple[int, ...]:
    """Each player's games won. An ending counts at once, so undoing it retracts its point."""
    earlier, outcome = state.series.wins or (0,) * len(state.players), state.table.outcome
    winners = outcome.winners if outcome else ()
    if outcome and not winners and outcome.method != "draw":
        winners = tuple(range(state.seats, len(state.players)))  # The phantoms have won.
    return tuple(wins + (player in winners) for player, wins in enumerate(earlier))


def score_by_side(state: State) -> list[int]:
    """As it is told: once for each team."""
    return [wins for place, wins in enumerate(score(state)) if side(state, place)[0] == place]


def is_between_games(state: State) -> bool:
    return state.series.confirmed and not state.series.over


def unready(state: State) -> list[Seat]:
    """Those who may still be sideboarding."""
    seats = range(state.seats) if is_between_games(state) else ()
    here = (seat for seat in seats if state.attendance[seat].absence != "long_away")
    return [seat for seat in here if seat not in state.series.ready]


def host_move(view: State) -> Command | None:
    if view.table.outcome is None or view.series.over or view.undo.agreed:
        return None
    if not view.series.confirmed:
        return ConfirmEnding()
    return None if unready(view) else NextGame()


def result(state: State) -> Result | None:
    """Places go by games won. Below the leaders, the last game breaks ties."""
    outcome = state.table.outcome
    if outcome is None or not state.series.over:
        return None
    wins, last = score(state), places(state)
    seats, best = range(state.seats), max(wins)
    ranks = [(-won, 0 if won == best > 0 else at) for won, at in zip(wins, last, strict=True)]
    is_drawn = best == min(wins) and (best == 0 or state.series.game > 1)
    winners = () if is_drawn else tuple(seat for seat in seats if wins[seat] == best)
    standing = tuple(1 + sum(rank < ranks[seat] for rank in ranks) for seat in seats)
    return Result(winners, standing, outcome.method)


def game_result(state: State) -> Result | None:
    if (outcome := state.table.outcome) is None or not state.series.confirmed:
        return None
    return Result(outcome.winners, places(state)[: state.seats], outcome.method)


def loser(state: State) -> Seat:
    """Who starts the next game: whoever came last, or after a draw the same player again."""
    last, first, seats = places(state), state.turn.first, state.seats
    return max(((first + step) % seats for step in range(seats)), key=last.__getitem__)


def _may_confirm(state: State, _seat: Seat, _command: ConfirmEnding) -> str | None:
    return "already_confirmed" if state.series.confirmed else None


def _between_games(state: State, _seat: Seat, _command: Command) -> str | None:
    return (
        "match_over" if state.series.over else None if state.series.confirmed else "not_confirmed"
    )


def _may_ready(state: State, seat: Seat, command: ReadyForNext) -> str | None:
    is_ready = seat in state.series.ready
    return _between_games(state, seat, command) or ("already_ready" if is_ready else None)


def _may_sideboard(state: State, seat: Seat, command: Sideboard) -> str | None:
    if code := _between_games(state, seat, command):
        return code
    if not command.take_out or len(command.take_out) != len(command.put_in):
        return "uneven_swap"
    deck = state.decks[seat] or Deck()
    if not _holds(deck, "main", command.take_out):
        return "not_in_main_deck"
    return None if _holds(deck, "sideboard", command.put_in) else "not_in_sideboard"


def _holds(deck: Deck, section: Section, names: Iterable[str]) -> bool:
    return Counter(map(card_key, names)) <= Counter(card.key for card in deck.cards(section))


@AREA.handles(
    ConfirmEnding, _may_confirm, phases=_OVER, sender="either", weight="barrier", when_out=True
)
def _confirm(play: Play, _command: ConfirmEnding) -> None:
    wins, best_of = score(play.state), play.state.content.options.best_of
    is_decided = best_of == 1 or max(wins) > best_of // 2
    play.set_series(confirmed=True, over=is_decided)
    play.emit(EndingConfirmed(wins, is_decided))


@AREA.handles(Sideboard, _may_sideboard, phases=_OVER, weight="barrier", when_out=True)
def _sideboard(play: Play, command: Sideboard) -> None:
    deck = play.state.decks[play.seat] or Deck()
    play.emit(ev.DeckSet(play.seat, swap(deck, Counter(command.take_out), Counter(command.put_in))))
    play.emit(Sideboarded(play.seat))


@AREA.handles(ReadyForNext, _may_ready, phases=_OVER, weight="barrier", when_out=True)
def _ready(play: Play, _command: ReadyForNext) -> None:
    play.set_series(ready=tuple(sorted({*play.state.series.ready, play.seat})))
    play.emit(ReadiedForNext(play.seat))


@AREA.handles(
    NextGame, _between_games, phases=_OVER, sender="either", weight="barrier", when_out=True
)
def _next_game(play: Play, _command: NextGame) -> None:
    state = play.state
    first, game = loser(state), state.series.game + 1
    play.set_series(wins=score(state), game=game, confirmed=False, ready=())
    play.emit(NextGameBegun(game, first))
    deal(play, first)


@AREA.handles(
    EndMatch, _between_games, phases=_OVER, sender="either", weight="barrier", when_out=True
)
def _end_match(play: Play, _command: EndMatch) -> None:
    play.set_series(over=True)
    play.emit(MatchEnded(score(play.state)))
