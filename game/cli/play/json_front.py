"""A table as lines of JSON, for scripts and bots in other languages."""

from random import Random
from typing import Any, get_args

import msgspec
from msgspec import Raw, Struct

from engine.games import GAMES
from engine.plain import plain
from engine.rules import Seat, rule_values
from game.cli import console
from game.cli.lines import Rejected, decode
from game.cli.play import typed
from game.cli.play.typed.answers import known_lobby
from game.words.keeping import is_cut_off
from game.words.reach import proposed
from net.table import news, requests
from net.table.lobby import Knock, Lobby, Occupant
from net.table.mirror import Mirror

_TABLE_REQUESTS = (
    requests.Start,
    requests.Ready,
    requests.Rematch,
    requests.Leave,
    requests.GoAlone,
    requests.PassHost,
    requests.OpenPort,
    requests.Chat,
    requests.AddBot,
    requests.RemoveBot,
    requests.Sit,
    requests.Stand,
    requests.Configure,
    requests.Bring,
    *get_args(requests.SeatRequest),
    *get_args(requests.DoorRequest),
)
_TABLE_TYPES = {kind.__struct_config__.tag: kind for kind in _TABLE_REQUESTS}


class _Envelope(Struct, frozen=True):
    """Enough of a line to tell a bare command from one of the referee's requests."""

    type: str | None = None
    seat: Seat | None = None
    command: Raw = Raw()
    suggest: str | None = None
    view: bool = False
    content: bool = False


