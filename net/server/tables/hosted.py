"""One hosted table: the `Host` of any player's machine, with no seat and no heir.

Its guests are given no log and are told of no other device, so they can elect nobody. When they
lose the table they call the server until it answers.
"""

import hmac
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Protocol

from msgspec.structs import replace

from engine.rules import ContentError
from net import limits, wire
from net.files.courier import Courier
from net.host import seating
from net.host.host import Host
from net.link import (
    CloseReason,
    DatagramReceived,
    FileReceived,
    Key,
    LinkEvent,
    LinkId,
    Opened,
    Received,
    TableId,
)
from net.server.config import ServerConfig
from net.server.premises import Premises
from net.server.tables.journal import StoredJournal
from net.server.tables.messages import TableRow, Ticket
from net.server.tables.orders import Outcome, Terms
from net.succession.memory import proof_of
from net.succession.messages import Company, Contact, Disclosure, Status, Term
from net.table import records, requests
from net.table.lobby import MODS_SET, FileSet, Lobby
from net.table.reasons import Denial
from net.timing import earliest

_FIXED_BY_TERMS = requests.Sit | requests.AddPlayer | requests.Stand | requests.Rename
"""What nobody may ask at a table whose players the server has chosen."""


class Keeper(Protocol):
    """What a table asks of `Tables`."""

    def may_enter(self, key: Key, table: "HostedTable", *, is_invited: bool = False) -> bool: ...

    def run(self, table: "HostedTable", step: Callable[[], object], now: float) -> None: ...


