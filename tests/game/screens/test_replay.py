"""Replays, the history and the summary's plots, in the real window."""

import re
from itertools import pairwise

import pytest
from msgspec.structs import replace

from engine.estates import events as ev
from engine.estates import holdings
from engine.match import digest
from engine.recording import Playback
from engine.rules import SPECTATOR
from game.screens.app import App
from game.screens.games import LOOKS
from game.screens.history import HistoryScreen
from game.screens.home.screen import HomeScreen
from game.screens.replay import Replay
from game.screens.summary.chart import charts_of, grid_values, spread
from game.screens.summary.report import PastSummary
from game.screens.table.screen import TableScreen
from game.store.games import history as store
from game.store.games.history import History
from game.store.games.recordings import decode, encode
from game.store.profile import Profile
from game.ui import MotionProfile, Screen
from game.words.estates.terms import money
from tools.gallery.common.replay import played, position_where
from tools.gallery.driver import LEFT_BUTTON

# ruff: noqa: SIM118


class Below(Screen):
    def build(self, ui):
        ui.backdrop()


def paused(driver, recording):
    driver.show(Below())
    replay = Replay(driver.shell, Playback(recording))
    replay.playing = False
    return replay


def look_as(replay, label):
    for _each in replay.lenses:
        if replay.lens.label == label:
            return
        replay.change_lens(1)
    raise LookupError(label)


def showing(driver, tmp_path, *recordings):
    history = History(tmp_path)
    for recording in recordings:
        history.add(recording)
    driver.show(Below())
    driver.shell.push(HistoryScreen(history))
    return history


def listed(driver):
    return [key[5:] for key in driver.keys() if re.fullmatch(r"game:[^:]+", key)]


@pytest.mark.parametrize(
    ("seats", "whole", "lens"),
    [
        ((0,), True, "As Ada"),
        ((1,), True, "As Bruno"),
        ((1,), False, "As Bruno"),
        ((), False, "As a spectator"),
        ((0,), True, "As a spectator"),
    ],
    ids=["host", "guest", "guest's share", "spectator", "host as spectator"],
)
def test_a_saved_replay_seeks_to_any_step_and_matches_what_its_viewer_saw(
    driver, seats, whole, lens
):
    game = played(3, 4)
    kept = replace(game.whole, seats=seats) if whole else game.shares[frozenset(seats)]
    replay = paused(driver, decode(encode(kept), "file").recording)
    look_as(replay, lens)
    seen = game.seen[replay.lens.viewer]
    seen = seen if whole else [seen[0], *seen]
    for position in reversed(range(len(seen))):
        replay.seek(position)
        assert digest(replay.mirror.view) == seen[position], position


@pytest.mark.parametrize("lens", ["All revealed", "As Bruno", "As a spectator"])
def test_a_seek_gives_the_view_and_log_that_playing_up_to_there_gives(driver, lens):
    driver.shell.motion = MotionProfile.INSTANT
    replay = paused(driver, played(3, 4).whole)
    look_as(replay, lens)
    shown = {}
    while not replay.at_end:
        replay.step(1)
        if replay.position % 25 == 0 or replay.at_end:
            shown[replay.position] = digest(replay.mirror.view), replay.board.log.entries[:]
    for position in (*sorted(shown, reverse=True)[:4], max(shown), min(shown)):
        replay.seek(position)
        assert (digest(replay.mirror.view), replay.board.log.entries) == shown[position]
        last = replay.board.log.entries[-1].text
        assert last in " ".join(driver.texts())


def test_a_sealed_bid_shows_only_to_its_bidder_and_when_all_is_revealed(driver):
    driver.resize(1280, 720)
    replay = paused(driver, played(6, 1).whole)
    replay.seek(position_where(replay.playback, lambda s: s.auction and s.auction.bids.get(1)))
    bids = replay.mirror.view.auction.bids
    bid = money(bids[1])
    revealed = driver.texts().count(bid)
    assert "Sealed" not in driver.texts() and driver.faults() == []
    look_as(replay, "As Bruno")
    assert bid in driver.texts() and driver.texts().count("Sealed") == len(bids) - 1
    look_as(replay, "As a spectator")
    assert driver.texts().count(bid) < revealed and driver.texts().count("Sealed") == len(bids)


def test_an_offer_shows_only_to_its_parties_and_when_all_is_revealed(driver):
    replay = paused(driver, played(6, 1).whole)
    replay.seek(position_where(replay.playback, lambda state: state.offers))
    (offer,) = replay.mirror.view.offers
    for lens in replay.lenses:
        look_as(replay, lens.label)
        assert driver.sees(" offered ") == bool({offer.sender, offer.to} & lens.viewer)


