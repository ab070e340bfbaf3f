"""A finished game or match, as the summary tells it."""

from collections.abc import Sequence

from engine.cardtable.flow import series
from engine.cardtable.flow.summary import places
from engine.cardtable.model.state import State
from engine.rules import Seat
from game.i18n import N_, _, ngettext, number
from game.screens.cardtable.screen import with_phantoms
from game.screens.games import LOOKS, Column
from game.screens.summary.account import Account, Ending, Standing
from game.words.cards import terms
from game.words.table import kit_name, length_words, rounds_words, team_name

WINS = Column(N_("Wins"), lambda view, seat: series.score(view)[seat])
MOST_PLOTTED = 6
"""With more players, the places need all the room."""


def accounts(ending: Ending) -> list[Account]:
    """A match has a page for the whole, and one for each of its games that was recorded."""
    view: State = ending.view
    playback = ending.playback
    if view.series.game == 1 or not view.series.over:
        return [game_account(ending, view, playback.recording.seconds if playback else None)]
    games = (
        game_account(ending, playback.seek(leg.position), leg.seconds)._replace(plotted=False)
        for leg in (playback.legs if playback else ())
        if playback
    )
    return [_match_account(ending, view), *games]


def game_account(ending: Ending, view: State, seconds: int | None) -> Account:
    outcome, order = view.table.outcome, places(view)
    columns = LOOKS[ending.game].columns
    turns = view.turn.number + view.table.started
    facts = [ngettext("{n} turn", "{n} turns", turns), rounds_words(view.turn.round)]
    facts += [length_words(seconds)] if seconds is not None else []
    if view.content.options.best_of > 1:
        columns = (*columns, WINS)
        facts.append(_score_words(view))
    is_won = outcome is not None and outcome.method != "draw"
    won = [is_won and place == 1 for place in order]
    standings = [
        standing._replace(fate=_fate(ending, view, standing.seat))
        for standing in _standings(ending, view, order, won, columns)
    ]
    return Account(
        standings,
        columns,
        terms.ending(outcome.method) if outcome else "",
        facts,
        outcome.note if outcome else "",
        _("Game {n}", n=view.series.game),
        plotted=view.series.game == 1 and len(view.players) <= MOST_PLOTTED,
    )


def _match_account(ending: Ending, view: State) -> Account:
    wins, result = series.score(view), ending.result
    phantoms = [1 + sum(other > own for other in wins) for own in wins[view.seats :]]
    won = [seat in result.winners for seat in range(view.seats)]
    won += [place == 1 and 1 not in result.places for place in phantoms]
    facts = [ngettext("{n} game", "{n} games", view.series.game)]
    if playback := ending.playback:
        facts.append(rounds_words(sum(leg.rounds for leg in playback.legs)))
        facts.append(length_words(playback.recording.seconds))
    standings = _standings(ending, view, [*result.places, *phantoms], won, [WINS])
    return Account(standings, [WINS], _score_words(view), facts, title=_("Match"), plotted=False)


def _score_words(view: State) -> str:
    score = "–".join(map(number, sorted(series.score_by_side(view), reverse=True)))
    return _("Best of {n}: {score}", n=view.content.options.best_of, score=score)


def _standings(
    ending: Ending,
    view: State,
    order: Sequence[int],
    won: Sequence[bool],
    columns: Sequence[Column],
) -> list[Standing]:
    colours = with_phantoms(ending.colours, view)
    return sorted(
        Standing(
            order[seat],
            seat,
            terms.player_name(view, ending.names, seat),
            colours[seat],
            seat in ending.own and len(ending.own) == 1,
            won[seat],
            tuple(column.value(view, seat) for column in columns),
            _kit(ending, view, seat),
        )
        for seat in range(len(view.players))
    )


def _kit(ending: Ending, view: State, seat: Seat) -> str:
    player = view.players[seat]
    recorded = ending.playback.recording.players[seat : seat + 1] if ending.playback else ()
    deck = kit_name(player.deck_name, recorded[0].part if recorded else "")
    team = "" if player.team is None else team_name(player.team)
    return " · ".join(filter(None, [team, deck]))


def _fate(ending: Ending, view: State, seat: Seat) -> str:
    if (out := view.players[seat].out) is None:
        return ""
    words = _("Out in round {n}: {cause}", n=out.round, cause=_(terms.CAUSES[out.cause]))
    if out.culprit is None:
        return words
    culprit = terms.player_name(view, ending.names, out.culprit.seat)
    if out.culprit.source:
        culprit = f"{culprit} ({terms.card_name(out.culprit.source)})"
    return _("{fate}, by {culprit}", fate=words, culprit=culprit)
