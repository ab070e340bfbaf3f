"""The first-time hints that the guided game does not reach."""

from collections.abc import Callable
from functools import partial

from game.screens.estates.teaching.hints import hints
from game.screens.learning.bubble import draw_tip
from game.ui import Ui
from tools.gallery.driver import Driver
from tools.gallery.estates import decisions
from tools.gallery.estates.decisions import Scene


def _short_of_cash(scene: Scene) -> None:
    scene.state.players[0].cash = 90
    decisions.manage(scene)


SCENES: dict[str, Callable[[Scene], None]] = {
    "roll": Scene.show,
    "jail": decisions.jail,
    "vote": decisions.vote,
    "offer": decisions.notice,
    "propose": decisions.trade,
    "mortgage": _short_of_cash,
}
"""By the key of the tip that each brings up."""


def leg(driver: Driver) -> None:
    def draw(scene: Scene, key: str, ui: Ui) -> None:
        for tip in hints(scene.screen, ui):
            if tip.key == key:
                drawn.add(key)
                if tip.side == "strip" and (strip := tip.clear_of) and (top := ui.shell.top):
                    usable = (each for each in top.mount.layout.controls if each.hint)
                    assert not any(strip.overlaps(each.rect) for each in usable), key
                draw_tip(ui, tip, is_guided=False)

    drawn: set[str] = set()
    layers = driver.shell.overlay.layers
    for key, arrange in SCENES.items():
        scene = Scene(driver, movement_dice=2) if key == "roll" else decisions.midgame(driver)
        layers.append(layer := partial(draw, scene, key))
        try:
            arrange(scene)
            scene.rest()
            driver.shot(f"hint-{key}")
        finally:
            layers.remove(layer)
        assert key in drawn, f"the {key} hint did not come up"
