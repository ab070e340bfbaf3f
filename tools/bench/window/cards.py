"""The Card Table at its fullest: ten boards of permanents, each with a picture of its own."""

import io
import math
from collections.abc import Iterator
from itertools import count
from random import Random

from msgspec.structs import replace
from PIL import Image

from engine.cardtable.actions.dice import RollDice
from engine.cardtable.actions.status import Tap
from engine.cardtable.model.cards import Card
from engine.cardtable.model.pieces import MAX_PLAYERS
from engine.files import FileRef
from game.screens.cardtable import faces
from game.store.mods.cache import file_cache
from tools.gallery.cards.table import StagedCards
from tools.gallery.driver import LEFT_BUTTON, Driver

PERMANENTS, PICTURES = 60, 1000
PICTURE_SIZE = (244, 340)
DICE, TICKS_A_ROLL, TICKS_A_TAP = 20, 240, 12
DRAG_RADIUS, TICKS_A_CIRCLE = 150, 180


def full_table(driver: Driver, permanents: int) -> StagedCards:
    """The pictures are on the disk, and the screen has yet to ask for them."""
    table, noise = (
        StagedCards(driver, MAX_PLAYERS, "commander"),
        Image.effect_noise(PICTURE_SIZE, 24),
    )
    cache = file_cache(faces.studio(driver.shell).profile.folder)
    known = [card for card in table.state.content.cards if card.is_permanent]
    numbers = count()

    def pictured(number: int) -> Card:
        tint = Image.new("RGB", PICTURE_SIZE, tuple(Random(number).randbytes(3)))
        Image.blend(tint, noise.convert("RGB"), 0.3).save(file := io.BytesIO(), "JPEG")
        cache.keep(data := file.getvalue())
        card, picture = known[number % len(known)], FileRef.of(f"{number}.jpg", data)
        return replace(card, faces=(replace(card.front, picture=picture),), layout="normal")

    for seat in range(MAX_PLAYERS):
        cards = [pictured(next(numbers)) for _card in range(permanents)]
        table.staging().create(cards, seat, "battlefield")
    table.refresh()
    return table


def bustle(table: StagedCards) -> Iterator[tuple[int, int]]:
    """Rivals tap five cards a second and keep 20 dice rolling. Gives the dragging mouse's pixel."""
    driver, random = table.driver, Random(1)
    places = table.screen.places
    start = next(
        it for it in reversed(places.on_board[0]) if it.zone.kind == "battlefield"
    ).rect.centre
    x, y = places.boards[0].field.centre
    driver.drag(start, (x, y), drop=False)
    for tick in count():
        if not table.screen.held:
            raise RuntimeError("the card was dropped")
        if tick % TICKS_A_ROLL == 0:
            table.play(1, RollDice(20, DICE))
        if tick % TICKS_A_TAP == 0:
            seat = random.randrange(1, MAX_PLAYERS)
            piece = random.choice(table.state.at("battlefield", seat))
            table.play(seat, Tap((piece.id,), not piece.status.tapped))
        turn = math.tau * tick / TICKS_A_CIRCLE
        yield driver.pixel(x + DRAG_RADIUS * math.cos(turn), y + DRAG_RADIUS * math.sin(turn))


def drag(driver: Driver, pixel: tuple[int, int]) -> None:
    driver.send("on_mouse_drag", *pixel, 1, 1, LEFT_BUTTON, 0)
