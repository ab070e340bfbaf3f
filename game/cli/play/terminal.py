"""One visit to a table, from its flags to the goodbye."""

import argparse
import os
import queue
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import Enum, auto
from typing import NamedTuple, Protocol, TypeAlias

from engine.games import GAMES
from game.cli import arguments, console
from game.cli.console import Failure
from game.cli.play import own_deck
from game.cli.play.json_front import JsonFront
from game.cli.play.own_deck import OwnDeck
from game.cli.play.text_front import TextFront
from game.i18n import N_, _
from game.store.games.journals import Journals
from game.store.profile import Profile
from game.store.servers import ServerList
from game.table.keeper import Keeper
from game.table.session import Session
from game.words.keeping import ON_PURPOSE
from game.words.manners import word_filter
from game.words.table import closing_words
from game.words.talk import as_read, name_problem
from net.discovery.advert import Listing
from net.invite import Target
from net.limits import MAX_PASSWORD_BYTES
from net.table import news, requests
from net.table.lobby import DEFAULT_PACE, MAX_PACE
from net.table.mirror import Mirror
from net.table.plans import Visitor
from net.table.reasons import CLOSINGS

DEFAULT_BOT = "normal"
LEAVING_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
WAKE_SECONDS = 0.25
"""Windows delivers no signal to a thread that is waiting, so no wait lasts longer than this."""
MAX_LINES_AHEAD = 64
HINTS = {
    "needs_server": N_("Give it with --server."),
    "password_needed": N_("Give it with --password."),
    "started": N_("Add --watch to watch it."),
}
"""What to try next, by the reason for which a table closed its door."""


class Front(Protocol):
    """One way to speak with whoever is at the terminal: in sentences, or in JSON."""

    def show(self, item: news.News) -> None:
        """Fold the news into the mirror, and print it."""

    def read(self, line: str | None) -> requests.Request | None:
        """What a line asks of the table. A question or a mistake is answered on the spot."""


class _Line(NamedTuple):
    text: str | None


class _Sign(Enum):
    LEAVE = auto()
    NO_MORE_INPUT = auto()


_Arrival: TypeAlias = news.News | _Line | _Sign


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--player", type=arguments.name, metavar="NAME", help="your name (default: your profile's)")
    add("--password", type=_password, default="", metavar="TEXT", help="the table's password")
    role = parser.add_mutually_exclusive_group()
    role.add_argument("--watch", action="store_true", help="take no seat")
    role.add_argument("--bot", action="store_true", help="a bot plays your seat")
    add(
        "--level",
        type=str.lower,
        choices=list(dict.fromkeys(level for rules in GAMES.values() for level in rules.bots)),
        default=DEFAULT_BOT,
        help=f"how well the bots that you bring play (default: {DEFAULT_BOT})",
    )
    add(
        "--pace",
        type=arguments.seconds(MAX_PACE),
        default=DEFAULT_PACE,
        metavar="SECONDS",
        help=f"a bot's pause before each command (default: {DEFAULT_PACE})",
    )
    own_deck.add_arguments(parser)
    add("--json", action="store_true", help="read and print JSON, one object a line")


def add_port_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--open-port",
        action="store_true",
        help="ask the router, by UPnP or NAT-PMP, to let the internet reach this table",
    )


def _password(text: str) -> str:
    try:
        size = len(text.encode())
    except UnicodeEncodeError:
        raise argparse.ArgumentTypeError("it is not valid text in this terminal") from None
    if size > MAX_PASSWORD_BYTES:
        raise argparse.ArgumentTypeError(f"a password has at most {MAX_PASSWORD_BYTES} bytes")
    return text


def visitor(options: argparse.Namespace, profile: Profile, kit: object = None) -> Visitor:
    words = word_filter(profile.settings.word_filter)
    if options.player and (problem := name_problem(options.player, words)):
        raise Failure(f"--player: {problem}")
    return Visitor(
        name=options.player or profile.name,
        words=words,
        avatar=profile.settings.avatar,
        watch=options.watch,
        password=options.password,
        bot=options.level if options.bot else None,
        pace=options.pace,
        kit=kit,
        is_unattended=options.watch,
    )


def sit(
    target: Listing | Target,
    options: argparse.Namespace,
    profile: Profile,
    deck: OwnDeck,
    after_game: Callable[[Mirror], object] | None = None,
) -> int:
    """Go to a table that is hosted elsewhere, and play there."""
    who = visitor(options, profile, deck.kit)
    keeper = Keeper(Journals(profile.folder))
    servers = ServerList(profile.folder).servers
    session = Session.join(profile.identity, who, target, keeper.shelf, servers=servers)
    return play(session, keeper, profile, options, deck, after_game)


