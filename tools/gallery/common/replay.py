"""The history, a past game's summary and its replay, from games that bots have just played."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from msgspec.structs import replace

from engine.estates.game import ESTATES
from engine.match import Match, digest
from engine.recording import AnyStep, Playback, Player, Recording, Step
from engine.rules import SPECTATOR, Viewer
from game.screens.app import App
from game.screens.replay import Replay
from game.store.games.history import History
from game.store.mods.library import load_content
from game.store.profile import Profile
from tools.gallery.driver import Driver
from tools.gallery.estates.board import NAMES

EVENING = 1_790_017_200
DAY = 24 * 60 * 60


class Played(NamedTuple):
    whole: Recording
    shares: dict[Viewer, Recording]
    seen: dict[Viewer, list[str]]
    """The digest of each viewer's view in play, before the opening and after each step."""


@cache
def played(players: int = 4, seed: int = 1, mod: str = "base") -> Played:
    """A game of bots, as everyone at its table would have kept it."""
    content, random = load_content("estates", [mod]), Random(seed)
    own = [frozenset({seat}) for seat in range(players)]
    viewers = [*own, SPECTATOR]
    match = Match(ESTATES, content, players, bytes([seed]), viewers)
    steps: list[AnyStep] = []
    shared: dict[Viewer, list[AnyStep]] = {v: [Step(0, 0, view=match.view(v))] for v in viewers}
    seen = {viewer: [digest(match.view(viewer))] for viewer in viewers}
    entry, at = match.start(first=0), 0
    while True:
        steps.append(Step(entry.seq, at, tuple(entry.events), entry.seat, entry.command))
        for viewer in viewers:
            shared[viewer].append(Step(entry.seq, at, tuple(match.shown[viewer])))
            seen[viewer].append(digest(match.view(viewer)))
        if result := ESTATES.result(match.state):
            break
        offered = [offer.to for offer in match.state.offers]
        entry = next(
            match.play(seat, command)
            for seat in (*offered, *ESTATES.waiting(match.state))
            if (command := ESTATES.bots["normal"](match.view(own[seat]), seat, random))
        )
        at += random.choice((40, 900, 2_500, 9_000))
    whole = Recording(
        id=f"game-{players}-{seed}",
        game="estates",
        players=tuple(Player(name, seat) for seat, name in enumerate(NAMES[:players])),
        started=EVENING - seed * DAY,
        steps=tuple(steps),
        content=content,
        title="Living room" if players > 2 else "",
        mods=(mod,),
        seats=(0,),
        result=result,
    )
    shares = {
        viewer: replace(whole, content=None, steps=tuple(share), seats=tuple(viewer))
        for viewer, share in shared.items()
    }
    return Played(whole, shares, seen)


def position_where(playback: Playback, wanted: Callable[[Any], object], start: int = 0) -> int:
    """The first position from `start` whose true state is one that is wanted."""
    state = playback.opening()
    for position, step in enumerate(playback.recording.steps, start=1):
        state = playback.advance(state, step)
        if position >= start and wanted(state):
            return position
    raise LookupError("the game never came to that")


def leg(driver: Driver) -> None:
    with TemporaryDirectory() as folder:
        app = App(driver.shell, Profile(Path(folder)))
        app.profile.change(name="Ada", networking=False)
        driver.choose("history")
        driver.shot("history-empty")
        driver.pad.press("b")
        history = History(Path(folder))
        for seed, players in enumerate((6, 4, 2, 3, 4, 5, 2), start=1):
            game = played(players, seed)
            history.add(game.shares[SPECTATOR] if players == 3 else game.whole)
        driver.choose("history")
        driver.shot("history")
        driver.pad.press("a")
        driver.shot("history-summary")
        _replay(driver)


def _replay(driver: Driver) -> None:
    playback = Playback(played(6, 1).whole)
    replay = Replay(driver.shell, playback)
    replay.playing = False
    replay.seek(position_where(playback, lambda state: state.offers))
    driver.shot("replay")
    replay.seek(position_where(playback, lambda s: s.auction and len(s.auction.bids) == 4))
    driver.shot("replay-revealed")
    driver.pad.press("x")
    driver.shot("replay-player")