class JsonFront:
    def __init__(self, mirror: Mirror) -> None:
        self._mirror = mirror
        self._random = Random()
        self._paths: tuple[object, ...] = ((), None)

    def show(self, item: news.News) -> None:
        self._mirror.fold(item)
        match item:
            case news.LobbyChanged(lobby):
                self._show_lobby(lobby)
            case news.Latency():
                self._show_paths(item)
            case news.Reach():
                _event("server", state=item.state, reason=item.reason or None)
            case news.Forwarding():
                self._show_port(item)
            case news.Knocking():
                _event("knocking")
            case news.Fetching():
                _event("files", done=item.done, total=item.total, stalled=item.stalled)
            case news.FileRefused():
                _event("file_refused", name=item.name, reason=item.fault)
            case news.ModKept():
                _event("mod_kept", installed=item.is_installed, message=item.words)
            case news.Notice():
                _event("notice", what=item.what, name=item.name)
            case news.Snapshot() if item.seq:
                self._show_view()
            case news.Update():
                self._show_update(item)
            case news.Refused():
                _event("refused", reason=item.code, message=f"{item.message} {item.detail}".strip())
            case news.Said() if not self._mirror.is_muted(item):
                phrase = {"phrase": item.phrase} if item.phrase else {}
                _event("chat", name=item.name, text=item.text, **phrase)
            case news.Finished(seq, result, digest):
                outcome = {"winners": result.winners, "by": result.by, "places": result.places}
                audit = {"audit": item.audit.outcome, "verdict": plain(item.audit)}
                _event("finished", seq=seq, **outcome, digest=digest, **audit, journal=item.journal)
                if item.trouble:
                    console.warn(item.trouble)
            case news.Reconnecting():
                _event("paused", reason="reconnecting", waiting_for=[], can_go_alone=False)
            case news.Paused(waiting_for, alone):
                reason = "cut_off" if is_cut_off(self._mirror, item) else "waiting"
                _event("paused", reason=reason, waiting_for=waiting_for, can_go_alone=alone)
            case news.Resumed():
                _event("resumed")
            case news.Closed():
                _event("closed", reason=item.reason, message=str(item))

    def read(self, line: str | None) -> requests.Request | None:
        try:
            if line is None or line.startswith(("{", "[")):
                return self._read_json(line)
            # A word such as `start` works here too.
            answer = typed.interpret(line, self._mirror)
        except Rejected as rejected:
            _event("refused", reason=rejected.code, message=str(rejected))
            return None
        if not isinstance(answer, list):
            return answer
        if answer:
            _event("text", lines=answer)
        return None

    def _read_json(self, line: str | None) -> requests.Request | None:
        mirror = self._mirror
        envelope: _Envelope = decode(line, _Envelope)
        if envelope.view:
            self._show_view()
            return None
        if envelope.content:
            content = mirror.rules.describe_content(typed.game_view(mirror))
            _event("content", seq=mirror.seq, content=content)
            return None
        if envelope.suggest is not None:
            command = typed.suggestion(mirror, envelope.suggest, self._random)
            _event("suggestion", seq=mirror.seq, command=plain(command))
            return None
        body = bytes(envelope.command) or line
        tag = decode(body, _Envelope).type
        if tag in _TABLE_TYPES:
            request: requests.Request = decode(_with_packed_key(body), _TABLE_TYPES[tag])
            return request
        command = decode(body, GAMES[known_lobby(mirror).game].command_type)
        if mirror.rules.is_hosts(command):
            return mirror.play(None, command)
        own = typed.own_seat(mirror)
        return mirror.play(own if envelope.seat is None else envelope.seat, command)

    def _show_port(self, port: news.Forwarding) -> None:
        entered = self._mirror.entered
        _event(
            "port",
            state=port.state,
            address=port.address and str(port.address),
            protocol=port.protocol,
            reason=port.fault,
            invite=str(entered.invite) if entered and entered.invite else None,
        )

    def _show_lobby(self, lobby: Lobby) -> None:
        mirror, entered = self._mirror, self._mirror.entered
        _event(
            "lobby",
            code=lobby.code,
            invite=str(entered.invite) if entered and entered.invite else None,
            address=str(entered.address) if entered and entered.address else None,
            via=lobby.via and lobby.via.address,
            seat=next(iter(mirror.seats), None),
            players=[player.name for player in lobby.players],
            seats=[occupant and occupant.name for occupant in lobby.seats],
            ready=[occupant and occupant.ready for occupant in lobby.seats],
            spectators=[occupant.name for occupant in lobby.gallery],
            occupants=[who and _person(who) for who in lobby.seats],
            gallery=[*map(_person, lobby.gallery)],
            knocks=[*map(_person, lobby.knocks)],
            approval=lobby.settings.approval,
            name=lobby.settings.title,
            game=lobby.game,
            stage=lobby.stage,
            host=mirror.is_host,
            mods=lobby.settings.mods,
            rules=rule_values(lobby.rules),
            choices={it.key: [*it.choices] for it in lobby.rules if it.choices},
            clocks=msgspec.to_builtins(lobby.timing),
        )

    def _show_paths(self, latency: news.Latency) -> None:
        """Only when a path or the proposed host changes: the round trips change all the time."""
        lobby, who = self._mirror.lobby, proposed(self._mirror)
        seat = lobby.seats.index(who) if lobby and who else None
        if (latency.paths, seat) != self._paths:
            self._paths = latency.paths, seat
            _event("paths", paths=latency.paths, latency_ms=latency.seats, proposed_host=seat)

    def _show_update(self, update: news.Update) -> None:
        more: dict[str, Any] = {"waiting": list(self._mirror.rules.waiting(self._mirror.view))}
        if update.timed_out is not None:
            more["timed_out"] = plain(update.command)
        _event("update", seq=update.seq, epoch=update.epoch, events=plain(update.events), **more)

    def _show_view(self) -> None:
        mirror = self._mirror
        _event("view", seq=mirror.seq, view=mirror.rules.describe(typed.game_view(mirror)))


def _person(who: Occupant | Knock) -> dict[str, object]:
    described: dict[str, object] = msgspec.to_builtins(who)
    return described | {"key": who.key.hex() if who.key else None}


def _with_packed_key(body: str | bytes | None) -> bytes:
    """Scripts write a key in hexadecimal, as all our JSON does, where msgspec reads base64."""
    fields = decode(body, dict[str, Raw])
    if "key" in fields and (key := decode(bytes(fields["key"]), str | None)) is not None:
        try:
            fields["key"] = bytes.fromhex(key)
        except ValueError:
            raise Rejected("malformed", "A key is written in hexadecimal.") from None
    return msgspec.json.encode(fields)


def _event(event: str, /, **fields: object) -> None:
    console.say_json({"event": event, **fields})