class HostedTable:
    """Made from what the database holds. After any exception it must be made again."""

    def __init__(self, server: Premises, keeper: Keeper, table_id: TableId, now: float) -> None:
        self._server, self._links, self.id = server, server.links, table_id
        self._keeper = keeper
        query = "SELECT terms, reported FROM hosted_tables WHERE id = ?"
        terms, self.reported = server.db.row(query, table_id)
        self.terms = wire.decode(terms, Terms)
        self._journal = StoredJournal(server.db, table_id)
        self.host = Host(
            server.links,
            self._journal,
            server.entropy,
            now,
            server.words,
            server.world.thinker,
            is_unattended=self.terms.opener is None,
            usher=self._usher,
        )
        self.present: frozenset[Key] = frozenset()
        """Who is linked to it now, seated or watching."""
        self.empty_since: float | None = now
        self.is_closed = False
        depot = server.world.stock.depot
        self._courier = Courier(server.links, depot, lambda _news: None) if depot else None
        self._guests: dict[LinkId, Key] = {}
        self._companies: dict[LinkId, Company] = {}
        self._disclosed: set[LinkId] = set()
        self._holders: set[LinkId] = set()
        self._parked: dict[LinkId, list[Received]] = {}
        """The frames that wait for mods to be loaded."""
        self._followed: Lobby | None = None
        self._bundles: tuple[tuple[str, ...], FileSet] | None = None
        self._powers_pass_at: float | None = None

    @property
    def lobby(self) -> Lobby:
        return self.host.lobby

    @property
    def ticket(self) -> Ticket:
        """It lets anyone in, as an invite does."""
        return Ticket(self.id, self.lobby.code, self.host.ledger.secret)

    @property
    def is_spent(self) -> bool:
        """Whether its game is over and everyone has gone."""
        return self.lobby.stage == "finished" and not self.present

    def row(self, key: Key) -> TableRow:
        terms, advert = self.terms, self.host.advert(self._server.key)
        return TableRow(
            advert, terms.kind, terms.group, terms.private, bool(self.lobby.seats_of(key))
        )

    def knows(self, key: Key) -> bool:
        """Whether it was made for this person, or has let them in before."""
        terms = self.terms
        return key == terms.opener or key in terms.players or key in self.host.ledger.known

    def outcome(self) -> Outcome | None:
        """A finished game that the services have not heard of."""
        ledger, lobby = self.host.ledger, self.lobby
        if lobby.stage != "finished" or lobby.match <= self.reported or ledger.match is None:
            return None
        rules, state = ledger.rules, ledger.match.state
        result = rules.result(state)
        assert result is not None
        seconds = ledger.played_for / 1000
        return Outcome(self.id, self.terms, lobby, result, rules.round(state), seconds)

    def offer_bundles(self, mods: tuple[str, ...], bundles: FileSet | None) -> None:
        """Let guests keep these mods, once the table has them."""
        self._bundles = (mods, bundles) if bundles else None

    def rematch(self) -> None:
        ledger = self.host.ledger
        again = requests.Rematch()
        self.host.arrange(
            seating.change(self.lobby, ledger.rules, ledger.content, self.lobby.host, again)
        )

    def answer_canvass(self, opened: Opened) -> None:
        """Tell a guest that has lost the table that it is here."""
        proof = proof_of(self.host.ledger.secret, self._server.key, opened.key)
        self._links.send(opened.link, wire.encode(Status(Term(), hosting=True, proof=proof)))

    def on_link(self, event: LinkEvent, now: float) -> None:
        caller = self.host.caller(event.link)
        try:
            if isinstance(event, FileReceived) and self._courier and event.link in self._guests:
                self._courier.hear(event.link, event.data)
            elif not (isinstance(event, Received) and caller):
                self.host.on_link(event, now)
            elif caller.hello is None:
                self._greet(caller.key, event, now)
            elif event.link not in self._holders and wire.tag_of(event.data) == "holding":
                self._holders.add(event.link)
            elif not self._parks(caller.key, event, now):
                self.host.on_link(event, now)
        except wire.Nonsense:
            self.host.drop(event.link, CloseReason.NONSENSE, now)
        if not isinstance(event, DatagramReceived):
            self._holders &= set(self.host.links)

    def next_timer(self) -> float | None:
        return earliest([self.host.next_timer(), self._powers_pass_at])

    def settle(self, now: float) -> bool:
        """Do what follows from any step. True if the lobby or the company has changed."""
        guests = self.host.guests
        is_due = self._powers_pass_at is not None and now >= self._powers_pass_at
        has_news = self._bundles or self.lobby is not self._followed
        if not (is_due or has_news or guests != tuple(self._guests)):
            return False
        self._guests = {link: self._server.opened[link].key for link in guests}
        before, self.present = self.present, frozenset(self._guests.values())
        if self.present or self.empty_since is None:
            self.empty_since = None if self.present else now
        self._pass_powers(before, now)
        self._name_bundles()
        self.host.release()
        self._followed = self.lobby
        self._tell_companies()
        self._disclose()
        if self._courier:
            self._courier.follow(self.lobby.files, guests, self.host.ledger.content)
            self._courier.collect(self.host.kit_files())
        return True

    def _greet(self, key: Key, event: Received, now: float) -> None:
        if wire.tag_of(event.data) != "hello":
            return None  # It follows a canvass, and may be a later version's.
        if wire.decode(event.data, wire.Greeting).protocol == wire.PROTOCOL:
            hello, terms = wire.decode(event.data, wire.Hello), self.terms
            secret = self.host.ledger.secret
            is_invited = hmac.compare_digest(hello.secret, secret)
            if not self._keeper.may_enter(key, self, is_invited=is_invited):
                return self.host.drop(event.link, "no_such_table", now)
            if key in terms.players:
                hello = replace(hello, secret=secret, watch=False)
            elif terms.players or terms.opener is None:
                hello = replace(hello, watch=True)
            event = Received(event.link, wire.encode(hello))
        return self.host.on_link(event, now)

    def _parks(self, key: Key, event: Received, now: float) -> bool:
        """Mods are slow to load, so a request for them waits while another thread does that."""
        if (parked := self._parked.get(event.link)) is not None:
            parked.append(event)
            if len(parked) > limits.MAX_COMMANDS_WAITING:
                self.host.drop(event.link, "flooding", now)
            return True
        if key != self.lobby.host or self.lobby.stage != "lobby":
            return False
        ask = wire.read_from_guest(event.data)
        if not (isinstance(ask, wire.Ask) and isinstance(ask.request, requests.SetMods)):
            return False
        self._parked[event.link] = [event]
        self._server.world.spawn(partial(self._load, event.link, self.lobby.game, ask.request.mods))
        return True

    def _load(self, link: LinkId, game: str, mods: tuple[str, ...]) -> None:
        server = self._server
        # Granting the request gives the error.
        with suppress(Exception):
            server.world.stock.load(game, mods)
        server.world.post(lambda now: self._keeper.run(self, partial(self._unpark, link, now), now))

    def _unpark(self, link: LinkId, now: float) -> None:
        request, *later = self._parked.pop(link)
        self.host.on_link(request, now)
        for event in later:
            self.on_link(event, now)

    def _usher(self, key: Key, request: requests.HostRequest) -> requests.HostRequest | None:
        """The request as this table takes it, or None to pass over it. Raises `Denial`."""
        if isinstance(request, _FIXED_BY_TERMS) and (self.terms.players or not self.terms.opener):
            raise Denial("fixed_seats")
        match request:
            case requests.Rematch() if self.outcome():
                raise Denial("not_finished")
            case requests.Offer() if request.files.name == MODS_SET:
                return None
            case requests.SetMods():
                seating.require_host(self.lobby, key)
                seating.require_lobby(self.lobby)
                try:
                    goods = self._server.world.stock.load(self.lobby.game, request.mods)
                except ContentError as error:
                    raise Denial("bad_setting", str(error)) from None
                self.offer_bundles(request.mods, goods.bundles)
                return replace(request, content=goods.content)
        return request

    def _pass_powers(self, were_present: frozenset[Key], now: float) -> None:
        """They go to the first player who is here: at once if their holder has left for good."""
        lobby = self.lobby
        heir = next((who.key for who in lobby.players if who.key in self.present), None)
        if self.terms.opener is None or lobby.host in self.present or heir is None:
            self._powers_pass_at = None
            return
        if self._powers_pass_at is None:
            self._powers_pass_at = now + limits.AWAY_SECONDS
        has_left = lobby.host in self.host.ledger.known and not lobby.person(lobby.host)
        # Nobody should wait for a rematch from someone who went when the game was over.
        has_left |= lobby.stage == "finished" and lobby.host in were_present
        if has_left or now >= self._powers_pass_at:
            self._powers_pass_at = None
            self.host.arrange(replace(lobby, host=heir))

    def _name_bundles(self) -> None:
        lobby, offered, self._bundles = self.lobby, self._bundles, None
        if offered and offered[0] == lobby.settings.mods and offered[1] not in lobby.files:
            self.host.arrange(replace(lobby, files=(*lobby.files, offered[1])))

    def _tell_companies(self) -> None:
        lobby, server = self.lobby, self._server
        there = Contact(server.key, server.config[ServerConfig].name, (), seated=False)
        company = partial(Company, self.id, self.host.ledger.secret)
        told, self._companies = self._companies, {}
        for link, key in self._guests.items():
            own = Contact(key, "", (), bool(lobby.seats_of(key)))
            self._companies[link] = company((own, there))
            if told.get(link) != self._companies[link]:
                self._links.send(link, wire.encode(self._companies[link]))

    def _disclose(self) -> None:
        """Give each player the finished match's records, to check it against what they saw."""
        if self.lobby.stage != "finished":
            self._disclosed.clear()
            return
        seated = {link for link, key in self._guests.items() if self.lobby.seats_of(key)}
        if owed := seated - self._disclosed:
            kinds = (records.Begun, records.Played)
            match = [record for record in self._journal.records if isinstance(record.change, kinds)]
            data = wire.encode(Disclosure(wire.deflated(wire.encode(match))))
            for link in owed if len(data) <= limits.MAX_VIEW_BYTES else ():
                self._links.send(link, data)
        self._disclosed = seated