def test_the_log_of_a_replay_tells_each_vote_that_its_viewer_knows(driver):
    board = paused(driver, played(3, 4).whole).board
    assert board.narrate(ev.VoteCast(1, False), board.view).text == "Bruno voted to refuse."
    assert board.narrate(ev.VoteCast(1, None), board.view) is None


def test_a_share_offers_no_view_but_its_own(driver):
    replay = paused(driver, played(3, 4).shares[SPECTATOR])
    driver.pad.press("x")
    assert replay.lens.label == "As a spectator" and not driver.has("replay:lens:more")


@pytest.mark.parametrize(
    ("device", "names"),
    [
        ("key", "RIGHT LEFT E Q C X SPACE"),
        ("pad", "right left rightshoulder leftshoulder righttrigger x a"),
        ("click", "forward back turn-forward turn-back speed:more lens:more play"),
    ],
)
def test_a_replay_is_steered_by_keys_pad_or_mouse(driver, device, names):
    replay = paused(driver, played(3, 4).whole)
    press = {
        "key": driver.key,
        "pad": driver.pad.press,
        "click": lambda name: driver.click(f"replay:{name}"),
    }[device]
    turns = replay.playback.turns
    replay.seek(turns[3])
    *moves, faster, lens, play = names.split()
    for name, position in zip(moves, (turns[3] + 1, turns[3], turns[4], turns[3]), strict=True):
        press(name)
        assert replay.position == position
    for name in (faster, lens, play):
        press(name)
    assert (replay.speed, replay.lens.label, replay.playing) == (2, "As Ada", True)
    driver.wait(lambda: replay.board.busy)
    press(play)
    assert not replay.playing


def test_home_end_rounds_and_the_timeline_go_where_they_say(driver):
    replay = paused(driver, played(3, 4).whole)
    length = replay.playback.length
    driver.key("END")
    assert replay.position == length and driver.sees("wins")
    driver.key("HOME", "LEFT")
    assert replay.position == 0
    driver.key("DOWN")
    assert driver.sees("Round 2")
    line = driver.rect("replay:timeline")
    driver.click_at(*line.centre)
    assert abs(replay.position - length / 2) <= 1
    driver.send("on_mouse_press", *driver.pixel(*line.centre), LEFT_BUTTON, 0)
    driver.send("on_mouse_drag", *driver.pixel(line.right + 40, 0), 0, 0, LEFT_BUTTON, 0)
    driver.send("on_mouse_release", *driver.pixel(line.right + 40, 0), LEFT_BUTTON, 0)
    driver.step()
    assert replay.at_end
    driver.key("ESCAPE")
    assert isinstance(driver.screen, Below)


@pytest.mark.parametrize(
    ("real", "speed", "shown"), [(0, 1, 0.15), (600, 0.5, 1.2), (60_000, 1, 1.5), (60_000, 8, 0.19)]
)
def test_a_real_gap_is_clamped_and_then_divided_by_the_speed(driver, real, speed, shown):
    driver.shell.motion = MotionProfile.INSTANT
    whole = played(3, 4).whole
    steps = tuple(replace(step, at=step.seq * real) for step in whole.steps[:3])
    replay = paused(driver, replace(whole, steps=steps))
    replay.speed, replay.playing = speed, True
    ticks = 0
    while replay.position < 1:
        replay.tick(0.01)
        ticks += 1
    assert ticks / 100 == pytest.approx(shown, abs=0.011)


def test_a_replay_is_silent_takes_no_command_and_stops_at_its_end(driver):
    replay = paused(driver, played(3, 4).whole)
    look_as(replay, "As Ada")
    cues, sent = driver.listen(), []
    replay.send = sent.append
    replay.seek(replay.playback.length - 8)
    replay.speed, replay.playing = 8, True
    driver.wait(lambda: not replay.playing)
    assert replay.at_end and cues == [] and replay.board.seat is None
    assert {type(request).__name__ for request in sent} == {"Shown"}
    replay.seek(1)
    assert driver.sees("Your move") and not any(key.startswith("card:") for key in driver.keys())


def test_the_plots_end_on_the_summarys_figures():
    playback = Playback(played(6, 1).whole)
    last = playback.seek(playback.length)
    points, worth = charts_of(playback, [c for c in LOOKS["estates"].columns if c.plotted])
    assert [line[-1] for line in points.series] == [holdings.points(last, s) for s in range(6)]
    assert [line[-1] for line in worth.series] == [holdings.net_worth(last, s) for s in range(6)]
    assert len(points.rounds) >= len(playback.turns)


@pytest.mark.parametrize(("low", "high"), [(0, 0), (0, 16), (900, 2_990), (-40, 7), (0, 10**12)])
def test_a_plots_grid_spans_its_figures_in_a_few_lines(low, high):
    grid = grid_values(low, high)
    assert grid[0] <= min(0, low) and grid[-1] >= high and 2 <= len(grid) <= 6


