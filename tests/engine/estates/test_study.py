"""The simulator counts what happened."""

from collections import Counter

from engine.estates import events as ev
from engine.estates.game import ESTATES
from engine.estates.study import ESTATES_STUDY as STUDY
from engine.match import Match
from engine.sim import HALF_TIME, Trial
from tests.support.estates import Game
from tests.support.estates_bots import content


def test_a_tiles_return_is_its_rent_over_what_was_put_in_less_refunds():
    events = [
        ev.Moved(0, 1, 1),
        ev.Paid(0, None, 100, "auction", 1),
        ev.Paid(None, 0, 10, "rebate", 1),
        ev.Paid(0, None, 110, "build", 1),
        ev.LevelChanged(0, 1, 1, 0),
        ev.LevelChanged(0, 1, 2, 1),
        ev.LevelChanged(0, 1, 1, 2),
        ev.Paid(None, 0, 30, "mortgage", 1),
        ev.Moved(1, 1, 1),
        ev.Paid(1, 0, 50, "rent", 1),
        ev.Traded(0, 1),
    ]
    found = STUDY.findings(Game().match.content, STUDY.observe(events), games=2)
    start, street, unsold, *_ = (row.values for row in found.tables[0].rows)
    assert (start, street, unsold) == ((0, None, None, None), (1, 100, 25, 0.25), (0, 0, 0, None))
    figures = {measure.key: value for measure, value in found.figures}
    assert (figures["building_rate"], figures["buildings_per_game"]) == (0.5, 1)
    assert figures["trades_per_game"] == 0.5


def test_the_half_time_leader_is_whoever_alone_had_most_points_after_half_the_turns(monkeypatch):
    board = ESTATES.configure(content("standard"), {"win_victory_points": 8})
    games, play = [], Match.play

    def watch(match, seat, command):
        if match.seq == 1:
            games.append((match, {}))
        games[-1][1].setdefault(match.state.turn, STUDY.standings(match.state))
        return play(match, seat, command)

    monkeypatch.setattr(Match, "play", watch)
    tally = Trial(ESTATES, STUDY, board, 3, ["normal"], 0).play(range(12))
    won = Counter()
    for match, standings in games:
        half = standings[match.state.turn // 2]
        first, second, *_ = sorted(half, key=half.get, reverse=True)
        if half[first][0] > half[second][0]:
            won[first == match.state.outcome.winner] += 1
    assert (tally.led[HALF_TIME], tally.led_and_won[HALF_TIME]) == (won.total(), won[True])
    assert won[True] > 0
