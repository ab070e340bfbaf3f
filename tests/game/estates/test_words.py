"""Every fact of Estates has its words."""

import re
from random import Random
from typing import get_args

import pytest

from engine.estates import commands as cmd
from engine.estates import events as ev
from engine.estates.content import MarketEvent, RuleValues
from engine.estates.game import ESTATES
from engine.estates.state import Ending
from engine.match import Match
from game.store.mods.library import load_content
from game.words import Line
from game.words.estates import log, terms

NAMES = ["Ada", "Bo", "Cy"]


@pytest.fixture(scope="module")
def view():
    return ESTATES.blank(load_content("estates", ["base"]), 3)


@pytest.mark.parametrize(
    ("table", "keys"),
    [
        (log.SENTENCES, get_args(ev.Event)),
        (log.PAYMENTS, get_args(ev.Reason)),
        (log.ACQUISITIONS, get_args(ev.Acquired.__annotations__["by"])),
        (log.RELEASES, get_args(ev.Freed.__annotations__["by"])),
        (log.OFFER_ENDS, get_args(ev.OfferClosed.__annotations__["by"])),
        (log.EXITS, get_args(ev.WentOut.__annotations__["by"])),
        (terms.ENDINGS, get_args(Ending)),
        (terms.MARKET_EFFECTS, get_args(MarketEvent.__annotations__["effect"])),
        (terms.RULES, RuleValues.__struct_fields__),
    ],
)
def test_no_table_of_words_has_a_gap(table, keys):
    assert set(table) == set(keys)


@pytest.mark.parametrize(
    ("event", "line"),
    [
        (ev.Paid(1, 0, 1300, "rent", 2), Line(1, "Bo paid Ada $1,300 at Rope Walk.")),
        (ev.Paid(None, 2, 50, "card"), Line(2, "Cy collected $50.")),
        (ev.Paid(2, None, 15, "card"), Line(2, "Cy paid the bank $15.")),
        (ev.Paid(0, 1, 20, "bribe"), Line(1, "Bo took $20 of the bribe.")),
        (ev.Moved(0, 1, 1), Line(0, "Ada moved 1 tile to Tannery Row.")),
        (ev.Moved(0, 1, -3), Line(0, "Ada went back to Tannery Row.")),
        (ev.LevelChanged(1, 2, 5, 4), Line(1, "Bo raised a tower on Rope Walk.")),
        (ev.AuctionClosed(2, (0, 0, None), None), Line(None, "Nobody bid for Rope Walk.")),
        (
            ev.AuctionClosed(2, (70, 90, 0), 1),
            Line(1, "Bo won Rope Walk for $90, over Ada $70."),
        ),
        (
            ev.AuctionClosed(2, (60, 60, 0), 1),
            Line(1, "Bo won Rope Walk for $60 on a tie, over Ada $60."),
        ),
        (ev.Moved(0, 8, 5), Line(0, "Ada is just visiting Jail.")),
        (ev.BidPlaced(0, 120), Line(0, "Ada has bid.")),
    ],
)
def test_an_event_reads_as_a_sentence_about_its_seat(view, event, line):
    assert log.sentence(event, view, NAMES) == line


def test_a_name_is_never_read_as_a_field(view):
    line = log.sentence(ev.Paid(0, 1, 5, "rent", 2), view, ["{amount}", "{tile}", ""])
    assert line.text == "{amount} paid {tile} $5 at Rope Walk."


@pytest.mark.parametrize("seed", range(3))
def test_every_sentence_of_a_game_is_filled_in(view, seed):
    match, random = Match(ESTATES, view.content, 3, bytes([seed])), Random(seed)
    match.start()
    while waiting := ESTATES.waiting(match.state):
        seat = waiting[0]
        match.play(seat, ESTATES.bots["random"](match.view(frozenset([seat])), seat, random))
    events = [event for entry in match.entries for event in entry.events]
    lines = [line.text for event in events if (line := log.sentence(event, view, NAMES))]
    assert "wins" in lines[-1]
    assert [text for text in lines if re.search(r"[{}]|  |^ | \.", text)] == []


def test_a_time_out_says_what_was_played():
    assert log.timed_out(cmd.Move(4)) == "Time ran out, so the table played your 4."
    assert "as little as it could" in log.timed_out(cmd.Bid(0))
    assert "passed for you" in log.timed_out(cmd.Bid(0), on_turn=False)


def test_money_has_its_sign_before_the_currency():
    shown = [terms.signed_money(amount) for amount in (1200, -5)]
    assert shown == ["+$1,200", "\N{MINUS SIGN}$5"]
