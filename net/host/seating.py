"""The lobby's rules. Each function gives a changed lobby, or raises `Denial`."""

import itertools
from collections import Counter
from collections.abc import Callable

from msgspec import UNSET
from msgspec.structs import asdict, replace

from engine.rules import AnyRules, ContentError, Seat
from net import wire
from net.limits import MAX_NAME_CHARACTERS, MAX_SPECTATORS
from net.link import Key
from net.table import requests as ask
from net.table.lobby import COLOURS, RELAXED, Lobby, Occupant, Settings, standard_timing, tidy
from net.table.reasons import Denial

BOT_NAMES = ("Ada", "Basil", "Cleo", "Dot", "Ezra", "Fern", "Gus", "Hazel", "Ivo", "Juno")
NAMELESS = "Guest"
_TERMS = ("mods", "changes", "timing", "first", "teams")
"""The settings that a player agrees to by being ready."""
_DOOR_SETTINGS = {"spectators", "approval", "unlisted"}
"""The settings that may change during a game."""


def change(
    lobby: Lobby, rules: AnyRules, content: object, key: Key, request: ask.LobbyRequest
) -> Lobby:
    """Carry out a device's request."""
    if isinstance(request, ask.Rematch):
        return _rematch(lobby, key)
    if isinstance(request, ask.AddBot | ask.RemoveBot | ask.Configure):
        require_host(lobby, key)
    if isinstance(request, ask.Configure) and _given(request).keys() <= _DOOR_SETTINGS:
        return replace(lobby, settings=replace(lobby.settings, **_given(request)))
    if isinstance(request, ask.Ready) and lobby.stage == "playing":
        # It crossed with the start, and there is nothing to complain of.
        return lobby
    if not isinstance(request, ask.Ready):
        require_lobby(lobby)
    match request:
        case ask.Sit():
            return _sit(lobby, key, request)
        case ask.AddPlayer():
            return seated(lobby, Occupant(name=_name(request.name), key=key), request.seat)
        case ask.Stand():
            return stand(lobby, key, request.seat)
        case ask.Ready():
            return each(lobby, lambda w: replace(w, ready=request.ready) if w.key == key else w)
        case ask.Rename():
            who = own(lobby, key, request.seat)
            return replaced(lobby, who, replace(who, name=_name(request.name)))
        case ask.Recolour():
            return _recolour(lobby, own(lobby, key, request.seat), request.colour)
        case ask.AddBot():
            return add_bot(lobby, rules, request)
        case ask.RemoveBot():
            return _remove_bot(lobby, request.seat)
        case ask.Configure():
            return with_settings(lobby, rules, content, replace(lobby.settings, **_given(request)))


def _given(request: ask.Configure) -> dict[str, object]:
    return {name: value for name, value in asdict(request).items() if value is not UNSET}


def require_host(lobby: Lobby, key: Key) -> None:
    if key != lobby.host:
        raise Denial("host_only")


def require_lobby(lobby: Lobby) -> None:
    if lobby.stage != "lobby":
        raise Denial("already_started")


def settled(lobby: Lobby, rules: AnyRules) -> Lobby:
    """With the bots' names, the files, the teams and the clocks that suit whoever is now there."""
    lobby = _with_bots_named(lobby)
    if gone := [named for named in lobby.files if named.owner and not lobby.seats_of(named.owner)]:
        lobby = replace(lobby, files=tuple(named for named in lobby.files if named not in gone))
    if lobby.stage != "lobby":
        return lobby
    lobby = _with_teams_filled(lobby)
    timing = lobby.settings.timing
    if timing is None:
        couches = lobby.couches
        timing = standard_timing(rules, max(couches.values())) if len(couches) > 1 else RELAXED
    return replace(lobby, timing=timing)


def _with_bots_named(lobby: Lobby) -> Lobby:
    """A bot gives up its name to a person."""
    people = {who.name.casefold() for who in (*lobby.players, *lobby.gallery) if who.key}
    taken = people | {who.name.casefold() for who in lobby.players}
    numbered = (f"{name} {n}" for n in itertools.count(2) for name in BOT_NAMES)
    spare = (name for name in itertools.chain(BOT_NAMES, numbered) if name.casefold() not in taken)

    def named(who: Occupant) -> Occupant:
        needs_name = who.bot and (not who.name or who.name.casefold() in people)
        return replace(who, name=next(spare)) if needs_name else who

    return each(lobby, named)


def _with_teams_filled(lobby: Lobby) -> Lobby:
    """A player who has no team joins the smallest."""
    teams = range(lobby.settings.teams)
    sizes = Counter(who.team for who in lobby.players)

    def teamed(who: Occupant) -> Occupant:
        if not teams or who not in lobby.seats:
            return replace(who, team=None)
        if who.team in teams:
            return who
        team = min(teams, key=sizes.__getitem__)
        sizes[team] += 1
        return replace(who, team=team)

    return each(lobby, teamed)


