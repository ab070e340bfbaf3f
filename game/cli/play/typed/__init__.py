"""Typed lines: the table's own commands, and the way to those of its game."""

import difflib
from random import Random
from typing import Any

from msgspec import UNSET

from engine.games import GAMES
from engine.rules import Seat, rule_values
from game.cli import console
from game.cli.content import load_chosen
from game.cli.dialects import DIALECTS
from game.cli.dialects.dialect import Scene, Story, Verb, help_lines, mistake, read_number
from game.cli.lines import Rejected
from game.cli.play import own_deck
from game.cli.play.typed import rating, seats, talk
from game.cli.play.typed.answers import Answer, Verbs, known_lobby
from game.i18n import N_, _
from game.scripting.assignments import AssignmentError, sort_assignments
from game.words.reach import path_words
from game.words.seats import absence
from game.words.table import BOT_LEVELS, kit_words, latency, team_name
from net.table import requests
from net.table.lobby import Knock, Lobby, Occupant
from net.table.mirror import Mirror
from net.table.reasons import REFUSALS


def interpret(line: str, mirror: Mirror, story: Story = ()) -> Answer:
    """What a typed line asks for. Raises `Rejected`."""
    if not line.strip():
        return []
    first, *more = line.split(maxsplit=1)
    word, rest = first.lower().removeprefix("/"), "".join(more).strip()
    word = _ALIASES.get(word, word)
    if word not in _WHILE_OUTSIDE:
        known_lobby(mirror)
    word = _meant(mirror, word)
    if word in VERBS:
        return VERBS[word].read(mirror, rest)
    verbs = DIALECTS[mirror.rules.id].verbs
    if word not in verbs:
        near = difflib.get_close_matches(word, [*verbs, *VERBS], n=1)
        hint = _("Did you mean {near}?", near=near[0]) if near else _("Type help for a list.")
        raise mistake(_("There is no command {word}.", word=repr(first)) + " " + hint)
    answer = verbs[word].read(scene(mirror, story), rest)
    return answer if isinstance(answer, list) else mirror.play(own_seat(mirror), answer)


def _meant(mirror: Mirror, word: str) -> str:
    if mirror.lobby is None or mirror.lobby.stage != "playing" or mirror.view is None:
        return word
    return DIALECTS[mirror.rules.id].meaning(mirror.view, word) if mirror.seats else word


def game_view(mirror: Mirror) -> Any:
    if known_lobby(mirror).stage == "lobby" or mirror.view is None:
        raise Rejected("not_playing", _(REFUSALS["not_playing"]))
    return mirror.view


def scene(mirror: Mirror, story: Story = ()) -> Scene[Any]:
    lobby = known_lobby(mirror)
    names, seat = [who.name if who else "?" for who in lobby.seats], next(iter(mirror.seats), None)
    return Scene(game_view(mirror), names, seat, f"{lobby.id.hex()}-{lobby.match}", story)


def own_seat(mirror: Mirror) -> Seat:
    if not mirror.seats:
        raise Rejected("not_your_seat", _("You are watching, not playing."))
    return mirror.seats[0]


def suggestion(mirror: Mirror, level: str, random: Random) -> object:
    """What a bot would play in this seat, if anything."""
    view, bots = game_view(mirror), mirror.rules.bots
    if level not in bots:
        raise Rejected("no_such_bot", _("The bots are {bots}.", bots=", ".join(bots)))
    return None if mirror.rules.result(view) else bots[level](view, own_seat(mirror), random)


def table_settings(lobby: Lobby) -> dict[str, object]:
    """What the table will play, under the keys that `set` takes."""
    timing, kinds = lobby.timing, GAMES[lobby.game].clocks
    clocks = {"game": timing.game, "bank": timing.bank}
    clocks |= {kind: timing.decisions.get(kind, 0) for kind in kinds}
    return {
        "mods": " ".join(lobby.settings.mods),
        "seats": lobby.settings.seats,
        **{f"{kind}_seconds": seconds for kind, seconds in clocks.items()},
        **rule_values(lobby.rules),
    }