def play(
    session: Session,
    keeper: Keeper,
    profile: Profile,
    options: argparse.Namespace,
    deck: OwnDeck | None = None,
    after_game: Callable[[Mirror], object] | None = None,
) -> int:
    """Stay at the table until it is time to go, and then leave it."""
    mirror = Mirror()
    attended = not (options.bot or options.watch)
    front: Front = JsonFront(mirror) if options.json else TextFront(mirror, attended)
    visit = _Visit(session, keeper, mirror, front, attended, profile, deck)
    visit.after_game = after_game
    try:
        with leaving_on_signals(lambda: visit.inbox.put(_Sign.LEAVE)):
            if getattr(options, "open_port", False):
                session.send(requests.OpenPort())
            visit.stay()
    finally:
        is_kept = keeper.close(session)
    if mirror.closed is None and not (mirror.finished and not visit.attended):
        front.show(news.Closed("left", CLOSINGS["left"]))
    if is_kept and not options.json:
        console.say(_("To come back: parlour resume {code}", code=keeper.shelf.label.code))
    if mirror.closed and mirror.closed.reason not in ON_PURPOSE and not mirror.finished:
        why, hint = closing_words(mirror.closed), HINTS.get(mirror.closed.reason)
        raise Failure(f"{why} {_(hint)}" if hint else why)
    return 0


class _Visit:
    """News, input and signals all arrive in one queue, so only this thread prints."""

    def __init__(
        self,
        session: Session,
        keeper: Keeper,
        mirror: Mirror,
        front: Front,
        attended: bool,
        profile: Profile,
        deck: OwnDeck | None,
    ) -> None:
        self.inbox: queue.SimpleQueue[_Arrival] = queue.SimpleQueue()
        self.attended = attended
        """Whether input may still come. Without it there is no reason to stay after a game."""
        self.after_game: Callable[[Mirror], object] | None = None
        self._session = session
        self._keeper = keeper
        self._is_reading = False
        self._mirror = mirror
        self._front = front
        self._profile = profile
        self._words = word_filter(profile.settings.word_filter)
        self._deck = deck
        self._room = threading.Semaphore(MAX_LINES_AHEAD)

    def stay(self) -> None:
        threading.Thread(target=self._relay_news, name="news", daemon=True).start()
        mirror = self._mirror
        while not (mirror.closed or (mirror.finished and not self.attended)):
            console.warn(*self._keeper.shelf.take_notices(), *self._profile.take_notices())
            try:
                arrival = self.inbox.get(timeout=WAKE_SECONDS)
            except queue.Empty:
                continue
            match arrival:
                case _Sign.LEAVE:
                    return
                case _Sign.NO_MORE_INPUT:
                    self.attended = False
                case _Line(text):
                    self._room.release()
                    if request := self._front.read(text):
                        self._session.send(request)
                case _:
                    self._hear(arrival)

    def _hear(self, item: news.News) -> None:
        outside = self._mirror.lobby is None
        self._keeper.hear(item)
        self._front.show(as_read(item, self._words))
        self._keeper.note_round(self._mirror)
        if isinstance(item, news.Finished) and self.after_game:
            self.after_game(self._mirror)
        is_lobby = isinstance(item, news.LobbyChanged)
        if is_lobby and self._mirror.lobby:
            self._profile.friends.meet(self._mirror.lobby, self._profile.identity.key)
        if is_lobby and self._deck and (bring := self._deck.follow(self._mirror)):
            self._session.send(bring)
        lobby, is_guest = self._mirror.lobby, self._mirror.seats and not self._mirror.is_host
        if outside and lobby and lobby.stage == "lobby" and is_guest and self.attended:
            self._session.send(requests.Ready())  # Whoever typed `join` has come to play.
        # A script's lines wait for the table to open. A person's are answered at once.
        has_choice = lobby or (
            isinstance(item, news.Paused) and (item.can_go_alone or os.isatty(0))
        )
        if has_choice and self.attended and not self._is_reading:
            self._is_reading = True
            threading.Thread(target=self._relay_input, name="input", daemon=True).start()

    def _relay_news(self) -> None:
        while True:
            for item in self._session.wait():
                self.inbox.put(item)
                if isinstance(item, news.Closed):
                    return

    def _relay_input(self) -> None:
        # Not `sys.stdin`: Python aborts if that is being read while it exits.
        try:
            with open(0, "rb", closefd=False) as stream:
                for line in console.read_lines(stream):
                    self._room.acquire()
                    self.inbox.put(_Line(line))
                by_hand = stream.isatty()
        except OSError:
            by_hand = False
        # Ctrl-D means goodbye. A pipe that has ended means only that there is no more to say.
        self.inbox.put(_Sign.LEAVE if by_hand else _Sign.NO_MORE_INPUT)


@contextmanager
def leaving_on_signals(leave: Callable[[], object]) -> Iterator[None]:
    """The first signal leaves on purpose. One that comes during the goodbye ends the process."""
    numbers = [getattr(signal, name) for name in LEAVING_SIGNALS if hasattr(signal, name)]
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) is signal.SIG_IGN:
        numbers.remove(signal.SIGHUP)  # Started with nohup, to outlive its terminal.
    former = [signal.signal(number, lambda *_args: leave()) for number in numbers]
    try:
        yield
    finally:
        for number, handler in zip(numbers, former, strict=True):
            signal.signal(number, handler)
