"""What each seat brings. A kit stays in the sealed records, and the lobby shows only its label."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from engine.files import files_in
from engine.rules import AnyRules
from net import limits, wire
from net.host import seating
from net.link import Key
from net.table.lobby import Lobby, Occupant, presentable
from net.table.reasons import Denial
from net.table.requests import Bring


def read(rules: AnyRules, sent: object) -> Any:
    """The kit that a device has sent, or `Denial`."""
    if sent is None:
        return None
    if rules.kit_type is None:
        raise Denial("no_kits")
    try:
        kit = wire.retype(sent, rules.kit_type)
    except wire.Nonsense as error:
        raise Denial("malformed", str(error)) from None
    if len(wire.encode(kit)) > limits.MAX_DECK_BYTES:
        raise Denial("too_large")
    sizes = [file.size for file in files_in(kit)]
    if sum(sizes) > limits.MAX_OFFER_BYTES or len(sizes) > limits.MAX_FILES_IN_KIT:
        raise Denial("large_files")
    return kit


def brought(lobby: Lobby, key: Key, request: Bring) -> tuple[Lobby, int]:
    """The lobby in which a seat has a new kit, and that kit's number. Raises `Denial`."""
    seating.require_lobby(lobby)
    who = seating.own(lobby, key, request.seat)
    if who not in lobby.seats:
        raise Denial("not_seated")
    number = 0 if request.kit is None else max(each.kit_number for each in lobby.players) + 1
    return seating.replaced(lobby, who, replace(who, kit_number=number, bringing=False)), number


def labelled(lobby: Lobby, rules: AnyRules, content: object, kits: Mapping[int, object]) -> Lobby:
    """With each seat's kit judged by the rules now chosen. Whoever stands up takes theirs away."""
    if rules.kit_type is None or lobby.stage != "lobby":
        return lobby
    content, players = rules.configure(content, lobby.settings.changes), lobby.players

    def judged(who: Occupant) -> Occupant:
        if who not in players:
            return replace(who, kit=None, kit_number=0, bringing=False)
        label = rules.label_kit(content, kits.get(who.kit_number), players.index(who))
        return replace(who, kit=label and presentable(label))

    return seating.each(lobby, judged)
