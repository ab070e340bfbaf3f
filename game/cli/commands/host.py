"""`parlour host`: open a table and play at it from a terminal."""

import argparse
from collections.abc import Sequence
from dataclasses import replace

from msgspec import structs

from engine.games import GAMES
from engine.rules import AnyRules, ContentError
from game.cli import arguments, console, online, profiles
from game.cli.console import Failure
from game.cli.content import add_game, load_chosen
from game.cli.play import terminal
from game.cli.play.own_deck import OwnDeck
from game.i18n import _
from game.online.connection import Refusal
from game.scripting.assignments import AssignmentError, sort_assignments
from game.store.games.journals import Journals
from game.store.mods.library import load_content
from game.store.profile import Profile
from game.store.servers import ServerList
from game.table.keeper import Keeper
from game.table.session import Session
from game.words.manners import word_filter
from game.words.online import refusal_words
from net.invite import Via
from net.limits import DEFAULT_PORT, MAX_PLAYERS
from net.server.rendezvous.messages import SERVICE
from net.server.tables.messages import GameRow, ListGames, OpenTable
from net.table.lobby import Settings
from net.table.plans import Plan
from net.table.reasons import REFUSALS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_game(parser)
    add = parser.add_argument
    seats = arguments.whole(0, MAX_PLAYERS)
    add("--name", type=arguments.name, metavar="TEXT", help="the table's title")
    add("--approval", action="store_true", help="be asked about each newcomer who has no invite")
    add("--bots", type=seats, default=0, metavar="N", help="seat N bots")
    add("--start-at", type=seats, default=0, metavar="N", help="start when N seats are taken")
    add(
        "--port",
        type=arguments.whole(0, 65535),
        default=DEFAULT_PORT,
        metavar="N",
        help=f"the UDP port; 0 is any (default: {DEFAULT_PORT}, or the next that is free)",
    )
    online.add_server_flag(parser, "open the table on")
    add(
        "--private",
        action="store_true",
        help="with --server or --via: unlisted there, and by invite only",
    )
    add("--group", metavar="GROUP", help="with --server: only for the members of this playgroup")
    add(
        "--via",
        type=online.server_address,
        metavar="SERVER",
        help="host here, and let the internet in through this community server",
    )
    terminal.add_port_flag(parser)
    terminal.add_arguments(parser)


def run(options: argparse.Namespace) -> int:
    rules = GAMES[options.game]
    if options.approval and (options.bot or options.watch):
        raise Failure("--approval: with --bot or --watch, nobody is there to answer")
    if options.server:
        return _open_on_server(rules, options)
    if options.group:
        raise Failure("--group: a playgroup is on a server; name it with --server")
    if options.private and not options.via:
        raise Failure("--private: it is for --server or --via; on this network, use --password")
    plan = _plan(rules, options, *load_chosen(rules, options.mod))
    profile = profiles.open_profile(with_key=True)
    if word_filter(profile.settings.word_filter).objects_to(options.name or ""):
        raise Failure("--name: " + _(REFUSALS["rude_title"]))
    lan = profile.settings.networking
    if not lan:
        console.warn(_("Networking is off in your settings, so only bots can play here."))
    if (options.bot or options.watch) and not options.start_at:
        console.warn(_("With --bot or --watch, a game starts only by --start-at."))
    deck = OwnDeck(options, profile)
    changes = deck.host(plan.content, plan.settings.changes, may_infer=not options.mod)
    plan = replace(plan, settings=structs.replace(plan.settings, changes=changes))
    plan, servers = _routed(plan, options, profile), ServerList(profile.folder).servers
    visitor = terminal.visitor(options, profile, deck.kit)
    try:
        with Keeper(Journals(profile.folder)) as keeper:
            session = Session.host(
                profile.identity,
                visitor,
                plan,
                keeper.shelf,
                lan=lan,
                port=options.port,
                servers=servers,
            )
    except ContentError as error:
        raise Failure(str(error)) from None
    return terminal.play(session, keeper, profile, options, deck)


