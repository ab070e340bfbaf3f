"""The typed commands about people and their places, and the questions that they answer."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from engine.rules import Seat
from game.cli.dialects.dialect import Verb, mistake, read_number
from game.cli.play.typed.answers import Answer, Verbs, known_lobby
from game.i18n import N_, _
from game.words.seats import AVATARS, knock_words, new_knocks, swap_words
from net.link import Key
from net.table import requests
from net.table.lobby import Knock, Lobby, Occupant
from net.table.mirror import Mirror

_Named = TypeVar("_Named", bound=Occupant | Knock)


def questions(mirror: Mirror, lobby: Lobby, before: Lobby | None) -> list[str]:
    """What has just been asked of this device, and how to answer."""
    key = mirror.entered.key if mirror.entered else b""
    lines = [
        f"{knock_words(knock)} {_('Type admit {name} or deny {name}.', name=knock.name)}"
        for knock in new_knocks(lobby, before)
        if mirror.is_host
    ]
    asked = before.swaps_asked_of(key) if before else []
    return lines + [
        f"{swap_words(who)} {_('Type swap yes or swap no.')}"
        for pair in lobby.swaps_asked_of(key)
        if pair not in asked and (who := lobby.seats[pair[0]])
    ]


def read_switch(text: str) -> bool:
    if text.lower() not in ("on", "off"):
        raise mistake(_("Add on or off."))
    return text.lower() == "on"


def _called(people: Sequence[_Named], text: str) -> _Named:
    found = [who for who in people if who.name.casefold() == text.casefold()]
    if len(found) > 1:
        raise mistake(_("Several people are called {name}. Give a number from who.", name=text))
    if not found:
        raise mistake(_("Nobody here is called {name}. Type who for a list.", name=repr(text)))
    return found[0]


def numbered(lobby: Lobby) -> dict[int, Occupant | Knock]:
    """Everyone, by the number that `who` shows: the seats, the gallery, then those who wait."""
    everyone = (*lobby.seats, *lobby.gallery, *lobby.knocks)
    return {number: who for number, who in enumerate(everyone, 1) if who}


def _person(lobby: Lobby, text: str) -> Occupant | Knock:
    """By number first, so that nobody can stand in for another by taking a number as a name."""
    if not text:
        raise mistake(_("Add a name, or a number from who."))
    people = {str(number): who for number, who in numbered(lobby).items()}
    return people.get(text) or _called(list(people.values()), text)


def _seat(lobby: Lobby, text: str) -> Seat:
    who = _person(lobby, text)
    if who not in lobby.seats:
        raise mistake(_("{name} has no seat.", name=who.name))
    return lobby.seats.index(who)


def _key(lobby: Lobby, text: str) -> Key:
    who = _person(lobby, text)
    if who.key is None:
        raise mistake(_("{name} is a bot. Type unbot to remove one.", name=who.name))
    return who.key


def _swap(mirror: Mirror, rest: str) -> Answer:
    if rest.lower() in ("yes", "no"):
        return requests.AnswerSwap(rest.lower() == "yes")
    return requests.Swap(None if rest.lower() == "off" else _seat(known_lobby(mirror), rest))


def _place(mirror: Mirror, rest: str) -> Answer:
    lobby, (name, _space, where) = known_lobby(mirror), rest.rpartition(" ")
    if not name:
        raise mistake(_("Write it like this: place Ada 3, or place Ada gallery."))
    who = _person(lobby, name.strip())
    to = None if where.lower() == "gallery" else read_number(where) - 1
    return requests.MovePlayer(to, lobby.seats.index(who) if who in lobby.seats else None, who.key)


def _answer_knock(accept: bool) -> Callable[[Mirror, str], Answer]:
    def read(mirror: Mirror, rest: str) -> Answer:
        lobby = known_lobby(mirror)
        if not lobby.knocks:
            raise mistake(_("Nobody is waiting to come in."))
        if rest.isdecimal():
            return requests.Admit(_key(lobby, rest), accept)
        return requests.Admit(
            (_called(lobby.knocks, rest) if rest else lobby.knocks[0]).key, accept
        )

    return read


def _stand_in(mirror: Mirror, rest: str) -> Answer:
    lobby, (name, _space, last) = known_lobby(mirror), rest.rpartition(" ")
    if name and (level := last.lower()) in ("off", *mirror.rules.bots):
        return requests.StandIn(_seat(lobby, name.strip()), None if level == "off" else level)
    return requests.StandIn(_seat(lobby, rest))


def _avatar(_mirror: Mirror, rest: str) -> Answer:
    if rest.lower() not in AVATARS:
        raise mistake(_("The avatars are {avatars}.", avatars=", ".join(AVATARS)))
    return requests.SetAvatar(rest.lower())


VERBS: Verbs = {
    "avatar": Verb("ICON", N_("Change the icon beside your name"), _avatar),
    "swap": Verb("WHO|yes|no|off", N_("Ask to swap seats, answer, or stop asking"), _swap),
    "place": Verb("WHO SEAT|gallery", N_("Host: move someone"), _place),
    "expel": Verb(
        "WHO",
        N_("Host: put someone out for good"),
        lambda mirror, text: requests.Expel(_key(known_lobby(mirror), text)),
    ),
    "handover": Verb(
        "[WHO]",
        N_("Host: let another player host, by default the one proposed"),
        lambda mirror, text: requests.PassHost(_seat(known_lobby(mirror), text) if text else None),
    ),
    "approval": Verb(
        "on|off",
        N_("Host: be asked about each newcomer"),
        lambda _m, text: requests.Configure(approval=read_switch(text)),
    ),
    "admit": Verb("[WHO]", N_("Host: let a newcomer in"), _answer_knock(True)),
    "deny": Verb("[WHO]", N_("Host: turn a newcomer away"), _answer_knock(False)),
    "standin": Verb("WHO [LEVEL|off]", N_("Host: a bot plays for someone who is away"), _stand_in),
}
