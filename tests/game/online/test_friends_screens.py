"""Friends in the real window, with a real server on loopback."""

from contextlib import closing

import pytest

from game.screens.app import App
from game.screens.friends.circle import INVITATION_SECONDS, PROMPT_AGAIN_SECONDS, Circle
from game.screens.friends.prompt import STILL_SECONDS, InvitationPrompt
from game.store.friends import Person
from game.store.profile import Profile
from game.table.session import Session
from game.ui import Confirm
from net.invite import Invite
from net.server.friends.messages import ListFriends, ShareFriends
from net.table.plans import Plan, Visitor
from net.transport.identity import Identity
from tests.support.table import content
from tools.gallery.common.front import board_of
from tools.gallery.online.community import Community


@pytest.fixture(scope="module")
def club():
    with Community() as club:
        yield club


@pytest.fixture
def app(driver, club, tmp_path):
    """With no server added."""
    app = App(driver.shell, Profile(tmp_path))
    yield app
    app.go_home()
    app.online.close()


@pytest.fixture
def invited(driver, club, app):
    """The app, and a function by which its friend invites it."""
    app.online.add(club.address)
    key = Identity.generate().key
    app.profile.friends.add(key, "Ana")
    invite = Invite((club.running.address,), club.running.key, bytes(16), b"")

    def invite_from(by=key):
        driver.shell.service(Circle).receive(by, invite, "estates")
        driver.advance(0.1)

    return app, invite_from


def prompts(driver):
    return sum(isinstance(screen, InvitationPrompt) for screen in driver.shell.stack)


def test_presses_that_were_under_way_neither_accept_nor_dismiss(driver, invited):
    app, invite = invited
    invite()
    for _n in range(4):
        driver.pad.press("dpright")
        driver.pad.press("a")
        driver.key("ENTER")
        driver.click("yes")
        driver.advance(STILL_SECONDS / 4)
    assert (prompts(driver), app.visit) == (1, None)
    driver.advance(STILL_SECONDS)
    driver.pad.press("a")
    assert (prompts(driver), app.visit) == (0, None)


def test_a_friend_cannot_prompt_again_and_again_and_a_stranger_never(driver, invited):
    _app, invite = invited
    invite(bytes(32))
    assert prompts(driver) == 0
    invite()
    invite()
    assert prompts(driver) == 1
    driver.shell.pop()
    invite()
    assert prompts(driver) == 0
    assert driver.shell.service(Circle).waiting == 1
    driver.shell.now += PROMPT_AGAIN_SECONDS
    invite()
    assert prompts(driver) == 1
    driver.shell.now += INVITATION_SECONDS
    driver.advance(0.1)
    assert (prompts(driver), driver.shell.service(Circle).waiting) == (0, 0)


def test_the_prompt_waits_for_typing_to_end(driver, invited):
    _app, invite = invited
    driver.click("code")
    invite()
    assert prompts(driver) == 0
    driver.key("ESCAPE")
    driver.advance(0.1)
    assert prompts(driver) == 1


def test_in_a_game_accepting_asks_before_leaving(driver, invited):
    app, invite = invited
    app.tables.play_bots("estates", at_once=True)
    board = board_of(driver, app)
    invite()
    driver.wait(lambda: prompts(driver) and driver.shell.top.is_listening)
    driver.choose("yes")
    assert isinstance(driver.shell.top, Confirm)
    driver.pad.press("a")
    assert app.visit.board is board


def test_a_player_is_added_at_the_table_then_named_and_removed(driver, app):
    bea = Identity.generate()
    plan = Plan(game="estates", content=content())
    with closing(Session.host(bea, Visitor(name="Bea"), plan, lan=True, port=0)):
        driver.wait(lambda: any(table.advert.key == bea.key for table in app.discovery.tables()))
        app.tables.join(
            next(table for table in app.discovery.tables() if table.advert.key == bea.key)
        )
        driver.wait(lambda: driver.has("more:0"))
        for key in ("people", "more:0", "befriend"):
            driver.choose(key)
        assert driver.sees("Host · Friend")
        app.go_home()
    more = f"more:{Person(bea.key).code}"
    for key in ("friends", more, "name"):
        driver.choose(key)
    driver.spell("sis")
    driver.choose("done")
    assert app.profile.friends.pages.friends == (Person(bea.key, "Bea", "sis"),)
    for key in (more, "remove", "yes"):
        driver.choose(key)
    assert driver.sees("No friends yet")


def test_the_server_follows_the_list_and_the_game(driver, club, app):
    app.online.add(club.address)
    ana = club.player("Ana")
    ana.call(ShareFriends((app.profile.identity.key,)))

    def seen(standing):
        while asked().standing != standing:
            driver.wait(ana.poll)

    def asked():
        return ana.call(ListFriends()).friends[0]

    driver.wait(lambda: driver.sees("Friends · 1"))
    driver.choose("friends")
    driver.choose(f"add:{Person(ana.identity.key).code}")
    seen("online")
    driver.choose("hidden")
    seen("offline")
    driver.choose("hidden")
    app.tables.play_bots("estates")
    seen("playing")
    assert asked().game == "estates"
