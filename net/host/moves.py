"""Changing places: swaps, the host's moves, teams and stand-ins. Each may raise `Denial`."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.rules import AnyRules, Seat
from net.host import seating
from net.link import Key
from net.table import requests as ask
from net.table.lobby import Lobby, Occupant, is_avatar
from net.table.reasons import Denial

USUAL_BOT = "normal"


def change(lobby: Lobby, rules: AnyRules, key: Key, request: ask.SeatRequest) -> Lobby:
    """Carry out a device's request."""
    if isinstance(request, ask.MovePlayer | ask.OrderSeats | ask.StandIn):
        seating.require_host(lobby, key)
    if isinstance(request, ask.StandIn):
        return _stand_in(lobby, rules, request)
    seating.require_lobby(lobby)
    match request:
        case ask.Swap():
            return _ask_to_swap(lobby, key, request.seat)
        case ask.AnswerSwap():
            return _answer_swap(lobby, key, request)
        case ask.MovePlayer():
            return _move(lobby, request)
        case ask.OrderSeats():
            return _reordered(lobby, request.order)
        case ask.SetTeam():
            return _set_team(lobby, key, request)
        case ask.SetAvatar():
            if not is_avatar(request.avatar):
                raise Denial("malformed")
            who = seating.own(lobby, key, request.seat)
            return seating.replaced(lobby, who, replace(who, avatar=request.avatar))


def without_stale_swaps(lobby: Lobby, before: Lobby) -> Lobby:
    """A request to swap lapses when either of the two moves or is away."""
    still = {
        seat
        for seat, (who, was) in enumerate(zip(lobby.seats, before.seats, strict=False))
        if who and was and who.key == was.key and not who.away
    }
    standing = [who for seat, who in enumerate(lobby.seats) if seat in still and who]

    def checked(who: Occupant) -> Occupant:
        return who if who in standing and who.wants in still else replace(who, wants=None)

    return seating.each(lobby, checked)


def expelled(lobby: Lobby, rules: AnyRules, key: Key) -> Lobby:
    """Without a device. In a game, bots take its seats, unless the rules put them out."""
    level = USUAL_BOT if USUAL_BOT in rules.bots else next(iter(rules.bots))

    def succeeded(who: Occupant) -> Occupant:
        if who.key != key:
            return who
        return Occupant(
            name="" if rules.plays_for_absent else who.name,
            colour=who.colour,
            team=who.team,
            bot=who.stand_in or level,
            ready=True,
            kit=who.kit,
            expelled=not rules.plays_for_absent,
        )

    if lobby.stage != "lobby" and lobby.seats_of(key):
        lobby = seating.each(lobby, succeeded)
    return seating.without(lobby, key)


def _ask_to_swap(lobby: Lobby, key: Key, seat: Seat | None) -> Lobby:
    if not lobby.seats_of(key):
        raise Denial("not_seated")
    who, here = seating.own(lobby, key, None), lobby.seats_of(key)[0]
    if seat is not None:
        other = seating.occupant(lobby, seat)
        if other is None or other.key in (None, key) or other.wants == here:
            return _exchange(lobby, here, seat)
        if other.quiet or other.away:
            raise Denial("player_away" if other.away else "swap_silenced")
    return seating.replaced(lobby, who, replace(who, wants=seat))


def _answer_swap(lobby: Lobby, key: Key, request: ask.AnswerSwap) -> Lobby:
    asked = [pair for pair in lobby.swaps_asked_of(key) if request.seat in (None, pair[0])]
    if not asked:
        raise Denial("no_swap")
    if request.accept:
        return _exchange(lobby, *asked[0])
    mine = lobby.seats_of(key)
    lobby = seating.each(lobby, lambda w: replace(w, wants=None) if w.wants in mine else w)
    return seating.each(lobby, lambda w: replace(w, quiet=True) if w.key == key else w)


def _exchange(lobby: Lobby, here: Seat, there: Seat) -> Lobby:
    order = list(range(len(lobby.seats)))
    order[here], order[there] = there, here
    return _reordered(lobby, order)


def _reordered(lobby: Lobby, order: Sequence[Seat]) -> Lobby:
    """Whoever was to start still does."""
    if sorted(order) != list(range(len(lobby.seats))):
        raise Denial("no_such_seat")
    first = next((to for to, seat in enumerate(order) if seat == lobby.settings.first), None)
    seats = tuple(lobby.seats[seat] for seat in order)
    return replace(lobby, seats=seats, settings=replace(lobby.settings, first=first))


def _move(lobby: Lobby, request: ask.MovePlayer) -> Lobby:
    if request.seat is None:
        who = lobby.person(request.key) if request.key else None
    else:
        who = seating.occupant(lobby, request.seat)
    if who is None:
        raise Denial("no_such_person")
    here = lobby.seats.index(who) if who in lobby.seats else None
    if request.to is None:
        return lobby if here is None else _unseat(lobby, who, here)
    other = seating.occupant(lobby, request.to)
    if here is not None:
        return _exchange(lobby, here, request.to)
    # Leaving the gallery first makes room there for whoever has the seat.
    lobby = seating.replaced(lobby, who, None)
    return seating.seated(_unseat(lobby, other, request.to) if other else lobby, who, request.to)


def _unseat(lobby: Lobby, who: Occupant, seat: Seat) -> Lobby:
    if who.key is None:
        return seating.replaced(lobby, who, None)
    if who.away:
        raise Denial("player_away")
    return seating.stand(lobby, who.key, seat)


def _set_team(lobby: Lobby, key: Key, request: ask.SetTeam) -> Lobby:
    if request.team not in range(lobby.settings.teams):
        raise Denial("no_such_team")
    if key == lobby.host and request.seat is not None:
        who = seating.occupant(lobby, request.seat)
    else:
        who = seating.own(lobby, key, request.seat)
    if who is None or who not in lobby.seats:
        raise Denial("not_seated")
    if who.team == request.team:
        return lobby
    return seating.unready(seating.replaced(lobby, who, replace(who, team=request.team)))


def _stand_in(lobby: Lobby, rules: AnyRules, request: ask.StandIn) -> Lobby:
    if lobby.stage != "playing":
        raise Denial("not_playing")
    who = seating.occupant(lobby, request.seat)
    if not (who and who.away):
        raise Denial("not_away")
    if request.level is not None and request.level not in rules.bots:
        raise Denial("no_such_bot", ", ".join(rules.bots))
    return seating.replaced(lobby, who, replace(who, stand_in=request.level))
