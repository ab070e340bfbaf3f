"""What a guest says at the door, and what it makes of the host's welcome and lobby."""

import ipaddress

from engine.games import GAMES
from net import limits, wire
from net.invite import Invite, is_callable
from net.link import Address, Key, Opened, TableId
from net.table.lobby import Lobby, is_avatar, presentable, tidy
from net.table.news import Entered
from net.table.plans import Visitor


def hello(visitor: Visitor, table: TableId | None, secret: bytes) -> wire.Hello:
    # One byte too many is as wrong as any more, and keeps the hello within its limit.
    password = visitor.password.encode(errors="replace").decode()[: limits.MAX_PASSWORD_BYTES + 1]
    return wire.Hello(
        wire.PROTOCOL,
        wire.VERSION,
        tidy(visitor.name)[: limits.MAX_NAME_CHARACTERS],
        visitor.colour,
        visitor.watch,
        password,
        secret,
        table,
        visitor.avatar if is_avatar(visitor.avatar) else "",
        brings=visitor.kit is not None,
    )


def entered(key: Key, host: Opened, welcome: wire.Welcome, lobby: Lobby) -> Entered:
    """Raises `Nonsense`."""
    try:
        offered = [Address(str(ipaddress.IPv4Address(h)), p) for h, p in welcome.addresses]
    except ValueError:
        raise wire.Nonsense("not an address") from None
    addresses = tuple(
        address
        for address in dict.fromkeys([host.address, *offered])
        if is_callable(ipaddress.IPv4Address(address.host))
    )
    if not addresses:
        return Entered(key, None, None)
    invite = Invite(addresses, host.key, lobby.id, welcome.secret, lobby.via)
    return Entered(key, invite, addresses[0])


def check_lobby(lobby: Lobby, last: Lobby | None, key: Key) -> None:
    """Hold a lobby to what screens rely on, beyond what its types say."""
    rules = GAMES[lobby.game]
    is_sound = (
        lobby.person(key) is not None
        and len(lobby.seats) in rules.players
        and (lobby.stage == "lobby" or None not in lobby.seats)
        and all((who.key is None) != (who.bot is None) for who in lobby.players)
        and all(who.kit == presentable(who.kit) for who in lobby.players if who.kit)
        and all(name == tidy(name) for rule in lobby.rules for name in (rule.key, *rule.choices))
        and all(rule.low <= rule.high for rule in lobby.rules)
    )
    if last and is_sound:
        is_sound = (lobby.id, lobby.game) == (last.id, last.game) and lobby.match >= last.match
        if lobby.match == last.match and lobby.stage != "lobby":
            is_sound &= last.stage != "lobby" and len(lobby.seats) == len(last.seats)
    if not is_sound:
        raise wire.Nonsense("an impossible lobby")
