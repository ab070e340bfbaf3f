"""A player's own table on the internet, from the window and by pad."""

from dataclasses import replace

from engine.estates.commands import Resign
from game.store.mods.library import load_content
from game.store.servers import KnownServer
from game.table.session import Session
from game.ui import MotionProfile
from net.invite import Invite, Via
from net.server.friends.messages import ShareFriends
from net.table.lobby import Settings
from net.table.plans import Plan, Visitor
from net.table.requests import AddBot, Configure, Start
from tools.gallery.online.community import HOST, Community
from tools.gallery.online.friends import code_of
from tools.gallery.online.hosting import guest, open_to_the_internet


def test_the_lobby_opens_the_table_to_a_server_and_closes_it_again(driver):
    with Community() as club:
        app = club.open_app(driver)
        driver.shell.motion = MotionProfile.INSTANT
        guest(club, "Bea", open_to_the_internet(driver, app))
        driver.wait(lambda: driver.sees("direct"))
        assert driver.faults() == []
        driver.key("LEFT")
        driver.wait(lambda: not driver.sees("on the internet") and not driver.sees("direct"))
        assert app.visit.mirror.entered.invite.via is None


def test_a_game_at_a_players_own_table_can_be_rated(driver):
    with Community() as club:
        app = club.open_app(driver)
        driver.shell.motion = MotionProfile.INSTANT
        open_to_the_internet(driver, app)
        app.visit.send(AddBot())
        app.visit.send(Start(force=True))
        driver.wait(lambda: app.visit.board)
        app.visit.send(app.visit.mirror.play(0, Resign()))
        driver.wait(lambda: driver.has("rate"))
        for key in ("rate", "star:4", "send"):
            driver.choose(key)
        driver.wait(lambda: club.running.server.counts["feedback_answers"])


def test_a_friend_can_join_a_players_own_table_unless_it_is_unlisted(driver):
    with Community() as club:
        app, bea = club.open_app(driver), club.player("Bea")
        driver.shell.motion = MotionProfile.INSTANT
        bea.call(ShareFriends((app.profile.identity.key,)))
        app.profile.friends.add(bea.identity.key)
        server = KnownServer(HOST, club.address.port, club.running.key)
        settings = Settings(via=Via(server.key, str(club.address)), unlisted=True)
        plan = Plan(game="estates", content=load_content("estates", ()), settings=settings)
        table = Session.host(
            bea.identity, Visitor(name="Bea"), plan, lan=True, port=0, servers=[server]
        )
        club.callback(table.close)
        app.discovery.tables = tuple  # As if she were in another home.
        app.show_online("friends")
        driver.wait(lambda: driver.sees("At a private table"))
        assert not driver.has(f"join:{code_of(bea)}")
        table.send(Configure(unlisted=False))
        driver.wait(lambda: driver.has(f"join:{code_of(bea)}"))
        driver.choose(f"join:{code_of(bea)}")
        driver.wait(lambda: driver.has("ready"))
        assert app.visit.mirror.lobby.host == bea.identity.key


def test_an_invite_through_an_unknown_server_offers_to_add_it_and_calls_nobody(driver):
    with Community() as club:
        app = club.open_app(driver, added=False)
        invite = Invite((), bytes(32), bytes(16), bytes(16))
        app.tables.join(replace(invite, via=Via(club.running.key, str(club.address))))
        driver.wait(lambda: driver.sees("Add that server first"))
        assert not club.running.server.opened
        driver.choose("yes")
        driver.choose("done")
        driver.wait(lambda: app.online.current and app.online.current.is_online)
        assert app.online.current.key == club.running.key
