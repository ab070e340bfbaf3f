"""Ranked play by pad: the queue, its table, the new ratings and the ladder."""

from functools import partial
from random import Random

from engine.estates.commands import Resign
from game.screens.lobby import LobbyScreen
from game.screens.online.ranked import RankedTab
from game.screens.summary.screen import Summary
from game.table.session import Session
from net.link import TABLE_ID_BYTES
from net.server.ranked.messages import JoinQueue, Queue
from net.server.ranked.service import Ranked, RankedConfig
from net.table.lobby import Lobby, Occupant, Settings
from net.table.news import Snapshot
from net.table.requests import Play
from tools.gallery.driver import Driver
from tools.gallery.online.community import Community, hear

RIVALS = {"Ana": "cat", "Ben": "rocket", "Chidi": "crown"}
REGULARS = ("Dagny", "Emre", "Farah", "Goran", "Hana", "Ines", "Jun", "Kofi")
PAST_GAMES = 24


def leg(driver: Driver) -> None:
    with Community(RankedConfig(enabled=True)) as club:
        app = club.open_app(driver)
        app.show_online("ranked")
        (tab,) = app.online.slices(RankedTab)
        driver.wait(lambda: tab.ladder)
        driver.shot("online-ranked-empty")
        ana, ben, chidi = rivals = [club.player(*person) for person in RIVALS.items()]
        ana.call(JoinQueue())
        ben.call(JoinQueue())
        driver.choose("queue")
        driver.wait(lambda: tab.queue.size == len(rivals) and tab.queue.waited is not None)
        driver.shot("online-ranked-queue")
        chidi.call(JoinQueue())
        ticket = hear(chidi, Queue, lambda queue: queue.ticket).ticket
        assert ticket is not None
        driver.wait(lambda: isinstance(driver.shell.top, LobbyScreen))
        seats = [club.sit(rival, ticket) for rival in rivals[:-1]]
        visit = app.visit
        assert visit is not None
        driver.wait(lambda: visit.mirror.lobby and len(visit.mirror.lobby.players) == len(rivals))
        driver.shot("online-ranked-lobby")
        seats.append(club.sit(chidi, ticket))
        driver.wait(lambda: visit.board)
        assert visit.mirror.lobby is not None
        _play_a_season(club, app.profile.identity.key)
        for rival, session in zip(rivals, seats, strict=True):
            driver.wait(partial(_is_dealt_in, session))
            session.send(Play(visit.mirror.lobby.seats_of(rival.identity.key)[0], Resign()))
        driver.wait(lambda: isinstance(driver.shell.top, Summary) and driver.sees("Rating"))
        driver.shot("online-ranked-summary")
        driver.advance(1)
        driver.choose("rematch")
        driver.wait(lambda: tab.ladder and tab.ladder.own.games and tab.queue.waited is not None)
        driver.pad.press("y")
        driver.wait(lambda: tab.queue.waited is None and not tab.queue.size)
        driver.shot("online-ranked-ladder")


def _is_dealt_in(session: Session) -> bool:
    return any(isinstance(item, Snapshot) for item in session.poll())


def _play_a_season(club: Community, own: bytes) -> None:
    """Rate some made-up games, so that the ladder has something to show."""
    random = Random(8)
    people = [Occupant(name=name, key=random.randbytes(len(own))) for name in REGULARS]
    people.append(Occupant(name="Mara", key=own))
    holders = {who.key: who.key.hex() for who in people if who.key}
    server = club.running.server

    def play(_now: float) -> None:
        ranked = server.service(Ranked)
        assert ranked is not None
        for _game in range(PAST_GAMES):
            seats, table = tuple(random.sample(people, 4)), random.randbytes(TABLE_ID_BYTES)
            lobby = Lobby(id=table, code="", game="", host=own, settings=Settings(), seats=seats)
            ranked.ratings.rate(lobby, holders, (1, 2, 3, 4), int(server.calendar()))

    server.post(play)
