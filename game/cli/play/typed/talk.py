"""The typed commands of table talk: quick phrases, emoji, muting and the invite."""

import sys

from game.cli import console
from game.cli.dialects.dialect import Verb, mistake, read_number
from game.cli.play.typed.answers import Answer, Verbs
from game.i18n import N_, _
from game.render.qr import half_blocks
from game.words.talk import EMOJI, PHRASES, quick_phrase
from net.table import requests
from net.table.lobby import Occupant
from net.table.mirror import Mirror


def _phrase(_mirror: Mirror, rest: str) -> Answer:
    if not rest:
        return console.columns([(f"  {key}", _(words)) for key, words in PHRASES.items()])
    if rest.lower() not in PHRASES:
        raise mistake(_("The phrases are {phrases}.", phrases=", ".join(PHRASES)))
    return quick_phrase(rest.lower())


def _emoji(_mirror: Mirror, rest: str) -> Answer:
    if not rest:
        return ["  ".join(f"{number} {face}" for number, face in enumerate(EMOJI, 1))]
    if not 1 <= (number := read_number(rest)) <= len(EMOJI):
        raise mistake(_("Give a number from 1 to {n}.", n=len(EMOJI)))
    return requests.Chat(EMOJI[number - 1])


def _named(mirror: Mirror, text: str) -> Occupant:
    """By name, or by seat where two have the same name."""
    seats = mirror.lobby.seats if mirror.lobby else ()
    found = [who for who in mirror.others if who.name.casefold() == text.casefold()]
    found = found or [
        who
        for seat, who in enumerate(seats, 1)
        if who and who in mirror.others and text == str(seat)
    ]
    if len(found) > 1:
        raise mistake(_("Several people are called {name}. Give a seat number.", name=text))
    if not found:
        raise mistake(_("Nobody else here is called {name}. Type who for a list.", name=repr(text)))
    return found[0]


def _mute(mirror: Mirror, rest: str) -> list[str]:
    if rest:
        mirror.mute(_named(mirror, rest), True)
    return _muted(mirror)


def _unmute(mirror: Mirror, rest: str) -> list[str]:
    for who in [_named(mirror, rest)] if rest else mirror.others:
        mirror.mute(who, False)
    return _muted(mirror)


def _muted(mirror: Mirror) -> list[str]:
    names = ", ".join(who.name for who in mirror.others if who.key in mirror.muted)
    return [_("Muted: {names}", names=names) if names else _("Nobody is muted.")]


def _invite(mirror: Mirror, _rest: str) -> list[str]:
    if not (mirror.lobby and mirror.entered and (invite := mirror.entered.invite)):
        return [_("This table is not on the network, so it has no invite.")]
    rows = console.columns([(_("Code"), mirror.lobby.code), (_("Invite"), invite)])
    picture = half_blocks(str(invite))
    try:
        "".join(picture).encode(sys.stdout.encoding or "utf-8")
    except UnicodeEncodeError:
        return [*rows, _("This terminal cannot draw the QR code.")]
    return [*picture, *rows]


VERBS: Verbs = {
    "phrase": Verb("[ID]", N_("Say a quick phrase, or list them"), _phrase),
    "emoji": Verb("[NUMBER]", N_("Send an emoji, or list them"), _emoji),
    "mute": Verb("[NAME]", N_("Hide someone’s chat from you"), _mute),
    "unmute": Verb("[NAME]", N_("Hear someone again, or everyone"), _unmute),
    "invite": Verb("", N_("Show the code, the invite and its QR code"), _invite),
}
