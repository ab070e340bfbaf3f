"""A server whose calendar a test moves, and at which it plays, rates and bans."""

from engine.estates.commands import Resign
from game.server import banning
from net.server.database import Database
from net.server.feedback.admin import Admin
from net.server.feedback.answers import Sieve, read_answers
from net.server.feedback.messages import GetAdminLink, Played
from net.server.operating.bans import Ban
from net.server.tables.messages import OpenTable
from net.table import requests
from tests.support.server import NEW_YEAR, Club


class Scene(Club):
    """The calendar moves only when it is told to."""

    def __init__(self, *sections, folder=None):
        self.today, self.folder = NEW_YEAR, folder
        db = Database(folder / "server.db") if folder else None
        super().__init__(*sections, db=db, calendar=lambda: self.today)

    def play(self, winner, loser, watcher=None, password=""):
        ticket = winner.ask(OpenTable("estates", password=password))
        first, second = winner.sit(ticket), loser.sit(ticket)
        if watcher:
            watcher.sit(ticket, watch=True)
        assert first.ask(requests.Start(force=True)) is None
        self.network.run_until(lambda: second.mirror.view, 60)
        first.send(requests.Chat("between ourselves"))
        second.send(second.mirror.play(second.mirror.seats[0], Resign()))
        self.network.run_until(lambda: first.mirror.finished, 60)
        self.run()
        self.ticket = ticket
        return Played(ticket.id, first.mirror.lobby.match)

    def answers(self):
        games = read_answers(self.db.connection, Sieve()).games
        return [[(s.name, s.place, s.rating, s.comment) for s in game.seats] for game in games]

    def ban(self, target, until=None):
        with banning.changing(self.folder, self.today) as listed:
            listed[target] = Ban(target, until=until)
        self.run(1.5)

    def link(self, member):
        self.server.service(Admin).site = "http://127.0.0.1:1"
        return member.ask(GetAdminLink()).url.partition("ticket=")[2]
