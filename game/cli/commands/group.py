"""`parlour group`: playgroups on a community server."""

import argparse
from collections.abc import Callable

from game.cli import arguments, console, online
from game.cli.online import find_group, pick
from game.i18n import _
from game.online.connection import Connection
from game.store.friends import Person
from game.words.friends import invitation_words, members_words, role_words
from net.friendship import in_halves
from net.link import Key
from net.server.groups import messages
from net.server.groups.messages import Group, Invitation

Action = Callable[[Connection, argparse.Namespace], object]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = arguments.Actions(parser)

    def add(name: str, action: Action, summary: str, *words: str) -> argparse.ArgumentParser:
        command = actions.add(name, action, summary)
        for word in words:
            kind = arguments.name if word in ("name", "code") else str
            command.add_argument(word, type=kind, metavar=word.upper())
        online.add_server_flag(command, required=True)
        return command

    add("list", _list, "list your playgroups")
    add("show", _show, "list a playgroup's members and invitations", "group")
    add("create", _create, "start a playgroup, as its owner", "name")
    add("join", _join, "join by an invitation", "code")
    add("invite", _invite, "make an invitation, which lasts 7 days", "group").add_argument(
        "--uses",
        type=arguments.whole(1, messages.MAX_MEMBERS),
        default=messages.USUAL_USES,
        metavar="N",
        help=f"how many it lets in (default: {messages.USUAL_USES})",
    )
    add("withdraw", _withdraw, "end an invitation", "group", "code")
    add("rename", _rename, "give a playgroup another name", "group", "name")
    role = add("role", _set_role, "make someone an admin, or a plain member", "group", "member")
    role.add_argument("role", choices=("admin", "member"))
    owner = add("hand-over", _set_role, "make another member the owner", "group", "member")
    owner.set_defaults(role="owner")
    add("kick", _kick, "put a member out", "group", "member")
    add("leave", _leave, "leave a playgroup", "group")
    add("disband", _disband, "end a playgroup, and close its tables", "group")


def run(options: argparse.Namespace) -> int:
    with online.connected(options) as connection:
        options.action(connection, options)
    return 0


def _list(connection: Connection, options: argparse.Namespace) -> None:
    groups = connection.call(messages.ListGroups())
    if options.json:
        console.say_json([*map(_as_json, groups)])
    else:
        rows = [(g.name, role_words(g.role), members_words(len(g.members)), g.id) for g in groups]
        console.say(*console.columns(rows) or [_("You are in no playgroup")])


def _show(connection: Connection, options: argparse.Namespace) -> None:
    _print(find_group(connection, options.group), options)


def _create(connection: Connection, options: argparse.Namespace) -> None:
    _print(connection.call(messages.CreateGroup(options.name)), options)


def _join(connection: Connection, options: argparse.Namespace) -> None:
    _print(connection.call(messages.JoinGroup(options.code)), options)


def _invite(connection: Connection, options: argparse.Namespace) -> None:
    group = find_group(connection, options.group)
    invitation = connection.call(messages.MakeInvitation(group.id, options.uses))
    console.report(options.json, _invitation_json(invitation), _invitation_line(invitation))


def _withdraw(connection: Connection, options: argparse.Namespace) -> None:
    group = find_group(connection, options.group)
    connection.call(messages.WithdrawInvitation(group.id, options.code))
    _print(find_group(connection, group.id), options)


def _rename(connection: Connection, options: argparse.Namespace) -> None:
    group = find_group(connection, options.group)
    connection.call(messages.RenameGroup(group.id, options.name))
    _print(find_group(connection, group.id), options)


def _set_role(connection: Connection, options: argparse.Namespace) -> None:
    group = find_group(connection, options.group)
    connection.call(messages.SetRole(group.id, _member(group, options.member), options.role))
    _print(find_group(connection, group.id), options)


def _kick(connection: Connection, options: argparse.Namespace) -> None:
    group = find_group(connection, options.group)
    connection.call(messages.Kick(group.id, _member(group, options.member)))
    _print(find_group(connection, group.id), options)


def _leave(connection: Connection, options: argparse.Namespace) -> None:
    connection.call(messages.LeaveGroup(find_group(connection, options.group).id))
    _list(connection, options)


def _disband(connection: Connection, options: argparse.Namespace) -> None:
    connection.call(messages.DisbandGroup(find_group(connection, options.group).id))
    _list(connection, options)


def _member(group: Group, text: str) -> Key:
    return pick(group.members, text, lambda who: [who.name], lambda who: Person(who.key).code).key


def _print(group: Group, options: argparse.Namespace) -> None:
    if options.json:
        console.say_json(_as_json(group))
        return
    rows = [("", who.name, Person(who.key).code, role_words(who.role)) for who in group.members]
    console.say(group.name, *console.columns(rows), *map(_invitation_line, group.invitations))


def _invitation_line(invitation: Invitation) -> str:
    return f"{in_halves(invitation.code)}  {invitation_words(invitation)}"


def _invitation_json(invitation: Invitation) -> dict[str, object]:
    return {"code": invitation.code, "uses": invitation.uses, "seconds": invitation.seconds}


def _as_json(group: Group) -> dict[str, object]:
    return {
        "id": group.id,
        "name": group.name,
        "role": group.role,
        "members": [{"name": m.name, "key": m.key.hex(), "role": m.role} for m in group.members],
        "invitations": [*map(_invitation_json, group.invitations)],
    }
