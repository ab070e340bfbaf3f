"""What a device's courier is told: which files the table names, and who may be asked for them."""

from engine.games import GAMES
from net import link, wire
from net.files.courier import Courier
from net.guest.guest import Guest
from net.host.host import Host
from net.table import news
from net.table.lobby import MODS_SET


def notice(courier: Courier, guest: Guest, item: news.News) -> None:
    """A kit's pictures are fetched only once this device has been shown what they are on."""
    if guest.lobby and GAMES[guest.lobby.game].kit_type:
        if isinstance(item, news.Snapshot):
            courier.see(item.view)
        elif isinstance(item, news.Update):
            courier.see(item.events)


def receive(
    courier: Courier, guest: Guest, host: Host | None, event: link.FileReceived, now: float
) -> None:
    """Only the host, or one of its guests, is listened to."""
    try:
        if event.link == guest.link or (host and event.link in host.guests):
            courier.hear(event.link, event.data)
    except wire.Nonsense:
        if host:
            host.drop(event.link, link.CloseReason.NONSENSE, now)
        else:
            guest.close("bad_host")


def follow(courier: Courier, guest: Guest, host: Host | None) -> None:
    if host:
        courier.follow(host.lobby.files, host.guests, host.ledger.content)
        courier.collect(host.kit_files())
    elif lobby := guest.lobby:
        source = guest.link if guest.is_in else None
        courier.follow(lobby.files, () if source is None else (source,))
        courier.collect({})


def offers_mods(guest: Guest) -> bool:
    return guest.lobby is not None and any(named.name == MODS_SET for named in guest.lobby.files)
