"""What a device's courier is told: which files the table names, and who may be asked for them."""

from collections.abc import Callable

from engine.games import GAMES
from net import link, wire
from net.files.courier import Courier, Depot
from net.guest.guest import Guest
from net.host.host import Host
from net.table import news
from net.table.lobby import MODS_SET, Lobby


class Cargo:
    def __init__(self, links: link.Links, depot: Depot, tell: Callable[[news.News], None]) -> None:
        self._courier = Courier(links, depot, tell)

    def bring(self, kit: object) -> None:
        """Serve the files of this device's own kit."""
        self._courier.see(kit)

    def notice(self, lobby: Lobby | None, item: news.News) -> None:
        """A kit's pictures are fetched only once this device has been shown what they are on."""
        if lobby and GAMES[lobby.game].kit_type:
            if isinstance(item, news.Snapshot):
                self._courier.see(item.view)
            elif isinstance(item, news.Update):
                self._courier.see(item.events)

    def fetch_bundles(self, lobby: Lobby | None) -> bool:
        """False if the table offers none."""
        if is_offered := lobby is not None and any(s.name == MODS_SET for s in lobby.files):
            self._courier.fetch_bundles()
        return is_offered

    def receive(
        self, guest: Guest, host: Host | None, event: link.FileReceived, now: float
    ) -> None:
        """Only the host, or one of its guests, is listened to."""
        try:
            if event.link == guest.link or (host and event.link in host.guests):
                self._courier.hear(event.link, event.data)
        except wire.Nonsense:
            if host:
                host.drop(event.link, link.CloseReason.NONSENSE, now)
            else:
                guest.close("bad_host")

    def follow(self, guest: Guest, host: Host | None) -> None:
        if host:
            self._courier.follow(host.lobby.files, host.guests, host.ledger.content)
            self._courier.collect(host.kit_files())
        elif lobby := guest.lobby:
            source = guest.link if guest.is_in else None
            self._courier.follow(lobby.files, () if source is None else (source,))
            self._courier.collect({})
