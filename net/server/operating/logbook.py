"""The log of who came and what was played. It holds no invite, password or chat."""

import logging

from net.link import Key
from net.server.service import Client
from net.server.tables.orders import Outcome
from net.server.tables.service import WithTables

log = logging.getLogger(__name__)


class Logbook(WithTables):
    name = "log"

    def on_arrive(self, client: Client, now: float) -> None:
        log.info("%r (%s) came from %s", client.name, client.key.hex(), client.address)

    def on_leave(self, client: Client, now: float) -> None:
        log.info("%r (%s) left", client.name, client.key.hex())

    def on_move(self, key: Key, now: float) -> None:
        """Whoever holds an invite can sit down without ever visiting the services."""
        table = self.tables.where(key)
        person = table.lobby.person(key) if table else None
        links = (link for link in self.server.opened.values() if link.key == key)
        if person and not self.server.clients_of(key) and (link := next(links, None)):
            log.info("%r (%s) came to a table from %s", person.name, key.hex(), link.address)

    def on_finished(self, outcome: Outcome, now: float) -> None:
        names = [who.name for who in outcome.lobby.players]
        game, minutes = outcome.lobby.game, outcome.seconds / 60
        log.info("A game of %s ended after %.0f min: %r", game, minutes, names)
