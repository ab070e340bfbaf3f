"""Main-thread CPU time for each frame of a game in motion, and of a bare sprite list."""

import json
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count, islice
from random import Random

from engine.cardtable.model.pieces import MAX_PLAYERS
from game.screens.cardtable import faces
from tools.bench.figures import Figures, spread_ms
from tools.bench.window import cards
from tools.bench.window.memory import resident_mb
from tools.gallery.driver import FRAME, Driver
from tools.gallery.estates.board import StagedTable

TURNS = 10
"""The scenes take turns, so that a change in the machine's load falls on all of them."""
BASELINE_SHARE = 0.1
SPRITES, MOVING, SPRITE_SIDE = 1000, 100, 32
PLAYERS = 6
LOADING_SECONDS = 300
SHOWN_COMMANDS, SKIPPED_COMMANDS = 12, 48
"""Stretches are skipped, so that the frames come from all stages of a game."""

Frames = Iterator[float]
"""Plays and draws one more frame, and gives the seconds that it took."""


def baseline(driver: Driver) -> Frames:
    import arcade  # Only once there is a display.

    window, random = driver.window, Random(1)
    sprites: arcade.SpriteList[arcade.Sprite] = arcade.SpriteList()
    for _sprite in range(SPRITES):
        x, y = random.uniform(0, window.width), random.uniform(0, window.height)
        sprites.append(arcade.SpriteSolidColor(SPRITE_SIDE, SPRITE_SIDE, x, y))
    moving = sprites.sprite_list[:MOVING]

    def frame() -> None:
        for sprite in moving:
            sprite.position = (sprite.center_x + 1) % window.width, sprite.center_y
        window.switch_to()
        window.clear()
        sprites.draw()
        window.flip()

    frame()
    while True:
        yield _timed(frame)


def estates(driver: Driver) -> Frames:
    """One seat's view. The bots answer at once, and off the clock, as they have another thread."""
    for seed in count(1):
        table = StagedTable(driver, PLAYERS, seed=seed)
        while not table.state.outcome:
            driver.window.draw(FRAME)  # What was skipped would have been drawn bit by bit.
            for _command in range(SHOWN_COMMANDS):
                if not table.state.outcome:
                    table.bot_plays()
                while table.news or table.screen.busy:
                    yield from _next_frame(driver)
            until = table.match.seq + SKIPPED_COMMANDS
            while table.match.seq < until and not table.state.outcome:
                table.bot_plays()
            table.catch_up()


def card_table(driver: Driver) -> Frames:
    """Ten boards of 60 permanents, during a drag and a roll. The engine is off the clock."""
    from game.stage.dice.solid import warm_up  # Only once there is a display.

    warm_up()  # As the game does on its home screen.
    table = cards.full_table(driver, cards.PERMANENTS)
    table.catch_up()
    faces.studio(driver.shell).wait()
    driver.step()
    driver.picture()
    for pixel in cards.bustle(table):
        yield from _next_frame(driver, partial(cards.drag, driver, pixel))


def loading(driver: Driver) -> Figures:
    """The frames from a table of text cards until all of 1,000 pictures are shown."""
    table = cards.full_table(driver, cards.PICTURES // MAX_PLAYERS)
    fetcher, seconds = faces.studio(driver.shell).fetcher, list[float]()
    table.catch_up()
    driver.picture()
    give_up = time.monotonic() + LOADING_SECONDS
    while (frame := list(_next_frame(driver))) or fetcher.arrivals < cards.PICTURES:
        seconds += frame
        if time.monotonic() > give_up:
            raise RuntimeError(f"only {fetcher.arrivals} pictures came")
    slowest = round(max(seconds) * 1000, 2)
    return {
        "cards_loading_ms_max": slowest,
        "cards_loading_frames": len(seconds),
        "cards_memory_mb": resident_mb(),
    }


GAMES: dict[str, Callable[[Driver], Frames]] = {"estates": estates, "cards": card_table}
SHARES = {"cards": 0.5}
"""Of the frames, for a scene that repeats itself and is slow to draw without a GPU."""


def _next_frame(driver: Driver, act: Callable[[], None] | None = None) -> Frames:
    """An input, and the window's own tick and drawing. A frame left out is not counted."""
    window, before = driver.window, driver.window.frames_drawn

    def frame() -> None:
        if act:
            act()
        window.on_update(FRAME)
        window.draw(FRAME)

    seconds = _timed(frame)
    if window.frames_drawn > before:
        yield seconds


def _timed(work: Callable[[], None]) -> float:
    began = time.thread_time()
    work()
    return time.thread_time() - began


def measure(frames: int) -> Figures:
    driver, turn = Driver(), max(1, frames // TURNS)
    figures: Figures = {"renderer": driver.window.ctx.info.RENDERER}
    bare, bare_seconds = baseline(driver), list[float]()
    for name, game in GAMES.items():
        played, seconds = game(driver), list[float]()
        while len(seconds) < frames * SHARES.get(name, 1):
            bare_seconds += islice(bare, max(1, round(turn * BASELINE_SHARE)))
            seconds += islice(played, turn)
        figures |= spread_ms(name, seconds) | {f"{name}_ms_max": round(max(seconds) * 1000, 2)}
        driver.reset()
    figures |= loading(driver)
    driver.reset()
    driver.close()
    return spread_ms("baseline", bare_seconds) | figures


if __name__ == "__main__":
    print(json.dumps(measure(int(sys.argv[1]))))
