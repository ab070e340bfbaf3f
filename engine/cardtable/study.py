"""The Card Table, as the simulator measures it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from random import Random
from typing import Any

from engine.cardtable.actions.stack import WasCast
from engine.cardtable.bots import practice
from engine.cardtable.decks.kit import Kit
from engine.cardtable.flow.dealing import Dealt
from engine.cardtable.flow.knockouts import KnockedOut
from engine.cardtable.flow.mulligan import Mulliganed
from engine.cardtable.flow.turns import TurnBegan
from engine.cardtable.model import events as ev
from engine.cardtable.model.content import Content
from engine.cardtable.model.reactions import Effect
from engine.cardtable.model.state import State
from engine.cardtable.sparring.prompt import PhantomReacted
from engine.rules import Bot, Entrant, Lineup, Seat
from engine.study import Counts, Findings, Measure, Row, Strategy, Study, Table

TOTAL, PLAYED, WON = range(3)
"""What a count is of. The name of the last two is a deck's."""
TARGET_MIX: Mapping[Effect, float] = {
    "remove": 0.58, "counter": 0.19, "wipe": 0.13, "bounce": 0.07, "sacrifice": 0.03,
}  # fmt: skip

FIGURES = (
    Measure("rounds_per_game", "Rounds a game", "number"),
    Measure("spells_per_game", "Spells a game", "number"),
    Measure("mulligans_per_game", "Mulligans a game", "number"),
    Measure("decked_per_game", "Empty libraries a game", "number"),
)
DECK_MEASURES = (
    Measure("played", "Played", "whole"),
    Measure("wins", "Wins", "whole"),
    Measure("win_rate", "Win rate", "share", plotted=True),
)
DECK_NOTE = "The format's decks are dealt at random. The bots use no ability, and little of a text."
REACTION_MEASURES = (
    Measure("count", "Count", "whole"),
    Measure("per_game", "Per game", "ratio"),
    Measure("share", "Share", "share", plotted=True),
    Measure("target", "Target", "share"),
)
REACTION_NOTE = "What the sparring phantom answered with, beside the mix that it aims for."


class CardStudy:
    strategies: Mapping[str, Strategy[State, Any]] = {}
    stand_ins: Mapping[str, Bot[State, Any]] = dict.fromkeys(("easy", "hard"), practice.choose)

    def lineup(self, content: Content, players: int, random: Random) -> Lineup:
        """No deck is dealt twice until each has been dealt. Teams take every other seat."""
        offered = (content.starter_deck(seat) for seat in range(len(content.decks) or 1))
        decks = list({deck.id: deck for deck in offered}.values())
        random.shuffle(decks)
        teams = content.options.variant == "teams"
        return Lineup(
            tuple(
                Entrant(team=seat % 2 if teams else None, kit=Kit(decks[seat % len(decks)]))
                for seat in range(players)
            )
        )

    def standings(self, state: State) -> dict[Seat, tuple[int, int]]:
        return {
            seat: (state.players[seat].life, len(state.ids("battlefield", seat)))
            for seat in state.standing() or range(state.seats)
        }

    def observe(self, events: Iterable[ev.Event]) -> Counts:
        counts: Counts = Counter()
        decks: dict[Seat, str] = {}
        round_number, ended = 0, False
        for event in events:
            match event:
                case ev.DeckSet() if event.deck:
                    decks[event.seat] = event.deck.id
                case Dealt():
                    round_number, ended = 0, False
                    counts.update((deck, PLAYED) for deck in decks.values())
                case ev.TableSet() if event.table.outcome and not ended:
                    ended, winners = True, event.table.outcome.winners
                    counts.update((decks[seat], WON) for seat in winners if seat in decks)
                case TurnBegan():
                    counts["rounds_per_game", TOTAL] += event.round - round_number
                    round_number = event.round
                case WasCast():
                    counts["spells_per_game", TOTAL] += len(event.cards)
                case KnockedOut(cause="concession"):
                    counts["decked_per_game", TOTAL] += 1
                case Mulliganed():
                    counts["mulligans_per_game", TOTAL] += 1
                case PhantomReacted():
                    counts[event.reaction.card.effect, TOTAL] += 1
        return counts

    def findings(self, content: Content, counts: Counts, games: int) -> Findings:
        figures = tuple((figure, counts[figure.key, TOTAL] / games) for figure in FIGURES)
        tables = [Table("decks", "Decks", DECK_NOTE, DECK_MEASURES, (*_decks(content, counts),))]
        if rows := tuple(_reactions(counts, games)):
            tables.append(Table("reactions", "Reactions", REACTION_NOTE, REACTION_MEASURES, rows))
        return Findings(figures, tuple(tables))


def _decks(content: Content, counts: Counts) -> Iterator[Row]:
    for deck in content.decks:
        if played := counts[deck.id, PLAYED]:
            wins = counts[deck.id, WON]
            yield Row(deck.id, deck.name, deck.format or None, (played, wins, wins / played))


def _reactions(counts: Counts, games: int) -> Iterator[Row]:
    if total := sum(counts[effect, TOTAL] for effect in TARGET_MIX):
        for effect, target in TARGET_MIX.items():
            count = counts[effect, TOTAL]
            values = (count, count / games, count / total, target)
            yield Row(effect, effect.capitalize(), None, values)


CARD_STUDY: Study[Content, State, Any, ev.Event] = CardStudy()