def _routed(plan: Plan, options: argparse.Namespace, profile: Profile) -> Plan:
    """The plan with the server of `--via`, which has answered and been added. Raises `Failure`."""
    if options.via is None:
        return plan
    asked = argparse.Namespace(server=options.via, player=options.player)
    with online.connected(asked, profile) as connection:
        if not connection.offers(SERVICE):
            raise Failure(f"--via: {refusal_words('not_offered')}")
        via = Via(connection.key, str(connection.server.address))
    return replace(plan, settings=structs.replace(plan.settings, via=via, unlisted=options.private))


def _open_on_server(rules: AnyRules, options: argparse.Namespace) -> int:
    """What the flags leave unsaid is as the server's operator set it."""
    if options.via:
        raise Failure("--via: it is for a table on this computer, and --server for one on a server")
    if options.open_port:
        raise Failure("--open-port: a table on a server needs no port here")
    if options.port != DEFAULT_PORT:
        raise Failure("--port: a server's port goes after its name, as in --server HOST:PORT")
    profile = profiles.open_profile(with_key=True)
    deck = OwnDeck(options, profile)
    with online.connected(options, profile) as connection:
        row = next((row for row in connection.call(ListGames()) if row.game == rules.id), None)
        if row is None:
            raise Refusal("no_such_game")
        usual, mods = row.defaults, _servers_mods(row, options.mod)
        plan = _plan(rules, options, mods, _content_like(rules, mods), usual.seats)
        changes = usual.changes | plan.settings.changes
        settings = structs.replace(
            plan.settings,
            changes=deck.host(plan.content, changes, may_infer=not options.mod),
            timing=plan.settings.timing or usual.timing,
            spectators=usual.spectators or options.watch,
        )
        group = online.find_group(connection, options.group).id if options.group else ""
        call = OpenTable(rules.id, settings, plan.bots, options.password, options.private, group)
        ticket = connection.call(call)
        return terminal.sit(
            ticket.invite(connection.address, connection.key), options, profile, deck
        )


def _servers_mods(row: GameRow, wanted: Sequence[str]) -> tuple[str, ...]:
    offered = [mod.id for mod in row.mods]
    for mod in wanted:
        if mod not in offered:
            raise Failure(f"--mod: this server has no {mod}. It has {', '.join(offered) or 'none'}")
    return tuple(wanted) or row.defaults.mods


def _content_like(rules: AnyRules, mods: tuple[str, ...]) -> object:
    """To read `--set` by: this device's mods of the same names, or else none."""
    try:
        return load_content(rules.id, mods)
    except ContentError:
        return load_content(rules.id, ())


def _plan(
    rules: AnyRules,
    options: argparse.Namespace,
    mods: tuple[str, ...],
    content: object,
    usual_seats: int = 0,
) -> Plan:
    try:
        chosen = sort_assignments(rules, rules.settings(content), options.set)
        timing = chosen.timing(rules)
    except AssignmentError as error:
        raise Failure(f"--set: {error}") from None
    settings = Settings(
        title=options.name or "",
        seats=_seats(rules, chosen.seats or usual_seats, options),
        mods=mods,
        changes=chosen.rules,
        timing=timing,
        start_at=options.start_at,
        pace=options.pace,
        approval=options.approval,
        teams=chosen.teams or 0,
    )
    return Plan(
        game=rules.id,
        content=content,
        settings=settings,
        bots=(options.level,) * options.bots,
        password=options.password,
    )


def _seats(rules: AnyRules, wanted: int, options: argparse.Namespace) -> int:
    """Every seat that the game has, unless told otherwise: free ones close up at the start."""
    seats = wanted or rules.players[-1]
    room = seats if options.watch else seats - 1
    if options.bots > room:
        raise Failure(f"--bots: a table of {seats} seats has room for {room}, not {options.bots}")
    if options.start_at and not rules.players[0] <= options.start_at <= seats:
        raise Failure(
            f"--start-at is from {rules.players[0]} to the table's {seats} seats, "
            f"not {options.start_at}"
        )
    return seats
