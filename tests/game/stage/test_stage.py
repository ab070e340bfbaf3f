"""Layout, text and motion, which need no window."""

import pytest

from game.stage import text
from game.stage.canvas import Canvas
from game.stage.display import display_problem
from game.stage.fonts import font_for
from game.stage.geometry import Rect, Viewport
from game.stage.motion import FADE, MAX_SECONDS, Motion, MotionProfile, Offstage
from game.stage.scene import Scene
from game.stage.shelves import Shelves

DECK = Viewport.fit(1280, 800)


def stage(scene, now, places, motion=Motion(1), profile=MotionProfile.FULL, **options):  # noqa: B008
    canvas = Canvas(DECK)
    for key, x in places.items():
        with canvas.group(key, Rect.around(x, 100, 20), motion, **options):
            canvas.disc(x, 100, 10, "#FFFFFF")
    scene.show(canvas.frame, now, profile)
    return scene


@pytest.mark.parametrize("size", [(1280, 720), (1280, 800), (1920, 1080), (3440, 1440), (800, 600)])
@pytest.mark.parametrize("interface_scale", [0.8, 1, 2])
def test_the_canvas_is_never_smaller_than_1280_by_720(size, interface_scale):
    bounds = Viewport.fit(*size, interface_scale).bounds
    assert bounds.w >= 1279.99 and bounds.h >= 719.99


def test_a_deck_is_drawn_one_to_one_and_4k_at_its_real_scale():
    assert DECK.bounds == (0, 0, 1280, 800)
    assert Viewport.fit(3840, 2160).scale == 2.7


def test_rects_are_divided_without_loss():
    rect = Rect(10, 20, 110, 50)
    assert rect.columns(2, gap=10) == [(10, 20, 50, 50), (70, 20, 50, 50)]
    assert rect.split_x(1, 3, gap=10) == [(10, 20, 25, 50), (45, 20, 75, 50)]
    assert rect.cut_bottom(10, gap=5) == ((10, 60, 110, 10), (10, 20, 110, 35))


def test_a_long_name_is_shortened_to_its_room():
    canvas = Canvas(DECK)
    taken = canvas.text("Wolfeschlegelsteinhausen", Rect(0, 0, 90, 20))
    assert 60 < taken.w <= 90.5
    assert canvas.frame.labels[0].shown.endswith("…")


def test_wrapping_loses_nothing_and_breaks_a_word_that_is_too_wide():
    words = "one two " + "x" * 60 + "\nthree"
    lines = text.wrap(words, 100, 16, 500)
    assert "".join(lines).replace(" ", "") == "".join(words.split())
    assert all(text.width(line, 16, 500) <= 100 for line in lines)


def test_control_characters_and_reordering_marks_are_not_drawn():
    assert text.clean("a\x00b\nc\u202ed\ud800") == "a b cd"


def test_a_counting_number_keeps_its_width():
    if text._TABULAR is None:
        pytest.skip("this Pillow has no OpenType features")
    assert text.width("111", 20, 700) == pytest.approx(text.width("888", 20, 700), abs=0.1)


def test_a_script_that_inter_lacks_comes_from_a_system_font():
    if font_for("ש") is None:
        pytest.skip("no system font has Hebrew")
    missing = text.TextArt("\U0010fffd", 20, 500).render()
    assert text.TextArt("ש", 20, 500).render().tobytes() != missing.tobytes()
    assert font_for("Ж") is None


def test_a_moved_group_travels_from_where_it_was():
    scene = stage(stage(Scene(), 0, {"pawn": 0}), 0, {"pawn": 100})
    early, middle, late = (scene.drawn("pawn", now).x for now in (0, 0.5, 1))
    assert early == 0 < middle < late == 100


def test_interrupted_motion_goes_on_from_where_it_is():
    scene = stage(stage(Scene(), 0, {"pawn": 0}), 0, {"pawn": 100})
    midway = scene.drawn("pawn", 0.3)
    assert stage(scene, 0.3, {"pawn": 500}).drawn("pawn", 0.3) == midway