def seat_lines(mirror: Mirror, *, timed: bool = False) -> list[str]:
    """Who is at the table and, if `timed`, their latency."""
    lobby = known_lobby(mirror)
    trips = dict(enumerate(mirror.latency.seats if timed else (), 1))
    rows = []
    for number, who in seats.numbered(lobby).items():
        marks, trip = _marks(lobby, who, number - 1 in mirror.seats), trips.get(number)
        delay = latency(trip) if trip is not None and who.key != lobby.hosted_on else ""
        path = path_words(mirror.latency.path(number - 1)) if timed else ""
        rows.append((f"  {number}", who.name, ", ".join(filter(None, [marks, delay, path]))))
    return console.columns(rows)


def _marks(lobby: Lobby, who: Occupant | Knock, own: bool) -> str:
    if isinstance(who, Knock):
        return _("waiting to come in")
    if who in lobby.gallery:
        return _("watching")
    hosts = who.key == lobby.host
    marks = {
        _("you"): own,
        _("host"): hosts,
        _("{level} bot", level=_level(who.bot or "")): who.bot is not None,
        _("not ready"): lobby.stage == "lobby" and not (who.ready or hosts or who.bot),
        absence(who).lower(): who.away,
    }
    team = [] if who.team is None else [team_name(who.team)]
    kit = [kit_words(who.kit, GAMES[lobby.game].refusals)] if who.kit else []
    return ", ".join([*(mark for mark, applies in marks.items() if applies), *team, *kit])


def _level(bot: str) -> str:
    return _(BOT_LEVELS[bot]).lower() if bot in BOT_LEVELS else bot


def _help(mirror: Mirror, rest: str) -> list[str]:
    dialect, asked = DIALECTS[mirror.rules.id], _meant(mirror, rest.lower())
    verbs: dict[str, Verb[Any]] = {**dialect.verbs, **VERBS}
    if asked in verbs:
        return help_lines({asked: verbs[asked]})
    if not dialect.topics:
        return help_lines(verbs)
    topics = {**dialect.topics, "table": tuple(VERBS), "all": tuple(verbs)}
    if asked not in topics:
        asked = "table" if known_lobby(mirror).stage == "lobby" else next(iter(topics))
    lines = help_lines({word: verbs[word] for word in topics[asked]})
    more = _("For more, type help and a command, or one of: {topics}.", topics=", ".join(topics))
    return [*lines, "", *([] if asked == "table" else [_(dialect.manner)]), more]


def _hint(mirror: Mirror, _rest: str) -> list[str]:
    rules, seen, seat = mirror.rules, scene(mirror), own_seat(mirror)
    if not known_lobby(mirror).is_solo:
        return [_("Hints are for games against bots alone.")]
    command = suggestion(mirror, rules.adviser, Random(rules.decision(seen.view).id))
    if command is None:
        return [_("There is nothing to do just now.")]
    dialect = DIALECTS[rules.id]
    spelt = dialect.spell(seen, command)
    return [_("Try: {command}", command=spelt), dialect.reason(seen, seat, command)]


def _rules(mirror: Mirror, _rest: str) -> list[str]:
    settings = table_settings(known_lobby(mirror))
    return console.columns([(f"  {key}", value) for key, value in settings.items()])


def _set(mirror: Mirror, rest: str) -> requests.Request:
    lobby = known_lobby(mirror)
    # `set go_salary 300` is as good as `set go_salary=300`.
    words = rest.replace("=", " ").split()
    if not words or len(words) % 2:
        raise mistake(_("Write it like this: set seats=3. Type rules for the keys."))
    texts = [f"{key}={value}" for key, value in zip(words[::2], words[1::2], strict=True)]
    try:
        chosen = sort_assignments(mirror.rules, lobby.rules, texts)
    except AssignmentError as error:
        raise Rejected("bad_setting", str(error)) from None
    return requests.Configure(
        seats=chosen.seats or UNSET,
        teams=UNSET if chosen.teams is None else chosen.teams,
        changes=lobby.settings.changes | chosen.rules if chosen.rules else UNSET,
        timing=chosen.timing(mirror.rules, lobby.settings.timing) or UNSET,
    )


