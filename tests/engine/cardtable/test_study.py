"""Whole games between bots, and what the simulator makes of them."""

import pytest
from msgspec.structs import replace

from engine.cardtable.game import CARDS
from engine.cardtable.model.content import Content, Ingredient, Recipe
from engine.cardtable.study import CARD_STUDY, TARGET_MIX
from engine.sim import Trial
from tests.support.cards import changes, content_with, shipped


def set_up(**rules):
    return CARDS.configure(shipped(), changes(**rules))


def finished(content, players, bot="normal", games=1):
    tally = Trial(CARDS, CARD_STUDY, content, players, [bot], seed=1).play(range(games))
    assert (tally.games, tally.unfinished, tally.stalls, tally.refusals) == (games, 0, 0, {})
    return tally


@pytest.mark.parametrize(
    ("players", "rules"),
    [
        (1, {"phantoms": 3, "sparring": "ruthless", "format": "commander"}),
        (1, {"lethal_warnings": 0}),
        (2, {"best_of": "3", "format": "limited"}),
        (2, {"auto_untap": 0, "auto_draw": 0, "lethal_warnings": 0, "format": "free"}),
        (3, {"format": "commander", "planechase": 1, "life": 15}),
        (3, {"variant": "archenemy"}),
        (4, {"variant": "two_headed_giant"}),
        (5, {"variant": "teams", "shared_life": 1}),
        (10, {"life": 3}),
    ],
)
def test_its_games_end_in_every_format_and_variant(players, rules):
    assert finished(set_up(**rules), players).commands["change_life"] > 0


def test_games_end_with_playing_cards_unknown_names_or_no_cards():
    pack = shipped("playing-cards")
    assert finished(pack, 3).commands["draw"] == 52 - 3 * pack.options.hand_size
    names = tuple(Ingredient(f"Mystery {it}", 4, "main") for it in range(15))
    unknown = replace(Content(), recipes=(Recipe("unknown", "Unknown", ingredients=names),))
    assert finished(unknown, 2).commands["draw_arrows"] > 0
    assert finished(content_with(), 2).commands["concede"] == 1


def test_the_random_bot_tries_many_commands_and_its_games_end():
    assert len(finished(set_up(life=5), 2, "random", games=2).commands) > 20


def test_the_study_deals_every_deck_and_counts_each_win_once():
    tally = finished(shipped(), 2, "hard", games=8)
    (decks,) = CARD_STUDY.findings(shipped(), tally.observed, tally.games).tables
    played, wins, _ = zip(*(row.values for row in decks.rows), strict=True)
    assert (len(played), sum(played), sum(wins)) == (4, 16, 8)


def test_sparring_games_give_about_the_mix_that_is_aimed_for():
    content = set_up(sparring="realistic")
    tally = finished(content, 1, games=120)
    _, reactions = CARD_STUDY.findings(content, tally.observed, tally.games).tables
    assert {row.id: row.values[2] for row in reactions.rows} == pytest.approx(TARGET_MIX, abs=0.08)