def with_settings(lobby: Lobby, rules: AnyRules, content: object, wanted: Settings) -> Lobby:
    if wanted.seats not in rules.players:
        raise Denial("bad_setting", f"seats: {rules.players[0]} to {rules.players[-1]}")
    try:
        title = tidy(wanted.title)[:MAX_NAME_CHARACTERS]
        settings: Settings = wire.retype(replace(wanted, title=title), Settings)
        listed = tuple(rules.settings(rules.configure(content, settings.changes)))
    except (wire.Nonsense, ContentError) as error:
        raise Denial("bad_setting", str(error)) from None
    if settings.timing and (unknown := settings.timing.decisions.keys() - rules.clocks.keys()):
        raise Denial("bad_setting", f"no such clock: {min(unknown)}")
    if settings.start_at and not rules.players[0] <= settings.start_at <= settings.seats:
        raise Denial("bad_setting", f"start_at: {rules.players[0]} to {settings.seats}")
    if settings.teams and not rules.has_teams:
        raise Denial("bad_setting", "teams: this game has none")
    if settings.teams and not 2 <= settings.teams <= settings.seats:
        raise Denial("bad_setting", f"teams: 2 to {settings.seats}")
    if settings.first is not None and settings.first >= settings.seats:
        if settings.first != lobby.settings.first or not lobby.seats:
            raise Denial("no_such_seat")
        settings = replace(settings, first=None)
    if any(getattr(settings, term) != getattr(lobby.settings, term) for term in _TERMS):
        lobby = unready(lobby)
    return _resized(replace(lobby, settings=settings, rules=listed))


def unready(lobby: Lobby) -> Lobby:
    return each(lobby, lambda who: replace(who, ready=who.bot is not None))


def add_bot(lobby: Lobby, rules: AnyRules, request: ask.AddBot) -> Lobby:
    if request.level not in rules.bots:
        raise Denial("no_such_bot", ", ".join(rules.bots))
    if request.seat is not None and (sitting := occupant(lobby, request.seat)) and sitting.bot:
        return replaced(lobby, sitting, replace(sitting, bot=request.level))
    bot = Occupant(name="", bot=request.level, ready=True)
    return _with_bots_named(seated(lobby, bot, request.seat))


def admit(lobby: Lobby, key: Key, hello: wire.Hello) -> Lobby:
    """Let a device in: back to its seats, to a new one, or to the gallery."""
    if lobby.person(key):
        return mark_away(lobby, key, away=False)
    colour = hello.colour if hello.colour in range(COLOURS) else None
    name = tidy(hello.name)[:MAX_NAME_CHARACTERS] or NAMELESS
    who = Occupant(name=name, key=key, colour=colour or 0, avatar=hello.avatar)
    if hello.watch:
        if not _has_gallery_room(lobby, key):
            raise Denial("full" if lobby.settings.spectators else "no_spectators")
        return replace(lobby, gallery=(*lobby.gallery, who))
    if lobby.stage != "lobby":
        raise Denial("started")
    if all(sitting and sitting.key for sitting in lobby.seats):
        raise Denial("full")
    return seated(lobby, replace(who, bringing=hello.brings), None, insist=colour is not None)


def mark_away(lobby: Lobby, key: Key, *, away: bool) -> Lobby:
    """Whoever is back plays for themselves at once."""
    back = {} if away else {"autoplay": False, "stand_in": None}
    return each(lobby, lambda w: replace(w, away=away, ready=False, **back) if w.key == key else w)


def without(lobby: Lobby, key: Key) -> Lobby:
    return each(lobby, lambda who: None if who.key == key else who)


def started(lobby: Lobby, rules: AnyRules, *, force: bool) -> tuple[Lobby, Seat | None]:
    """The lobby of a game under way, and the seat that starts once free ones have closed up."""
    require_lobby(lobby)
    players, first = lobby.players, lobby.settings.first
    if len(players) not in rules.players:
        raise Denial("too_few_players")
    if not force and not all(who.ready or who.key == lobby.host for who in players):
        raise Denial("not_ready")
    if lobby.settings.teams and len({who.team for who in players}) < 2:
        raise Denial("one_team")
    for who in players:
        if who.bringing:
            raise Denial("kit_coming", who.name)
        if who.kit and who.kit.problems:
            raise Denial(who.kit.problems[0], who.name)
    starter = None if first is None else lobby.seats[first]
    lobby = replace(lobby, seats=tuple(players), stage="playing", match=lobby.match + 1)
    lobby = each(lobby, lambda who: replace(who, wants=None))
    return lobby, players.index(starter) if starter else None


def finished(lobby: Lobby) -> Lobby:
    return replace(unready(lobby), stage="finished")


def _rematch(lobby: Lobby, key: Key) -> Lobby:
    if lobby.stage == "playing":
        raise Denial("not_finished")
    lobby = each(lobby, lambda who: replace(who, ready=True) if who.key == key else who)
    if key != lobby.host or lobby.stage == "lobby":
        return lobby
    lobby = each(lobby, lambda who: None if who.away or who.expelled else who)
    return _resized(replace(lobby, stage="lobby"))


