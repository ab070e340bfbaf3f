"""The Online screen by pad, against a real server on loopback."""

import socket
import threading

import pytest

from game.screens.app import App
from game.screens.online.lounge import LoungeTab
from game.screens.online.screen import OnlineScreen
from game.screens.visit import joining
from game.store.servers import ServerList
from game.ui import MotionProfile
from net.invite import Code
from net.server.address import ServerAddress, server_link
from net.server.lounge.messages import EnterLounge, Say, Spoke
from net.server.tables.messages import ListTables, OpenTable
from net.table.lobby import Settings
from net.table.news import Closed
from tools.gallery.online.community import Community, hear


@pytest.fixture
def club():
    with Community() as club:
        yield club


@pytest.fixture
def app(driver, club):
    app = club.open_app(driver)
    driver.shell.motion = MotionProfile.INSTANT
    driver.choose("online")
    return app


def in_lobby(driver, app):
    driver.wait(lambda: app.visit and app.visit.mirror.lobby and driver.has("leave"))
    return app.visit.mirror


def test_a_link_contacts_nothing_until_it_is_confirmed(driver, club):
    app = club.open_app(driver, added=False)
    joining.ask_for_target(app, server_link("localhost", club.address.port, club.running.key))
    assert driver.sees("Add a server") and app.online.connections == []
    driver.choose("done")
    driver.wait(lambda: driver.sees("Thursday Club") and driver.sees("No table is open"))
    driver.choose("servers")
    driver.choose(f"remove:localhost:{club.address.port}")
    driver.choose("yes")
    assert driver.has("add") and ServerList(app.profile.folder).servers == ()
    driver.wait(lambda: not club.running.server.clients)


def test_a_slow_name_does_not_hold_the_window(driver, club, monkeypatch):
    answer = threading.Event()

    def unknown(*_arguments):
        answer.wait()
        raise socket.gaierror

    monkeypatch.setattr(socket, "getaddrinfo", unknown)
    app = club.open_app(driver, added=False)
    app.online.add(ServerAddress("club.invalid"))
    driver.choose("online")
    assert driver.sees("Connecting")
    answer.set()
    driver.wait(lambda: driver.sees("No computer called club.invalid"))


def test_networking_off_hangs_up_and_a_new_name_is_told(driver, club, app):
    app.profile.change(networking=False)
    driver.wait(lambda: driver.sees("Networking is off") and not club.running.server.clients)
    driver.choose("remedy")
    app.profile.change(name="Marisol")
    driver.wait(lambda: [c.name for c in [*club.running.server.clients.values()]] == ["Marisol"])


def test_a_changed_key_is_refused_until_it_is_trusted(driver, club, app):
    old = club.running.key
    club.stop()
    club.start(data="another")
    driver.wait(lambda: driver.sees("Its key has changed"))
    assert ServerList(app.profile.folder).servers[0].key == old
    driver.choose("remedy")
    driver.choose("yes")
    driver.wait(lambda: app.online.current.is_online)
    assert ServerList(app.profile.folder).servers[0].key == club.running.key


def test_a_listed_table_is_joined_with_its_password_and_leaving_leads_back(driver, club, app):
    bea = club.player("Bea")
    ticket = bea.call(OpenTable("cards", Settings(title="Pod"), password="tea"))
    club.sit(bea, ticket)
    driver.wait(lambda: driver.has(f"table:{ticket.id.hex()}"))
    driver.choose(f"table:{ticket.id.hex()}")
    driver.spell("tea")
    driver.choose("done")
    assert in_lobby(driver, app).lobby.id == ticket.id
    driver.choose("leave")
    driver.choose("yes")
    assert isinstance(driver.screen, OnlineScreen)


def test_a_code_is_found_on_the_server_and_a_wrong_one_can_be_mended(driver, club, app):
    ticket = club.player("Bea").call(OpenTable("estates"))
    driver.wait(lambda: driver.has("code"))
    driver.choose("code")
    driver.type("AAAAA")
    driver.choose("done")
    driver.wait(lambda: driver.sees("No table on this server has that code"))
    driver.pad.press("b")
    joining.Attempt(app, Code(ticket.code), False).failed(Closed("not_found", ""))
    assert in_lobby(driver, app).lobby.id == ticket.id


def test_a_private_game_with_mods_outlasts_the_window_and_a_server_that_moves(driver, club, app):
    driver.pad.press("y")
    driver.wait(lambda: driver.has("private"))
    driver.choose("private")
    driver.choose("mod:dice")
    driver.choose("open")
    mirror = in_lobby(driver, app)
    assert "dice" in mirror.lobby.settings.mods and mirror.is_host
    assert club.player("Bea").call(ListTables()) == ()
    driver.choose("tab:3")
    driver.choose("mod:dice")
    driver.wait(lambda: "dice" not in mirror.lobby.settings.mods)
    driver.pad.press("y")
    driver.wait(lambda: driver.enabled("start"))
    driver.choose("start")
    driver.wait(lambda: app.visit.board)

    club.stop()
    driver.wait(lambda: mirror.interrupted)
    club.start()
    driver.wait(lambda: not mirror.interrupted)

    app.go_home()
    row = f"table:{mirror.lobby.id.hex()}"
    driver.wait(lambda: driver.has(row) and app.saved.games)
    driver.choose(row)
    driver.wait(lambda: app.visit.board)
    assert app.visit.mirror.seats == (0,)
    app.go_home()
    driver.wait(lambda: not any(each.name == "leaving" for each in threading.enumerate()))

    driver.reset()
    club.stop()
    club.start(moved=True)
    ServerList(app.profile.folder).add(
        ServerAddress("localhost", club.address.port, club.running.key)
    )
    again = App(driver.shell, app.profile)
    assert len(again.saved.games) == 1
    driver.choose("continue")
    driver.wait(lambda: again.visit and again.visit.board)
    assert (again.visit.mirror.lobby.id, again.visit.mirror.seats) == (mirror.lobby.id, (0,))
    again.close()


def test_the_lounge_masks_mutes_and_shows_names_as_text(driver, club, app):
    bea = club.player("[b]{Bea}")
    bea.call(EnterLounge())
    bea.call(Say("cards", "In another room"))
    app.show_online("lounge")
    bea.call(Say("estates", "oh shit <i>{0}"))
    driver.wait(lambda: driver.sees("[b]{Bea} oh **** <i>{0}"))
    assert not driver.sees("In another room")
    driver.choose(f"person:{bea.identity.key.hex()}")
    assert driver.sees("Muted") and not driver.sees("oh ****")
    assert ServerList(app.profile.folder).servers[0].muted == (bea.identity.key,)
    driver.choose("flag")
    driver.choose("flag:AF")
    driver.choose("chat")
    driver.spell("hi")
    driver.choose("done")
    assert hear(bea, Spoke, lambda line: line.text == "hi").who.flag == "AF"

    club.stop()
    club.start()
    tab = app.online.slice(LoungeTab, app.online.current)
    driver.wait(lambda: not tab.rooms["cards"] and any(p.flag == "AF" for p in tab.company.people))
