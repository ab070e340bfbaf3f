"""The Card Table's log: a sentence for everything, and no secret in any."""

import re
from itertools import product
from random import Random
from typing import get_args

import pytest

from engine.cardtable.actions.library import Draw
from engine.cardtable.actions.marks import DrawArrows
from engine.cardtable.actions.moving import Move
from engine.cardtable.actions.stack import Cast
from engine.cardtable.actions.status import Tap
from engine.cardtable.catalogue import NARRATIONS, REFUSALS
from engine.cardtable.decks.legality import Code
from engine.cardtable.flow import talk, trackers
from engine.cardtable.flow.mulligan import Keep
from engine.cardtable.flow.turns import PassTurn
from engine.cardtable.game import CARDS
from engine.cardtable.model import state
from engine.cardtable.model.pieces import ZONE_KINDS
from engine.cardtable.model.state import Commander
from engine.rules import SPECTATOR, Refusal
from engine.undo import Undo
from game import i18n
from game.store.mods.library import load_content
from game.words.cards import players, terms
from game.words.cards.log import MAX_LINES, ROWS, Log, tell
from game.words.decks import FAULTS
from tests.support.cards import Table
from tests.support.cards_play import SECRET, attempts, entrants
from tools.translations.messages import ROOT, extract

NAMES = ["Ada", "Bo", "Cy"]
ZONES = ["library", "hand", "battlefield", "graveyard", "exile", "command", "sideboard"]


def received(match, seat, command, viewer):
    """Play a command, and give each event as the viewer gets it, with their view."""
    state, view = CARDS.copy(match.state), match.view(viewer)
    for event in match.play(seat, command).events:
        seen = CARDS.redact(state, event, viewer)
        CARDS.apply(state, event)
        if seen is not None:
            CARDS.apply(view, seen)
            yield view, seen


def told(table, seat, command, viewer):
    lines = (tell(view, it, NAMES) for view, it in received(table.match, seat, command, viewer))
    return [line for line in lines if line]


def test_every_narration_has_a_row():
    assert ROWS.keys() == set(NARRATIONS)


@pytest.mark.parametrize(
    ("words", "things"),
    [
        (terms.ZONES, ZONE_KINDS),
        (terms.BADGES, get_args(state.Badge)),
        (terms.CAUSES, get_args(state.Cause)),
        (terms.METHODS, get_args(state.Method)),
        (players.NOTICES, get_args(talk.Signal) + get_args(talk.Courtesy)),
        (players.TRACKERS, trackers.STANDARD_TRACKERS),
        (FAULTS, get_args(Code)),
    ],
)
def test_everything_has_its_word(words, things):
    assert words.keys() == set(things)


def test_every_option_has_a_label_help_and_named_choices():
    settings = CARDS.settings(load_content("cards"))
    assert terms.OPTIONS.keys() == {it.key for it in settings}
    named = {it.key: it.choices.keys() for it in settings if it.choices}
    del named["format"], named["best_of"]
    assert named == {key: choices.keys() for key, choices in terms.CHOICES.items()}


def test_every_refusal_is_offered_for_translation():
    found = {message.text for message in extract(within=[ROOT / "engine"])}
    assert set(REFUSALS.values()) - found == set()


@pytest.mark.parametrize(("source", "to"), list(product(ZONES, ZONES)))
def test_a_move_names_its_card_only_to_those_who_saw_it_before_or_after(source, to):
    ways = [False, True] if to in ("battlefield", "exile") else [False]
    for down, seat in product(ways, [0, 1, None]):
        table = Table(2, online=True)
        table.add(0, source, "Bear")
        (line,) = told(
            table,
            0,
            Move((table.piece("Bear").id,), to, face_down=down),
            SPECTATOR if seat is None else frozenset({seat}),
        )
        hidden = ["library"] if seat == 0 else ["library", "hand", "sideboard"]
        sees = source not in hidden or (to not in hidden and (seat == 0 or not down))
        assert ("Bear" in line.text) == sees, (down, seat)
        assert [card.name for card in line.cards] == ["Bear"] * sees


