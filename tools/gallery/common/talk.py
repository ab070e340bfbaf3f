"""Chat, the invite and the profile."""

from pathlib import Path

from game.screens.app import App
from game.words.talk import quick_phrase
from net.table import requests
from net.table.lobby import Settings, Timing
from tools.gallery.common.front import board_of, neighbour, plan
from tools.gallery.driver import Driver


def leg(driver: Driver) -> None:
    app = App(driver.shell)
    app.profile.change(name="Mara")
    driver.choose("profile")
    driver.shot("profile")
    driver.choose("avatar")
    driver.shot("profile-avatar")
    driver.pad.press("b")
    driver.screen.on_files([Path("no-such.key")])
    driver.shot("profile-no-key")
    driver.pad.press("b")
    timing = Timing(decisions={"turn": 120})
    settings = Settings(title="Friday", mods=("base",), first=0, timing=timing)
    app.tables.open(plan(settings), lan=True)
    driver.wait(lambda: driver.has("invite"))
    visit = app.visit
    assert visit and visit.mirror.entered and visit.mirror.entered.invite
    with neighbour("Bea", visit.mirror.entered.invite) as bea:
        bea.send(quick_phrase("luck"))
        bea.send(requests.Chat("Bring the dice 🎲 and the snacks 😂"))
        driver.wait(lambda: driver.sees("snacks"))
        driver.shot("chat-lobby")
        for key, name in (
            ("invite", "invite"),
            ("chat:quick", "chat-quick"),
            ("chat:mute", "chat-mute"),
        ):
            driver.choose(key)
            driver.shot(name)
            driver.pad.press("b")
        visit.send(requests.Start(force=True))
        driver.wait(board_of(driver, app).urgency)
        bea.send(requests.Chat("No pressure 😎"))
        driver.wait(lambda: driver.sees("Chat (1)"))
        driver.shot("chat-bubble")
        driver.clear_toasts()
        board_of(driver, app).open_chat()
        driver.shot("chat-clock")
        app.go_home()
