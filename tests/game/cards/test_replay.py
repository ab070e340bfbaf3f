"""A game of cards, watched again."""

from contextlib import ExitStack
from pathlib import Path

import pytest

from engine.cardtable.flow.endings import EndGame
from engine.cardtable.flow.series import ConfirmEnding
from engine.recording import Playback
from game.screens.app import App
from game.screens.cardtable.panel.chronicle import Chronicle
from game.screens.cardtable.screen import CardTableScreen
from game.screens.replay import Replay
from game.screens.summary.screen import Summary
from game.store.games.history import History
from game.store.games.recordings import read_recording
from game.store.mods.library import load_content
from game.ui import MotionProfile
from game.ui.guard import GUARD_SECONDS
from net.table.lobby import Settings
from net.table.mirror import Mirror
from net.table.plans import Plan
from tools.gallery.cards.setup import MODS, NO_MULLIGANS, await_screen, dealt
from tools.gallery.common.front import neighbour

SAMPLE = Path(__file__).parents[2] / "samples" / "recording-cards-1.parlour"
SAMPLE_DIGEST = "031c8d8ee1a0c7e716d97c08e6aabd7e"
DRAWN, UNDONE = -4, -2
"""Counted from the end: three cards have been drawn, and then taken back."""


@pytest.fixture
def replay(driver):
    replay = Replay(driver.shell, Playback(read_recording(SAMPLE).recording))
    driver.step()
    driver.key("SPACE")
    return replay


def told(replay):
    return [(line.time, line.told.text) for line in replay.board.part(Chronicle).lines]


def test_the_stored_sample_still_opens():
    recording, damage = read_recording(SAMPLE)
    assert (Playback(recording).digest(), damage) == (SAMPLE_DIGEST, None)


def test_the_keys_and_the_pad_belong_to_the_replay(driver, replay):
    assert not replay.playing
    driver.key("HOME", "RIGHT", "RIGHT", "RIGHT", "LEFT")
    assert replay.position == 2
    driver.key("E")
    assert replay.position == replay.playback.turns[0]
    driver.pad.press("rb", "rt", "x")
    assert (replay.position, replay.speed) == (replay.playback.turns[1], 2)
    assert replay.lens.label == "As Ada"
    driver.hover_at(*replay.board.places.spots[-1].rect.centre)
    driver.key("SPACE")
    assert replay.playing
    driver.key("END")
    assert replay.at_end


def test_each_lens_knows_only_its_own_hands(replay):
    replay.seek(replay.playback.turns[1])
    known = []
    for _ in replay.lenses:
        view = replay.board.view
        known.append([all(it.card for it in view.at("hand", seat)) for seat in (0, 1)])
        replay.change_lens(1)
    assert known == [[True, True], [True, False], [False, True], [False, False]]


def test_playing_is_silent_and_tells_what_seeking_does_across_an_undo(driver, replay):
    length = replay.playback.length
    replay.seek(length + DRAWN)
    drawn, hand = told(replay), len(replay.board.view.ids("hand", 0))
    replay.seek(length + UNDONE)
    assert len(replay.board.view.ids("hand", 0)) == hand - 3
    assert drawn[-1][1].startswith("Ada drew")
    assert drawn[-1] not in told(replay)
    assert told(replay)[: len(drawn) - 1] == drawn[:-1]
    replay.seek(length)
    sought = told(replay)
    replay.seek(replay.playback.turns[-2])
    cues = driver.listen()
    replay.playing, replay.speed = True, 8.0
    driver.wait(lambda: not replay.playing)
    assert (told(replay), cues) == (sought, [])
    assert driver.screen is replay.board


@pytest.fixture
def role(request, monkeypatch):
    """The neighbours live in this profile too, so what they would keep is dropped."""
    own, add = {"host": (0,), "guest": (1,), "spectator": ()}[request.param], History.add
    monkeypatch.setattr(
        History, "add", lambda self, game, audit: game.seats == own and add(self, game, audit)
    )
    return request.param


@pytest.mark.parametrize("role", ["host", "guest", "spectator"], indirect=True)
def test_everyone_at_a_table_keeps_a_game_that_replays(driver, role):
    driver.shell.motion = MotionProfile.INSTANT
    app = App(driver.shell)
    app.profile.change(name="Ada")
    settings = Settings(seats=2, start_at=2, first=0, mods=MODS, changes={"mulligan": NO_MULLIGANS})
    plan = Plan(game="cards", content=load_content("cards"), settings=settings)
    with ExitStack() as others:
        if role == "host":
            app.tables.open(plan, lan=True)
            invite = driver.wait(lambda: app.visit.mirror.entered).invite
            send, mirror, poll = app.visit.send, app.visit.mirror, list
        else:
            host, mirror = others.enter_context(neighbour("Bea", plan)), Mirror()
            send, poll = host.send, lambda: [mirror.fold(it) for it in host.poll()]
            invite = driver.wait(lambda: (poll(), mirror.entered)[1]).invite
            app.tables.join(invite, watch=role == "spectator")
            driver.wait(lambda: app.visit and app.visit.mirror.lobby)
        if role != "guest":
            others.enter_context(neighbour("Cal", invite))
        dealt(driver, app)
        for command, is_due in (
            (EndGame((0,), "combat", knocked_out=(1,)), lambda view: view.phase == "play"),
            (ConfirmEnding(), lambda view: view.table.outcome),
        ):
            driver.wait(lambda is_due=is_due: (poll(), mirror.view and is_due(mirror.view))[1])
            send(mirror.play(0, command))
        await_screen(driver, Summary)
    lenses = 1 if role == "spectator" else 4
    watch_to_the_end(driver, "replay", lenses)
    app.go_home()
    driver.choose("history")
    keys = driver.keys()
    (button,) = [it for it in keys if it.endswith(":replay")]
    watch_to_the_end(driver, button, lenses)


def watch_to_the_end(driver, key, lenses):
    driver.wait(lambda: driver.enabled(key))
    driver.advance(GUARD_SECONDS + 0.1)
    driver.click(key)
    await_screen(driver, CardTableScreen)
    replay = driver.screen.transport
    driver.wait(lambda: not replay.playing)
    assert (len(replay.lenses), replay.board.view.table.outcome.winners) == (lenses, (0,))
    driver.click("bar:more")
    driver.click("leave")
    assert driver.screen is not replay.board