@pytest.mark.parametrize(("seed", "language"), [(1, "en"), (2, "es"), (3, "fr")])
def test_random_play_is_told_whole_and_names_no_unseen_card(seed, language):
    seated = entrants(3, Random(seed))
    table = Table.dealt(
        3, entrants=seated, content=load_content("cards"), seed=seed, planechase=True, best_of=5
    )
    seen, kinds = set(), set()
    i18n.set_language(language)
    for seat, command in attempts(table.match, seed, 1200):
        try:
            events = list(received(table.match, seat, command, SPECTATOR))
        except Refusal:
            continue
        for view, event in events:
            seen |= set(re.findall(SECRET.decode(), repr(event)))
            if line := tell(view, event, NAMES):
                kinds.add(type(event))
                assert not re.search(r"\{[a-z_]+\}|None", line.text), line.text
                assert set(re.findall(SECRET.decode(), line.text)) <= seen
    assert len(kinds) > len(NARRATIONS) / 2


def test_a_bulk_action_lists_its_cards_and_counts_the_hidden_ones():
    table = Table(2)
    table.add(0, "battlefield", "Forest", "Bear", "Forest")
    table.add(1, "library", "Elf", "Elf")
    (tapped,) = told(table, 0, Tap(table.state.ids("battlefield", 0)), SPECTATOR)
    (drew,) = told(table, 0, Draw(3, player=1), SPECTATOR)
    assert tapped.text == "Ada tapped Forest \N{MULTIPLICATION SIGN}2, Bear."
    assert (tapped.category, len(tapped.cards)) == ("card", 3)
    assert drew.text == "Bo drew 2 cards. (by Ada) Bo’s library is empty."


def logged(table, log, seat, command, time=0):
    for view, event in received(table.match, seat, command, SPECTATOR):
        log.add(view, event, NAMES, table.match.seq, time)
    return [line.told.text for line in log.lines]


def test_the_log_times_turns_and_drops_what_is_undone_but_keeps_talk():
    table, log = Table.dealt(2, entrants=entrants(2, Random(1))), Log()
    logged(table, log, 0, Keep())
    before = logged(table, log, 1, Keep(), 10)
    assert "Ada passed the turn. The turn took 1:05." in logged(table, log, 0, PassTurn(), 75)
    logged(table, log, 1, talk.Notify("oops"), 80)
    assert logged(table, log, 0, Undo(), 85) == [*before, "Bo: Oops!"]
    assert "Ada passed the turn. The turn took 1:30." in logged(table, log, 0, PassTurn(), 100)


def test_the_log_holds_its_latest_lines():
    view, log = Table(2).state, Log()
    for entry in range(MAX_LINES + 5):
        log.add(view, talk.Notified(0, "ok"), NAMES, entry, 0)
    assert (len(log.lines), log.lines[0].entry) == (500, 5)


def test_a_commanders_cast_tells_the_tax_that_was_due_and_a_block_is_called_one():
    table = Table()
    table.staging().set_player(0, commanders=(Commander("Elk", casts=1),))
    ogre, wall = table.add(0, "battlefield", "Ogre"), table.add(1, "battlefield", "Wall")
    commands = [
        (0, Cast(table.add(0, "command", "Elk"))),
        (1, DrawArrows(wall, card=ogre[0])),
        (0, DrawArrows(ogre, "attack", player=1)),
        (1, DrawArrows(wall, card=ogre[0])),
    ]
    told = [tell(table.state, table.play(*it)[-1], ["Ada", "Bo"]).text for it in commands]
    assert told == [
        "The tax for casting Elk was 2.",
        "Bo aimed Wall at Ogre.",
        "Ada attacked Bo with Ogre.",
        "Bo blocked Ogre with Wall.",
    ]
