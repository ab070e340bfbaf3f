"""The ways to a table: opening one, joining one, and going back to one."""

from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from engine.games import GAMES
from engine.rules import ContentError
from game.i18n import _
from game.screens.games import LOOKS
from game.screens.home.unfinished import table_title
from game.screens.mods.catalogue import Stack, public_name, usual_stack
from game.screens.visit import joining
from game.store.games.journals import JournalError, Unfinished
from game.store.mods.library import load_content
from game.store.servers import KnownServer, ServerList
from game.table.keeper import Keeper
from game.ui import Notice
from game.words.table import usual_title
from net.discovery.advert import Listing
from net.invite import Target, Via
from net.table.lobby import Settings
from net.table.plans import Plan, Visitor

if TYPE_CHECKING:
    from game.screens.app import App

SOLO_BOTS = 3


class Tables:
    """Each way ends in a `Visit`, or in a dialog that says why not."""

    def __init__(self, app: "App") -> None:
        self._app, self._shell, self._profile = app, app.shell, app.profile

    def play_bots(self, game: str, *, at_once: bool = False, mods: Stack = ()) -> None:
        """Open a table of bots that needs no network, in its lobby or with the game begun."""
        seats = min(SOLO_BOTS + 1, GAMES[game].players[-1])
        settings = Settings(seats=seats, start_at=seats if at_once else 0)
        bots = (LOOKS[game].usual_bot,) * (seats - 1)
        self._open_usual(game, settings, bots, lan=False, mods=mods)

    def play_guided(self, game: str) -> None:
        """Begin the short game that teaches this one."""
        try:
            self.open(LOOKS[game].course().guided())
        except ContentError as error:
            self._shell.push(Notice(_("The table cannot be opened"), str(error)))

    def play_couch(self, game: str) -> None:
        """Open a table for several people at this screen, which needs no network."""
        before = self._app.visit
        self._open_usual(game, Settings(seats=GAMES[game].players[-1]), (), lan=False)
        if self._app.visit and self._app.visit is not before:
            self._app.visit.couch.expects_company = True

    def host(self, game: str, via: Via | None = None, *, unlisted: bool = False) -> None:
        """Open a table that the network can see, and with `via`, one that the internet reaches."""
        title, seats = usual_title(self._profile.name), GAMES[game].players[-1]
        settings = Settings(title=title, seats=seats, via=via, unlisted=unlisted)
        self._open_usual(game, settings, (), lan=True)

    def open(
        self, plan: Plan, *, lan: bool = False, watch: bool = False, kit: object = None
    ) -> None:
        """Host any table at all. Raises `ContentError` for a plan that cannot be played."""
        again = partial(self.open, plan, lan=lan, watch=watch, kit=kit)
        if lan and not self._may_network(again):
            return
        from game.screens.visit.feed import Visit
        from game.table.session import Session

        with Keeper(self._app.saved.journals) as keeper:
            session = Session.host(
                self._profile.identity,
                self._visitor(watch, kit=kit),
                plan,
                keeper.shelf,
                lan=lan,
                servers=self._servers if lan else (),
            )
        solo = partial(self.play_bots, plan.game)
        failed = partial(joining.hosting_failed, self._shell, solo)
        self._app.begin(Visit(self._app, session, keeper, failed))

    def join(self, target: Listing | Target, *, watch: bool = False, password: str = "") -> None:
        if not self._may_network(partial(self.join, target, watch=watch, password=password)):
            return
        from game.screens.visit.feed import Visit
        from game.table.session import Session

        visitor = self._visitor(watch, password)
        keeper = Keeper(self._app.saved.journals)
        session = Session.join(
            self._profile.identity, visitor, target, keeper.shelf, servers=self._servers
        )
        attempt = joining.Attempt(self._app, target, watch, password)
        visit = Visit(self._app, session, keeper, attempt.failed)
        self._app.begin(visit)
        self._shell.push(joining.Progress(attempt.title, visit.leave))

    def resume(self, game: Unfinished) -> None:
        """Go back to an unfinished game, as whatever this device now is at its table."""
        if game.label.lan and not self._may_network(partial(self.resume, game)):
            return
        from game.screens.visit.feed import Visit
        from game.table.session import Session

        title = _("The game cannot be continued")
        self._app.saved.settle()
        try:
            keeper = Keeper(self._app.saved.journals, self._app.saved.journals.open(game.path))
        except JournalError as error:
            self._shell.push(Notice(title, str(error)))
            return
        visitor = self._visitor(game.label.watching)
        session = Session.resume(self._profile.identity, visitor, keeper.shelf, self._servers)
        visit = Visit(self._app, session, keeper, partial(joining.failed, self._shell, title))
        self._app.begin(visit)
        waiting = _("Going back to {table}", table=table_title(game))
        self._shell.push(joining.Progress(waiting, visit.leave))

    def _open_usual(
        self, game: str, settings: Settings, bots: tuple[str, ...], lan: bool, mods: Stack = ()
    ) -> None:
        try:
            mods = mods or self._usual_mods(game)
            content = load_content(game, mods)
            changes = settings.changes or LOOKS[game].setup().usual_changes(self._app, content)
            settings = replace(settings, mods=tuple(map(public_name, mods)), changes=dict(changes))
            self.open(Plan(game=game, content=content, settings=settings, bots=bots), lan=lan)
        except ContentError as error:
            self._shell.push(Notice(_("The table cannot be opened"), str(error)))

    def _usual_mods(self, game: str) -> Stack:
        mods = usual_stack(self._profile, game)
        enabled = self._profile.settings.mods.get(game, ())
        if lost := ", ".join(public_name(ref) for ref in enabled if ref not in mods):
            self._shell.toast(_("Left out, as broken or gone: {mods}", mods=lost), "warning")
        return mods

    def _may_network(self, then: partial[None]) -> bool:
        if not self._profile.settings.networking:
            joining.ask_to_network(self._app, then)
        return self._profile.settings.networking

    def _visitor(self, watch: bool, password: str = "", kit: object = None) -> Visitor:
        return Visitor(
            name=self._profile.name,
            avatar=self._profile.settings.avatar,
            watch=watch,
            password=password,
            kit=kit,
            animates=True,
            words=self._app.words,
        )

    @property
    def _servers(self) -> tuple[KnownServer, ...]:
        return ServerList(self._profile.folder).servers
