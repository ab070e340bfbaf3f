"""`parlour admin`: back up, restore and ban, in a server's folder; and get its feedback page."""

import argparse
import re
import time
from collections.abc import Callable
from pathlib import Path

from game.cli import arguments, console, online
from game.cli.console import Failure
from game.online.feedback import page_address
from game.server import backup, banning, settings
from game.server.folder import DATABASE_FILE, folder_of
from net.server.config import ConfigError
from net.server.feedback.messages import GetAdminLink
from net.server.operating.bans import Ban, BanError, spell_target
from net.table.lobby import tidy

UNITS = {"m": 60, "h": 60 * 60, "d": 24 * 60 * 60, "w": 7 * 24 * 60 * 60}
TARGET_HELP = "a key in hex, account:ID, an address, or a network such as 203.0.113.0/24"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = arguments.Actions(parser)

    def add(
        name: str, action: Callable[[argparse.Namespace], None], summary: str
    ) -> argparse.ArgumentParser:
        made = actions.add(name, action, summary)
        made.add_argument("--data", dest="server.data", metavar="DATA", help="the server's folder")
        made.add_argument("--config", type=Path, metavar="FILE", help="or its settings file")
        return made

    made = add("backup", _back_up, "copy a server into one file, even as it runs")
    made.add_argument("target", type=Path, metavar="FILE", help="a new file, or a folder")
    made = add("restore", _restore, "put a stopped server back as it is in a backup")
    made.add_argument("source", type=Path, metavar="FILE")
    made = add("ban", _ban, "drop someone, and keep them out")
    made.add_argument("target", metavar="WHO", help=TARGET_HELP)
    made.add_argument("--for", dest="seconds", type=_length, metavar="TIME", help="like 12h or 7d")
    made.add_argument("--reason", default="", metavar="TEXT", help="a note to yourself")
    made = add("unban", _unban, "lift a ban")
    made.add_argument("target", metavar="WHO", help=TARGET_HELP)
    add("bans", _list_bans, "list the bans")
    made = actions.add("page", _page, "print a link to a server's feedback page")
    online.add_server_flag(made, "the page of", required=True)


def run(options: argparse.Namespace) -> int:
    try:
        options.action(options)
    except (ConfigError, BanError) as error:
        raise Failure(str(error)) from None
    return 0


def _back_up(options: argparse.Namespace) -> None:
    path = backup.back_up(_served_folder(options), options.target)
    console.report(options.json, {"path": str(path)}, f"Backed up to {path}")


def _restore(options: argparse.Namespace) -> None:
    folder = folder_of(settings.read_config(options))
    aside = backup.restore(folder, options.source)
    facts = {"path": str(folder), "replaced": str(aside) if aside else None}
    more = [f"What was there is in {aside}"] if aside else []
    console.report(options.json, facts, f"Restored to {folder}", *more)


def _ban(options: argparse.Namespace) -> None:
    date = int(time.time())
    until = date + options.seconds if options.seconds else None
    ban = Ban(spell_target(options.target), date, until, tidy(options.reason))
    with banning.changing(_served_folder(options), date) as listed:
        listed[ban.target] = ban
    console.report(options.json, _as_json(ban), f"Banned {ban.target} {_term(ban)}.")


def _unban(options: argparse.Namespace) -> None:
    target = spell_target(options.target)
    with banning.changing(_served_folder(options), time.time()) as listed:
        if (ban := listed.pop(target, None)) is None:
            raise Failure(f"{target} is not on the list. See `parlour admin bans`.")
    console.report(options.json, _as_json(ban), f"Lifted the ban on {target}.")


def _list_bans(options: argparse.Namespace) -> None:
    listed = banning.in_force(_served_folder(options), time.time()).values()
    rows = [(ban.target, _term(ban), ban.reason) for ban in listed]
    lines = console.columns(rows) or ["Nobody is banned."]
    console.report(options.json, [*map(_as_json, listed)], *lines)


def _page(options: argparse.Namespace) -> None:
    with online.connected(options) as connection:
        if not connection.offers("admin"):
            raise Failure("That server has no feedback page. It was started without --admin.")
        link = connection.call(GetAdminLink())
        address = page_address(connection, link)
    console.report(options.json, {"link": address, "seconds": link.seconds}, address)
    console.warn(f"It works once, within {link.seconds // 60} minutes.")


def _served_folder(options: argparse.Namespace) -> Path:
    """So that a forgotten flag cannot ban someone from a server that does not exist."""
    folder = folder_of(settings.read_config(options))
    try:
        (folder / DATABASE_FILE).stat()
    except PermissionError:
        raise Failure(f"{folder} is closed to you. Run this as the server’s user.") from None
    except OSError:
        raise Failure(f"No server has run in {folder}. Give its --data or --config.") from None
    return folder


def _length(text: str) -> int:
    if found := re.fullmatch(r"([1-9][0-9]{0,4}) ?([mhdw])", text.strip().lower()):
        return int(found[1]) * UNITS[found[2]]
    raise argparse.ArgumentTypeError(f"{text!r} is not a time like 30m, 12h, 7d or 2w")


def _as_json(ban: Ban) -> dict[str, object]:
    date, until = console.moment(ban.since), ban.until and console.moment(ban.until)
    return {"target": ban.target, "date": date, "until": until, "reason": ban.reason}


def _term(ban: Ban) -> str:
    if ban.until is None:
        return "for good"
    return time.strftime("until %Y-%m-%d %H:%M UTC", time.gmtime(ban.until))
