"""`parlour replay`: watch a recording, read it as sentences, or check it."""

import argparse
from collections.abc import Iterator
from pathlib import Path

from engine.recording import Playback
from game.cli import console, profiles
from game.cli.console import Failure
from game.cli.dialects import DIALECTS
from game.cli.dialects.dialect import Scene
from game.i18n import _
from game.scripting.journals import read_game
from game.store.games.recordings import Opened, RecordingError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", type=Path, metavar="FILE", help="a recording, or a game on this device alone"
    )
    way = parser.add_mutually_exclusive_group().add_argument
    way("--verify", action="store_true", help="check the file and print the game's digest")
    way("--text", action="store_true", help="tell the game in sentences, even with a display")
    way("--windowed", action="store_true", help="open a window instead of filling the screen")


def run(options: argparse.Namespace) -> int:
    profiles.open_profile()
    try:
        recording, damage = opened = read_game(options.file)
    except RecordingError as error:
        raise Failure(str(error)) from None
    playback = Playback(recording)
    if options.verify:
        if not damage:
            console.say(playback.digest())
    elif options.text or not _watch(opened, windowed=options.windowed):
        console.say(*_sentences(playback))
    if damage:
        raise Failure(damage)
    return 0


def _watch(opened: Opened, *, windowed: bool) -> bool:
    """Show the replay in the window, if one can be had."""
    from game.stage.display import DisplayError, display_problem

    if display_problem():
        return False
    from game import launch

    try:
        launch.run(windowed=windowed, replay=opened)
    except DisplayError:
        return False
    return True


def _sentences(playback: Playback) -> Iterator[str]:
    recording, rules = playback.recording, playback.rules
    dialect, names = DIALECTS[recording.game], [who.name for who in recording.players]
    state, last = playback.opening(), 0
    for position, step in enumerate(recording.steps, 1):
        if step.view is not None:
            state = playback.seek(position)
            if step.seq > last:
                yield _("(Entries {first} to {last} were not seen.)", first=last + 1, last=step.seq)
        else:
            for event in step.events:
                rules.apply(state, event)
                if sentence := dialect.narrate(Scene(state, names, None), event):
                    yield sentence
        last = step.seq
    if recording.result:
        places = sorted(zip(recording.result.places, names, strict=True))
        yield from ["", *(f"  {place}. {name}" for place, name in places)]
        yield _("Digest: {digest}", digest=playback.digest())