def test_a_rebuild_does_not_restart_motion():
    scene = stage(stage(Scene(), 0, {"pawn": 0}), 0, {"pawn": 100})
    assert stage(scene, 0.9, {"pawn": 100}).drawn("pawn", 1).x == 100


def test_a_pawn_hops_through_each_waypoint():
    hops = Motion(1, path=((300, 300),), hop=20)
    scene = stage(stage(Scene(), 0, {"pawn": 0}), 0, {"pawn": 100}, hops)
    assert scene.drawn("pawn", 0.5)[:2] == (300, 300)
    assert scene.drawn("pawn", 0.25)[:2] == (150, 180)


@pytest.mark.parametrize(
    ("profile", "seconds"),
    [(MotionProfile.FULL, MAX_SECONDS), (MotionProfile.REDUCED, 0.15), (MotionProfile.INSTANT, 0)],
)
def test_each_profile_caps_the_length_of_a_motion(profile, seconds):
    scene = stage(stage(Scene(), 0, {"pawn": 0}), 0, {"pawn": 100}, Motion(60), profile)
    scene.advance(seconds)
    assert not scene.moving and scene.drawn("pawn", seconds).x == 100


def test_a_chip_enters_from_its_payer():
    scene = stage(Scene(), 0, {"chip": 100}, Motion(1, enter=Offstage(alpha=1, at=(7, 9))))
    assert scene.drawn("chip", 0)[:2] == (7, 9)


def test_a_group_that_leaves_fades_out_and_is_then_gone():
    scene = stage(stage(Scene(), 0, {"card": 0}, FADE), 5, {})
    [piece] = scene.pieces()
    assert 0 < scene.transforms(5.1)[piece.group].pose.alpha < 1
    scene.advance(6)
    assert scene.pieces() == []


def test_a_card_shows_its_new_face_only_after_the_old_has_turned_away():
    scene = stage(stage(Scene(), 0, {"bid": 0}, face="down"), 0, {"bid": 0}, face="up")
    new, old = (piece.group for piece in scene.pieces())
    early, late = scene.transforms(0.2), scene.transforms(0.7)
    assert early[new].pose.squeeze == 0 < early[old].pose.squeeze
    assert late[old].pose.squeeze == 0 < late[new].pose.squeeze


def test_a_child_rides_with_its_parent():
    scene = Scene()
    for x in (0, 100):
        canvas = Canvas(DECK)
        with canvas.group("hand", Rect(x, 0, 50, 50)), canvas.group("card", Rect(x, 0, 10, 10)):
            pass
        scene.show(canvas.frame, 0, MotionProfile.FULL)
    assert scene.drawn("hand", 0.1).x - scene.drawn("card", 0.1).x == pytest.approx(20)


def test_without_a_display_the_cause_is_named(monkeypatch):
    monkeypatch.setattr("sys.platform", "linux")
    monkeypatch.delenv("DISPLAY", raising=False)
    assert "no display" in display_problem()


def test_low_art_shares_a_tall_shelf_only_if_it_fits_snugly_or_no_other_is_left():
    shelves = Shelves(100, 88)
    sizes = [(10, 80), (10, 50), (100, 8), (10, 8)]
    assert [shelves.take(*size) for size in sizes] == [(0, 0), (10, 0), (0, 80), (20, 0)]


def test_room_in_the_atlas_is_given_back_joined_and_never_shared():
    shelves = Shelves(100, 16)
    assert [shelves.take(w, 14) for w in (30, 30, 40, 1)] == [(0, 0), (30, 0), (60, 0), None]
    shelves.give_back(0, 0, 30)
    shelves.give_back(60, 0, 40)
    assert shelves.take(50, 16) is None
    shelves.give_back(30, 0, 30)
    assert [shelves.take(w, 16) for w in (100, 1)] == [(0, 0), None]
