"""Throws end at rest, on the table, with the decided value on top."""

import random
from itertools import combinations

import numpy as np
import pytest

from game.stage.colour import contrast
from game.stage.dice.kinds import MARKS, Die, Piece, Rolled, pieces_of
from game.stage.dice.look import DiceLook
from game.stage.dice.shapes import SHAPES
from game.stage.dice.solid import SolidThrow
from game.stage.geometry import Rect
from game.ui import theme

TABLES = [Rect(0, 0, *size) for size in ((560, 370), (420, 150), (1280, 760), (200, 500))]


def mark_on_top(kind, turn):
    """What a player reads: the face that looks up, or on a d4 the corner over the bottom face."""
    heights = (SHAPES[kind].normals @ turn.T)[: len(MARKS[kind]), 2]
    heights = -heights if kind == "d4" else heights
    assert heights.max() == pytest.approx(1), "the piece is cocked"
    return MARKS[kind][heights.argmax()]


def read(die, marks):
    if die is Die.D100:
        return int(next(marks)) + int(next(marks)) or 100
    mark = next(marks)
    return int(mark) if mark.isdigit() else mark


def expected(die, value):
    if die is Die.COIN:
        return {1: "crown", 2: "cross"}[value]
    return {1: "orbit", 2: "tornado"}.get(value, "") if die is Die.PLANAR else value


def test_a_thousand_rolls_rest_on_the_table_showing_the_decided_values():
    seen = set()
    for seed in range(1000):
        chance = random.Random(seed)
        dice = [list(Die)[seed % 9], *chance.choices(list(Die), k=chance.choice((0, 0, 1, 3, 9)))]
        dice = [Die.D20, Die.D6] * 10 if seed % 25 == 0 else dice
        roll = [Rolled(die, chance.randint(1, die.sides)) for die in dice]
        pieces = pieces_of(roll)
        throw = SolidThrow(pieces, chance.choice(TABLES), seed, thrown=True)
        centres, turns, _impacts = throw.flight

        assert throw.seconds <= 4
        assert np.abs(centres[-1] - centres[-3]).max() < 0.003, seed
        assert np.abs(turns[-1] - turns[-3]).max() < 0.003, seed
        assert (np.abs(centres[..., :2]) < (throw.width / 2, throw.depth / 2)).all(), seed
        assert np.abs(np.diff(turns, axis=0)).max() < 0.9, f"{seed}: a piece jumps round"
        for piece, centre, turn in zip(pieces, centres[-1], turns[-1], strict=True):
            corners = SHAPES[piece.kind].corners @ turn.T + centre
            assert corners[:, 2].min() == pytest.approx(0, abs=1e-6), seed
            assert (np.abs(corners[:, :2]) < (throw.width / 2 + 0.3, throw.depth / 2 + 0.3)).all()
            assert np.linalg.det(turn) == pytest.approx(1), "the numerals are mirrored"
        for one, other in combinations(centres[-1, :, :2], 2):
            assert np.hypot(*(one - other)) > 2, seed
        marks = (mark_on_top(p.kind, turn) for p, turn in zip(pieces, turns[-1], strict=True))
        assert [read(die, marks) for die in dice] == [expected(*each[:2]) for each in roll], seed
        seen |= {each[:2] for each in roll}
    assert len(seen) > 160


@pytest.mark.parametrize("kind", ["d6", "d8", "d10", "d12", "d20"])
def test_opposite_faces_add_up_as_on_real_dice(kind):
    normals, marks = SHAPES[kind].normals, MARKS[kind]
    opposite = (normals @ normals.T).argmin(axis=1)
    assert {int(marks[a]) + int(marks[b]) for a, b in enumerate(opposite)} == {len(marks) + 1}


def test_the_path_of_a_throw_gives_nothing_away():
    low, high = (
        SolidThrow(pieces_of([Rolled(Die.D6, value)]), TABLES[0], 7, True).flight
        for value in (1, 6)
    )
    assert np.allclose(low.centres[..., :2], high.centres[..., :2])


def test_twenty_pieces_appear_at_most_and_a_d100_is_never_split():
    assert len(pieces_of([Rolled(Die.D6, 1)] * 100)) == 20
    assert len(pieces_of([Rolled(Die.D6, 1)] + [Rolled(Die.D100, 100)] * 10)) == 19


def test_a_value_that_the_die_lacks_is_refused():
    with pytest.raises(ValueError, match="a d6 cannot show 7"):
        pieces_of([Rolled(Die.D6, 7)])


def test_numbers_can_always_be_read():
    for look in (DiceLook(), DiceLook(body="#FFFFFF"), DiceLook(body="#20242C", ink="#20242C")):
        for seat in theme.SEATS:
            assert contrast(*look.colours(Piece("d6", 0, seat.colour))) >= 1.9