def _mods(mirror: Mirror, rest: str) -> requests.Request:
    try:
        return requests.SetMods(*load_chosen(mirror.rules, rest.split()))
    except console.Failure as failure:
        raise Rejected("bad_setting", str(failure)) from None


def _seat(text: str) -> Seat | None:
    return read_number(text) - 1 if text else None


def _ready(mirror: Mirror, _rest: str) -> requests.Request:
    return requests.Rematch() if known_lobby(mirror).stage == "finished" else requests.Ready()


VERBS: Verbs = {
    "hint": Verb("", N_("Ask a bot what it would do"), _hint),
    "say": Verb("TEXT", N_("Chat"), lambda _m, text: requests.Chat(text)),
    **talk.VERBS,
    **seats.VERBS,
    **rating.VERBS,
    "who": Verb("", N_("Show who is here"), lambda mirror, _t: seat_lines(mirror, timed=True)),
    "rules": Verb("", N_("Show the mods, clocks and rules"), _rules),
    "ready": Verb("", N_("Be ready to play"), _ready),
    "unready": Verb("", N_("Ask the host to wait"), lambda _m, _t: requests.Ready(False)),
    "name": Verb("NAME", N_("Change your name"), lambda _m, text: requests.Rename(text)),
    "deck": Verb("[FILE]", N_("Choose your deck, at a Card Table"), own_deck.typed_deck),
    "sit": Verb("[SEAT]", N_("Take a free seat"), lambda _m, text: requests.Sit(_seat(text))),
    "stand": Verb("", N_("Give up your seat and watch"), lambda _m, _t: requests.Stand()),
    "rematch": Verb("", N_("Play again after a game"), lambda _m, _t: requests.Rematch()),
    "start": Verb(
        "[now]",
        N_("Host: start the game, with now even if someone is not ready"),
        lambda _m, text: requests.Start(force=text.lower() == "now"),
    ),
    "bot": Verb(
        "[LEVEL]",
        N_("Host: seat a bot"),
        lambda _m, text: requests.AddBot(text.lower()) if text else requests.AddBot(),
    ),
    "unbot": Verb(
        "[SEAT]", N_("Host: remove a bot"), lambda _m, text: requests.RemoveBot(_seat(text))
    ),
    "set": Verb("KEY=VALUE", N_("Host: change a rule, a clock or the seats"), _set),
    "mods": Verb("[MOD ...]", N_("Host: choose the mods, and drop changes to rules"), _mods),
    "first": Verb(
        "[SEAT]",
        N_("Host: choose who starts, or leave it to chance"),
        lambda _m, text: requests.Configure(first=_seat(text)),
    ),
    "spectators": Verb(
        "on|off",
        N_("Host: let people watch"),
        lambda _m, text: requests.Configure(spectators=seats.read_switch(text)),
    ),
    "title": Verb(
        "TEXT", N_("Host: name the table"), lambda _m, text: requests.Configure(title=text)
    ),
    "password": Verb(
        "[TEXT]", N_("Host: set or remove the password"), lambda _m, t: requests.SetPassword(t)
    ),
    "alone": Verb(
        "", N_("Host: carry on without those who are missing"), lambda _m, _t: requests.GoAlone()
    ),
    "keep": Verb(
        "",
        N_("Leave, and keep the game for another evening; a host stops it for everyone"),
        lambda _m, _t: requests.Leave(keep=True),
    ),
    "keepmod": Verb(
        "", N_("Copy the table’s mods to your own"), lambda _m, _t: requests.KeepMods()
    ),
    "help": Verb("", N_("Show this list"), _help),
    "quit": Verb("", N_("Leave the table"), lambda _m, _t: requests.Leave()),
}
_WHILE_OUTSIDE = ("alone", "keep", "quit")
"""All that makes sense at a table that was resumed and is paused still."""
_ALIASES = {"?": "help", "exit": "quit", "leave": "quit", "chat": "say"}
