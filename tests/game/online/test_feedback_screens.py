"""Rating a game in the real window."""

import threading

from tests.support.operating import web
from tools.gallery.online.community import Community
from tools.gallery.online.feedback import lose_a_game, open_as_admin


def test_a_pad_rates_a_game_through_a_restart_and_opens_the_page(driver, monkeypatch):
    opened, done = [], threading.Event()
    monkeypatch.setattr("webbrowser.open", lambda url: opened.append(url) or done.set() or True)
    with Community() as club:
        app = open_as_admin(driver, club)
        connection = app.online.connections[0]
        lose_a_game(driver, app)
        driver.pad.press("y")
        driver.choose("star:2")
        driver.choose("comment")
        driver.spell("slow")
        driver.choose("done")

        club.stop()
        driver.wait(lambda: not connection.is_online)
        driver.choose("send")
        driver.wait(lambda: driver.sees("cannot be reached"))
        club.start()
        app.online.retry(connection)
        driver.wait(lambda: connection.is_online)
        driver.choose("send")
        driver.wait(lambda: driver.has("rematch") and not driver.has("rate"))

        app.go_home()
        app.show_online("tables")
        driver.choose("admin")
        driver.wait(lambda: driver.has("copy"))
        driver.choose("open")
        assert done.wait(60)
        page = web(club).get(opened[0]).text
        assert ">slow</blockquote>" in page and 'aria-label="2 of 5"' in page
