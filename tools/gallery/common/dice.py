"""The Dice page: every kind of die, in the air and at rest, in each finish, and flat."""

from pathlib import Path
from tempfile import TemporaryDirectory

from game.screens.app import App
from game.store.profile import Profile
from tools.gallery.driver import Driver

LOOKS: dict[str, dict[str, object]] = {
    "pearl": {"dice_colour": "#7446C2", "coin_metal": "silver"},
    "marble": {"dice_colour": "#20242C", "dice_numbers": "#F2C14E", "coin_metal": "copper"},
    "glitter": {"dice_colour": "#2458C9", "dice_numbers": "#FFFFFF"},
    "translucent": {"dice_colour": "#C62A34"},
    "plain": {"dice_colour": "#EFE6CF", "dice_numbers": "#20242C", "dice_picture": "tartan"},
}


def leg(driver: Driver) -> None:
    with TemporaryDirectory() as folder:
        app = App(driver.shell, Profile(Path(folder)))
        app.profile.change(name="Ada", welcomed=True, networking=False)
        app.show_settings("dice")
        driver.shot("dice")
        driver.choose("test_roll")
        driver.advance(0.4)
        driver.shot("dice-thrown", settle=False)
        driver.advance(1.2)
        driver.shot("dice-at-rest")
        for finish, values in LOOKS.items():
            app.profile.change(dice_finish=finish, **values)
            driver.screen.invalidate()
            driver.shot(f"dice-{finish}")
        app.profile.change(dice_style="flat", dice_colour="", dice_numbers="#FFFFFF")
        driver.screen.invalidate()
        driver.shot("dice-flat")