def _resized(lobby: Lobby) -> Lobby:
    """With as many seats as the settings say. Free seats go first, then the newest bots."""
    seats = list(lobby.seats)
    while len(seats) > lobby.settings.seats:
        free = [seat for seat, who in enumerate(seats) if who is None]
        spare = free[-1] if free else _newest_bot(replace(lobby, seats=tuple(seats)))
        if spare is None:
            raise Denial("too_few_seats")
        del seats[spare]
    return replace(lobby, seats=(*seats, *[None] * (lobby.settings.seats - len(seats))))


def _sit(lobby: Lobby, key: Key, request: ask.Sit) -> Lobby:
    who = own(lobby, key, request.leaving)
    if who.bot:
        raise Denial("not_your_seat")
    if request.seat is None and who in lobby.seats:
        return lobby
    return seated(replaced(lobby, who, None), who, request.seat)


def seated(lobby: Lobby, who: Occupant, seat: Seat | None, *, insist: bool = False) -> Lobby:
    """With `insist`, a bot gives up the colour that the newcomer wishes for."""
    if seat is None:
        seat = lobby.seats.index(None) if None in lobby.seats else None
        if seat is None and who.key:
            seat = _newest_bot(lobby)
        if seat is None:
            raise Denial("no_free_seat")
    elif occupant(lobby, seat):
        raise Denial("seat_taken")
    seats = list(lobby.seats)
    seats[seat] = None
    others = [other for other in seats if other]
    colours = {other.colour: other for other in others}
    wish, rival = who.colour, colours.get(who.colour)
    colour = next(c for c in itertools.chain([wish], range(COLOURS)) if c not in colours)
    arrival = max((other.arrival for other in others), default=0) + 1
    seats[seat] = who = replace(who, colour=colour, arrival=arrival)
    gallery = tuple(other for other in lobby.gallery if other.key != who.key)
    lobby = replace(lobby, seats=tuple(seats), gallery=gallery)
    return _recolour(lobby, who, wish) if insist and rival and rival.bot else lobby


def stand(lobby: Lobby, key: Key, seat: Seat | None) -> Lobby:
    who = own(lobby, key, seat)
    if who.bot or who not in lobby.seats:
        raise Denial("not_your_seat")
    lobby = without(lobby, key) if seat is None else replaced(lobby, who, None)
    if lobby.seats_of(key):
        return lobby
    if not _has_gallery_room(lobby, key):
        raise Denial("no_gallery")
    return replace(lobby, gallery=(*lobby.gallery, replace(who, ready=False)))


def _recolour(lobby: Lobby, who: Occupant, colour: int) -> Lobby:
    if colour not in range(COLOURS):
        raise Denial("malformed")
    rival = next((w for w in lobby.players if w.colour == colour and w is not who), None)
    if rival and who in lobby.seats:
        if not rival.bot:
            raise Denial("colour_taken")
        lobby = replaced(lobby, rival, replace(rival, colour=who.colour))
    return replaced(lobby, who, replace(who, colour=colour))


def _remove_bot(lobby: Lobby, seat: Seat | None) -> Lobby:
    seat = _newest_bot(lobby) if seat is None else seat
    who = None if seat is None else occupant(lobby, seat)
    if not (who and who.bot):
        raise Denial("no_such_bot")
    return replaced(lobby, who, None)


def _has_gallery_room(lobby: Lobby, key: Key) -> bool:
    watching = sum(who.key != lobby.host for who in lobby.gallery)
    return key == lobby.host or (lobby.settings.spectators and watching < MAX_SPECTATORS)


def _newest_bot(lobby: Lobby) -> Seat | None:
    bots = [(who.arrival, seat) for seat, who in enumerate(lobby.seats) if who and who.bot]
    return max(bots)[1] if bots else None


def occupant(lobby: Lobby, seat: Seat) -> Occupant | None:
    if seat not in range(len(lobby.seats)):
        raise Denial("no_such_seat")
    return lobby.seats[seat]


def own(lobby: Lobby, key: Key, seat: Seat | None) -> Occupant:
    """One of the device's people or, for the host, a bot."""
    who = lobby.person(key) if seat is None else occupant(lobby, seat)
    if not who or not (who.key == key or (who.bot and key == lobby.host)):
        raise Denial("not_your_seat")
    return who


def _name(text: str) -> str:
    name = tidy(text)
    if not 0 < len(name) <= MAX_NAME_CHARACTERS:
        raise Denial("bad_name")
    return name


def replaced(lobby: Lobby, old: Occupant, new: Occupant | None) -> Lobby:
    return each(lobby, lambda who: new if who is old else who)


def each(lobby: Lobby, alter: Callable[[Occupant], Occupant | None]) -> Lobby:
    seats = tuple(who and alter(who) for who in lobby.seats)
    return replace(lobby, seats=seats, gallery=tuple(filter(None, map(alter, lobby.gallery))))
