"""Main-thread CPU time for each frame of a game in motion, and of a bare sprite list."""

import json
import sys
import time
from collections.abc import Callable, Iterator
from itertools import count, islice
from random import Random

from tools.bench.figures import Figures, spread_ms
from tools.bench.window.crowd import Crowd
from tools.gallery.driver import FRAME, Driver
from tools.gallery.estates_board import StagedTable

TURNS = 10
"""The scenes take turns, so that a change in the machine's load falls on all of them."""
BASELINE_SHARE = 0.1
SPRITES, MOVING, SPRITE_SIDE = 1000, 100, 32
PLAYERS = 6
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


def crowd(driver: Driver) -> Frames:
    driver.show(Crowd())
    driver.window.draw(FRAME)
    while True:
        yield from _next_frame(driver)


GAMES: dict[str, Callable[[Driver], Frames]] = {"estates": estates, "crowd": crowd}


def _next_frame(driver: Driver) -> Frames:
    """The window's own tick and drawing. A frame that it leaves out is not counted."""
    window, before = driver.window, driver.window.frames_drawn

    def frame() -> None:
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
        while len(seconds) < frames:
            bare_seconds += islice(bare, max(1, round(turn * BASELINE_SHARE)))
            seconds += islice(played, turn)
        figures |= spread_ms(name, seconds) | {f"{name}_ms_max": round(max(seconds) * 1000, 2)}
        driver.reset()
    driver.close()
    return spread_ms("baseline", bare_seconds) | figures


if __name__ == "__main__":
    print(json.dumps(measure(int(sys.argv[1]))))