@pytest.mark.parametrize("wanted", [[0] * 6, [100] * 6, [50, 3, 52, 99, 51, 0]])
def test_the_symbols_at_a_plots_end_never_cover_each_other(wanted):
    places = sorted(spread(wanted, 19, 0, 100))
    assert places[0] >= 0 and places[-1] <= 100
    assert all(b - a >= 19 for a, b in pairwise(places))


def test_the_pad_goes_from_home_through_a_summary_to_its_replay_and_back(driver, tmp_path):
    driver.resize(1280, 720)
    profile = Profile(tmp_path)
    profile.change(networking=False)
    App(driver.shell, profile)
    assert driver.faults() == []
    driver.choose("history")
    assert driver.sees("No finished games yet") and driver.faults() == []
    driver.pad.press("b")
    History(tmp_path).add(played(6, 1).whole)
    driver.choose("history")
    assert driver.sees("Esperanza") and driver.sees("of 6") and driver.faults() == []
    driver.pad.press("a")
    assert isinstance(driver.screen, PastSummary)
    driver.pad.press("a")
    assert isinstance(driver.screen, TableScreen)
    for _screen in range(3):
        driver.pad.press("b")
    assert isinstance(driver.screen, HomeScreen)


def test_the_history_replays_a_friends_file_and_names_one_that_is_none(driver, tmp_path):
    App(driver.shell).show_history()
    path = tmp_path / "friday.parlour"
    path.write_text("Dear Mara")
    driver.choose("file")
    driver.drop_files(path)
    driver.settle()
    assert driver.sees("This game cannot be shown")
    driver.pad.press("b")
    path.write_bytes(encode(played(3, 4).whole))
    driver.drop_files(path)
    assert isinstance(driver.screen, TableScreen)


def test_a_summary_says_who_is_out(driver):
    recording = played(6, 1).whole
    playback = Playback(recording)
    driver.show(PastSummary(playback, recording.result))
    driver.settle()
    out = sum(player.out for player in playback.seek(playback.length).players)
    assert driver.texts().count("Out of the game") == out > 0


@pytest.mark.parametrize(("players", "seed"), [(3, 4), (6, 1)])
def test_a_summary_and_its_plots_fit_the_smallest_window(driver, players, seed):
    driver.resize(1280, 720)
    recording = played(players, seed).whole
    driver.show(PastSummary(Playback(recording), recording.result))
    driver.settle()
    assert driver.texts().count("by round") == 2 and driver.faults() == []


def test_the_history_filters_by_text_and_result_and_turns_pages(driver, tmp_path, monkeypatch):
    monkeypatch.setattr(store, "PAGE_SIZE", 2)
    game = played(3, 4)
    won = replace(game.whole, id="won", seats=game.whole.result.winners, started=3)
    watched = replace(game.shares[SPECTATOR], id="watched", started=2)
    cafe = replace(game.shares[SPECTATOR], id="cafe", title="Café {n}", started=1)
    showing(driver, tmp_path, won, watched, cafe)
    assert listed(driver) == ["won", "watched"] and driver.faults() == []
    driver.click("older")
    assert listed(driver) == ["cafe"] and driver.sees("Page 2 of 2") and driver.sees("Café {n}")
    driver.click("result:1")
    assert listed(driver) == ["won"]
    driver.click("search")
    driver.type("cafe")
    assert driver.sees("No game matches")
    driver.click("result:0")
    assert listed(driver) == ["cafe"]


def test_deleting_asks_first_with_the_safe_answer_focused(driver, tmp_path):
    history = showing(driver, tmp_path, played(3, 4).whole)
    driver.pad.press("y")
    assert driver.sees("Delete this game?")
    driver.pad.press("a")
    assert history.page().total == 1
    driver.pad.press("y")
    driver.choose("yes")
    assert history.page().total == 0 and driver.sees("No finished games yet")


@pytest.mark.parametrize(("kept", "plays"), [(0.9, True), (0.001, False)])
def test_a_damaged_recording_is_named_and_plays_as_far_as_it_is_whole(
    driver, tmp_path, kept, plays
):
    recording = played(3, 4).whole
    file = showing(driver, tmp_path, recording).file(recording.id)
    cut = file.read_bytes()[: int(file.stat().st_size * kept)]
    file.write_bytes(cut)
    driver.pad.press("a")
    assert file.name in "".join(driver.texts()) and file.read_bytes() == cut
    driver.pad.press("a")
    assert isinstance(driver.screen, TableScreen if plays else HistoryScreen)


def test_a_damaged_history_is_named(driver, tmp_path):
    (tmp_path / store.DATABASE_FILE).write_bytes(b"not a database" * 99)
    showing(driver, tmp_path)
    assert driver.sees("cannot be shown") and store.DATABASE_FILE in "".join(driver.texts())
