"""`parlour friends`: keep the list, and with `--server` see who is there and invite them."""

import argparse
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from game.cli import arguments, console, online, profiles
from game.cli.console import Failure
from game.cli.online import pick
from game.i18n import _
from game.online.connection import Connection
from game.online.friends import identify, invite_in, is_answer, learn_names, shared
from game.store.friends import FriendError, Person
from game.store.profile import Profile
from game.words.friends import person_name, presence_words
from game.words.manners import word_filter
from game.words.online import refusal_words
from net.invite import Invite, TargetError, parse_target
from net.manners import WordFilter
from net.server.friends import messages

MAX_WAIT_SECONDS = 24 * 60 * 60.0

Action = Callable[[Profile, argparse.Namespace], None]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = arguments.Actions(parser)

    def add(name: str, action: Action, summary: str, *words: str) -> argparse.ArgumentParser:
        command = actions.add(name, action, summary)
        for word in words:
            command.add_argument(word, metavar=word.upper())
        online.add_server_flag(command)
        return command

    add("list", _list, "list your friends, and those who ask to be")
    add("recent", _recent, "list the other players of your last tables")
    add("code", _code, "print your friend code and your public key")
    add("add", _add, "add someone by friend code, by key, or by a recent player's name", "who")
    add("name", _name, "give a friend a name that only you see", "who", "name")
    add("remove", _remove, "remove a friend", "who")
    add("invite", _invite, "send a table's invite to a friend who is online", "who", "invite")
    wait = add("wait", _wait, "stay online until a friend invites you, and print the invite")
    seconds = arguments.seconds(MAX_WAIT_SECONDS)
    wait.add_argument("--timeout", type=seconds, default=MAX_WAIT_SECONDS, metavar="SECONDS")


def run(options: argparse.Namespace) -> int:
    profile = profiles.open_profile(with_key=True)
    try:
        options.action(profile, options)
    except FriendError as error:
        raise Failure(str(error)) from None
    finally:
        console.warn(*profile.take_notices())
    return 0


def _list(profile: Profile, options: argparse.Namespace) -> None:
    roll, words = _share(profile, options), _words(profile)
    seen = {presence.key: presence for presence in roll.friends}
    friends, asking = profile.friends.pages.friends, [Person(w.key, w.name) for w in roll.asking]
    if options.json:
        listed = [_as_json(friend) | _whereabouts(seen.get(friend.key)) for friend in friends]
        console.say_json({"friends": listed, "asking": [*map(_as_json, asking)]})
        return
    rows = [(person_name(who, words), who.code, _("Wants to be your friend")) for who in asking]
    for friend in friends:
        where = presence_words(it, it.game, words) if (it := seen.get(friend.key)) else ""
        code = f" ({it.table.advert.code})" if it and it.table else ""
        rows.append((person_name(friend, words), friend.code, where + code))
    console.say(*console.columns(rows) or [_("No friends yet")])


def _recent(profile: Profile, options: argparse.Namespace) -> None:
    people = profile.friends.strangers
    if options.json:
        console.say_json([*map(_as_json, people)])
    else:
        rows = [(person_name(person, _words(profile)), person.code) for person in people]
        console.say(*console.columns(rows) or [_("Nobody new")])


def _code(profile: Profile, options: argparse.Namespace) -> None:
    _share(profile, options)
    me = Person(profile.identity.key, profile.name)
    if options.json:
        console.say_json(_as_json(me))
    else:
        rows = [(_("Your friend code"), me.code), (_("Your public key"), me.key.hex())]
        console.say(*console.columns(rows))


def _add(profile: Profile, options: argparse.Namespace) -> None:
    recent = profile.friends.strangers
    if any(person.name.casefold() == options.who.casefold() for person in recent):
        found: Person | str = _pick(recent, options.who)
    else:
        found = identify(profile, options.who)
    if isinstance(found, str):
        with _server(profile, options) as connection:
            who = connection.call(messages.FindFriend(found))
        if not is_answer(who, found):
            raise Failure(refusal_words("unreadable"))
        found = Person(who.key, who.name)
    friend = profile.friends.add(found.key, found.name)
    name = person_name(friend, _words(profile))
    _report(options, friend, _("{name} is among your friends.", name=name))
    _share(profile, options)


def _name(profile: Profile, options: argparse.Namespace) -> None:
    friend = _friend(profile, options)
    profile.friends.nickname(friend.key, options.name)
    friend = profile.friends.find(friend.key) or friend
    _report(options, friend, f"{person_name(friend, _words(profile))}  {friend.code}")


def _remove(profile: Profile, options: argparse.Namespace) -> None:
    friend = _friend(profile, options)
    profile.friends.remove(friend.key)
    name = person_name(friend, _words(profile))
    _report(options, friend, _("{name} is no longer among your friends.", name=name))
    _share(profile, options)


def _invite(profile: Profile, options: argparse.Namespace) -> None:
    friend = _friend(profile, options)
    try:
        invite = parse_target(options.invite)
    except TargetError as error:
        raise Failure(_(error.message, **error.fields)) from None
    if not isinstance(invite, Invite):
        raise Failure(_("Give the table’s whole invite, which begins with parlour://."))
    with _server(profile, options) as connection:
        connection.call(shared(profile.friends))
        connection.call(messages.InviteFriend(friend.key, str(invite)))
    _report(options, friend, _("Invited"))


def _wait(profile: Profile, options: argparse.Namespace) -> None:
    with _server(profile, options) as connection:
        connection.call(shared(profile.friends))
        console.warn(_("Waiting for a friend’s invitation…"))
        give_up = time.monotonic() + options.timeout
        while time.monotonic() < give_up:
            for push in connection.wait():
                if not isinstance(push, messages.Invited):
                    continue
                friend, invite = profile.friends.find(push.by), invite_in(push, connection)
                if friend and invite:
                    words = f"{person_name(friend, _words(profile))}: parlour join {invite}"
                    return _report(options, friend, words, invite=str(invite), game=push.game)
    raise Failure(_("No invitation came."))


@contextmanager
def _server(profile: Profile, options: argparse.Namespace) -> Iterator[Connection]:
    if options.server is None:
        raise Failure(_("That needs a server. Name one with --server."))
    with online.connected(options, profile) as connection:
        yield connection


def _share(profile: Profile, options: argparse.Namespace) -> messages.Roll:
    if options.server is None:
        return messages.Roll()
    with _server(profile, options) as connection:
        roll = connection.call(shared(profile.friends))
    learn_names(profile.friends, roll)
    return roll


def _friend(profile: Profile, options: argparse.Namespace) -> Person:
    return _pick(profile.friends.pages.friends, options.who)


def _pick(people: Sequence[Person], text: str) -> Person:
    return pick(people, text, lambda who: (who.nickname, who.name), lambda who: who.code)


def _words(profile: Profile) -> WordFilter:
    return word_filter(profile.settings.word_filter)


def _report(options: argparse.Namespace, person: Person, words: str, **more: object) -> None:
    console.report(options.json, _as_json(person) | more, words)


def _as_json(person: Person) -> dict[str, object]:
    key, code = person.key.hex(), person.code
    return {"name": person.name, "nickname": person.nickname, "code": code, "key": key}


def _whereabouts(presence: messages.Presence | None) -> dict[str, object]:
    if presence is None:
        return {"standing": None, "game": None, "table": None}
    table = presence.table.advert.code if presence.table else None
    return {"standing": presence.standing, "game": presence.game or None, "table": table}
