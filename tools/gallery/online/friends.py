"""Friends by pad: met at a table on the network, then seen and invited through a server."""

from contextlib import closing

from game.online.connection import Connection
from game.screens.app import App
from game.screens.friends.circle import Circle
from game.screens.friends.prompt import STILL_SECONDS, InvitationPrompt
from game.store.friends import Person
from game.store.mods.library import load_content
from game.table.session import Session
from net.server.friends.messages import Invited, InviteFriend, Playing, ShareFriends
from net.server.tables.messages import OpenTable
from net.table.lobby import Settings
from net.table.plans import Plan, Visitor
from net.transport.identity import Identity
from tools.gallery.common.front import GAME
from tools.gallery.driver import Driver
from tools.gallery.online.community import Community, hear


def code_of(player: Connection) -> str:
    return Person(player.identity.key).code


def leg(driver: Driver) -> None:
    with Community() as club:
        app = club.open_app(driver, added=False)
        _on_the_network(driver, app)
        connection = app.online.add(club.address)
        driver.wait(lambda: connection.is_online)
        _on_a_server(driver, app, club)


def _on_the_network(driver: Driver, app: App) -> None:
    driver.choose("friends")
    driver.shot("friends-none")
    driver.pad.press("b")
    bea, settings = Identity.generate(), Settings(title="Living room")
    plan = Plan(game=GAME, content=load_content(GAME, ()), settings=settings)
    with closing(Session.host(bea, Visitor(name="Bea"), plan, lan=True, port=0)):
        driver.wait(lambda: any(table.advert.key == bea.key for table in app.discovery.tables()))
        table = next(table for table in app.discovery.tables() if table.advert.key == bea.key)
        app.tables.join(table)
        driver.wait(lambda: driver.has("more:0"))
        app.go_home()
        driver.choose("friends")
        driver.choose("recent")
        driver.shot("friends-recent")
        driver.choose(f"add:{Person(bea.key).code}")
        driver.pad.press("b")
        driver.pad.press("b")
        driver.wait(lambda: driver.sees("With Bea"))
        driver.shot("friends-home")
        driver.choose("friends")
        driver.choose(f"join:{Person(bea.key).code}")
        driver.wait(lambda: driver.has("more:0"))
        driver.shot("friends-lobby")
        app.go_home()


def _on_a_server(driver: Driver, app: App, club: Community) -> None:
    me, circle = app.profile.identity.key, app.shell.service(Circle)
    ana, kofi, yuki, tomas = everyone = [club.player(n) for n in ("Ana", "Kofi", "Yuki", "Tomás")]
    for player in everyone:
        player.call(ShareFriends((me,)))
    for player in (kofi, yuki):
        app.profile.friends.add(player.identity.key)
    yuki.call(Playing("cards"))
    ticket = kofi.call(OpenTable(GAME, Settings(title="Rent night")))
    club.sit(kofi, ticket)

    app.show_online("friends")
    driver.choose("add")
    driver.spell(code_of(ana).replace("-", "").lower())
    driver.shot("online-friends-add")
    driver.choose("done")
    driver.wait(lambda: driver.has(f"join:{code_of(kofi)}") and driver.sees("Online now"))
    assert [who.key for who in circle.asking] == [tomas.identity.key]
    driver.shot("online-friends")
    driver.choose(f"more:{code_of(ana)}")
    driver.shot("online-friend-menu")
    driver.pad.press("b")

    invite = ticket.invite(kofi.address, kofi.key)
    kofi.call(InviteFriend(me, str(invite), GAME))
    driver.wait(lambda: isinstance(driver.shell.top, InvitationPrompt))
    driver.advance(STILL_SECONDS + 0.1)
    driver.shot("online-invitation")
    driver.choose("yes")
    driver.wait(lambda: driver.has("invite"))
    driver.choose("invite")
    driver.shot("online-invite")
    driver.choose("friends")
    driver.choose(f"invite:{code_of(ana)}")
    assert hear(ana, Invited).by == me
    driver.wait(lambda: driver.sees("Invited"))
    driver.shot("online-invite-friends")
