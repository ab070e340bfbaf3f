"""A player's own table on the internet: the lobby's row, each seat's path, and a better host."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from unittest import mock

from game.screens.app import App
from game.store.servers import KnownServer
from game.table.session import Session
from net.invite import Invite
from net.link import Address, Key, LinkId, Links
from net.succession.messages import Trip
from net.table import news, requests
from net.table.plans import Visitor
from net.transport.endpoint import Endpoint
from net.transport.identity import Identity
from tools.gallery.cards.table import StagedCards
from tools.gallery.common.front import GAME, board_of, lobby_of
from tools.gallery.driver import Driver
from tools.gallery.online.community import HOST, Community


def guest(club: Community, name: str, invite: Invite) -> Session:
    """Someone in another home, to whom the invite's own addresses mean nothing."""
    server = KnownServer(HOST, club.address.port, club.running.key)
    far = replace(invite, addresses=())
    session = Session.join(Identity.generate(), Visitor(name=name), far, servers=[server])
    return club.enter_context(closing(session))


@contextmanager
def no_direct_way() -> Iterator[None]:
    """Loopback has no router to defeat hole punching."""
    widen = Endpoint.widen

    def only_relayed(links: Endpoint, link: LinkId, address: Address, now: float) -> None:
        if address.is_relayed:
            widen(links, link, address, now)

    with mock.patch.object(Endpoint, "widen", only_relayed):
        yield


def open_to_the_internet(driver: Driver, app: App) -> Invite:
    """By pad, from the home screen."""
    app.tables.host(GAME)
    driver.wait(lambda: driver.has("via"))
    driver.reach("via")
    driver.pad.press("right")
    return _registered(driver, app)


def _registered(driver: Driver, app: App) -> Invite:
    driver.wait(lambda: driver.sees("on the internet"))
    assert app.visit and app.visit.mirror.entered and app.visit.mirror.entered.invite
    return app.visit.mirror.entered.invite


def leg(driver: Driver) -> None:
    with Community() as club:
        app = club.open_app(driver)
        invite = open_to_the_internet(driver, app)
        guest(club, "Bea", invite)
        driver.wait(lambda: driver.sees("direct"))
        with no_direct_way():
            guest(club, "Cal", invite)
            driver.wait(lambda: driver.sees("relayed"))
        driver.shot("online-own-lobby")
        driver.choose("invite")
        driver.shot("online-own-invite")
        driver.key("ESCAPE")
        assert app.visit
        app.visit.send(requests.Start(force=True))
        board_of(driver, app)
        driver.wait(lambda: driver.sees("relayed"))
        driver.shot("online-own-play")
        app.go_home()
        _proposal(driver, club, app)
        _listed(driver, app)
    driver.reset()
    staged = StagedCards(driver, 4)
    staged.news.append(news.Latency(0, (0, 31, 88, 40), (None, "direct", "relayed", "direct")))
    driver.wait(lambda: driver.sees("relayed"))
    driver.shot("online-own-cards")


def _proposal(driver: Driver, club: Community, app: App) -> None:
    app.show_online()
    driver.choose("own")
    driver.choose(f"game:{GAME}")
    driver.shot("online-own-who")
    driver.choose("listed")
    invite = _registered(driver, app)
    for name in ("Bea", "Cal"):
        guest(club, name, invite)

    driver.wait(lambda: len(lobby_of(app).players) == 3)
    near = lobby_of(app).players[1].key

    def far(_links: Links, _link: LinkId, key: Key) -> Trip:
        return Trip(key, 45 if key == near else 160)

    with mock.patch("net.succession.leader.trip_on", far):
        driver.wait(lambda: driver.has("proposal:yes"))
        driver.shot("online-own-proposal")
        driver.choose("proposal:yes")
        driver.wait(lambda: lobby_of(app).host == near)
    driver.wait(lambda: driver.has("ready"))
    driver.shot("online-own-handed-over")


def _listed(driver: Driver, app: App) -> None:
    """The table that was handed over goes on without this player, who comes back from the list."""
    key = f"table:{lobby_of(app).id.hex()}"
    app.go_home()
    driver.wait(lambda: driver.sees("Hosted by a player") and driver.has(key))
    driver.shot("online-own-listed")
    driver.choose(key)
    driver.wait(lambda: driver.has("ready"))
