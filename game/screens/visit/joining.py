"""The way in to a table: asking where, waiting for an answer, and saying why there was none."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from game.i18n import _
from game.ui import Action, Confirm, Dialog, Notice, Prompt, Shell, Ui, theme, widgets
from game.words.table import closing_words
from net.discovery.advert import Listing
from net.invite import MAX_TARGET_CHARACTERS, Code, Invite, Target, TargetError, parse_target
from net.limits import MAX_PASSWORD_BYTES
from net.server.address import is_server_link, link_to
from net.table.news import Closed

if TYPE_CHECKING:
    from game.screens.app import App

WIDTH = 560
DOTS = 5
DOTS_PER_SECOND = 6

_WORTH_RETRYING = (
    "not_found",
    "no_answer",
    "offline",
    "lost",
    "unanswered",
    "crowded",
    "server_silent",
    "no_way",
)


class Progress(Dialog):
    def __init__(self, title: str, on_cancel: Callable[[], object]) -> None:
        self._title, self._on_cancel = title, on_cancel
        self.words = _("Waiting for the table to answer…")

    def build(self, ui: Ui) -> None:
        row, rest = self.frame(ui, self._title, WIDTH, 228, icon="wifi").cut_bottom(48, gap=24)
        ui.text(self.words, rest, 17, colour=theme.MUTED)

        def dots(ui: Ui, lit: int) -> None:
            for dot in range(DOTS):
                ui.disc(row.x + 6 + 20 * dot, row.cy, 5, theme.FOCUS if dot == lit else theme.LINE)

        ui.live("dots", lambda: int(self.shell.now * DOTS_PER_SECOND) % DOTS, dots)
        widgets.button(ui, "cancel", row.cut_right(160)[0], _("Cancel"), self.dismiss)
        ui.hint(Action.BACK, _("Cancel"), self.dismiss)

    def dismiss(self) -> None:
        self._on_cancel()


@dataclass(frozen=True)
class Attempt:
    """One try at a table. When it fails, the player is offered whatever might work instead."""

    app: "App"
    target: Listing | Target
    watch: bool
    password: str = ""

    @property
    def title(self) -> str:
        if isinstance(self.target, Invite):
            return _("Joining by invite")
        if isinstance(self.target, Listing):
            return _("Joining {table}", table=self.target.advert.name or self.target.advert.code)
        return _("Joining {table}", table=self.target)

    def failed(self, closed: Closed) -> None:
        title, words, shell = _("Could not join"), closing_words(closed), self.app.shell
        again = partial(self.app.tables.join, self.target, watch=self.watch, password=self.password)
        if closed.reason in ("password_needed", "wrong_password"):
            self.ask_password(words if self.password else None)
        elif closed.reason in ("full", "started") and not self.watch:
            shell.push(_offer(title, words, _("Watch instead"), partial(again, watch=True)))
        elif closed.reason == "not_found" and isinstance(self.target, Code):
            offer = partial(shell.push, _offer(title, words, _("Try again"), again))
            self.app.online.look_for(self.target.text, offer)
        elif closed.reason == "needs_server" and isinstance(self.target, Invite):
            assert self.target.via is not None
            add = partial(self.app.ask_for_server, link_to(self.target.via))
            shell.push(_offer(title, words, _("Add the server"), add))
        elif closed.reason in _WORTH_RETRYING:
            shell.push(_offer(title, words, _("Try again"), again))
        else:
            shell.push(Notice(title, words))

    def ask_password(self, problem: str | None = None) -> None:
        prompt = Prompt(
            _("Password"),
            lambda password: self.app.tables.join(self.target, watch=self.watch, password=password),
            message=_("This table has a password. Ask its host."),
            submit=_("Join"),
            limit=MAX_PASSWORD_BYTES,
            secret=True,
            check=lambda text: password_problem(text) if text else _("Type the password."),
        )
        prompt.problem = problem
        self.app.shell.push(prompt)


def password_problem(password: str) -> str | None:
    if len(password.encode(errors="replace")) > MAX_PASSWORD_BYTES:
        return _("A password has at most {n} bytes.", n=MAX_PASSWORD_BYTES)
    return None


def target_problem(text: str) -> str | None:
    try:
        parse_target(text)
    except TargetError as error:
        return _(error.message, **error.fields)
    return None


class _TargetPrompt(Prompt):
    """There is one at a time, however many links are opened."""


def ask_for_target(app: "App", link: str = "") -> None:
    """A link only fills the field: joining is the player's press."""

    def problem(text: str) -> str | None:
        return None if is_server_link(text) else target_problem(text)

    def join(text: str) -> None:
        if is_server_link(text):
            app.ask_for_server(text)
            return
        go = partial(app.tables.join, parse_target(text))
        if app.visit is None:
            go()
            return
        # A link may come in the middle of a turn, under a finger already on its way.
        words = _("To join another table, you must leave this one.")
        app.shell.push(Confirm(_("Leave the table?"), words, _("Leave"), go, no=_("Stay")))

    if is_server_link(link):
        app.ask_for_server(link)
        return
    for earlier in [screen for screen in app.shell.stack if isinstance(screen, _TargetPrompt)]:
        earlier.close()
    usual = _("Type the table’s five letters, paste an invite, or give an address.")
    app.shell.push(
        _TargetPrompt(
            _("Join by invite") if link else _("Join with a code"),
            join,
            placeholder="GOLUR",
            value=link,
            message=_("This is the link that you opened.") if link else usual,
            submit=_("Join"),
            limit=MAX_TARGET_CHARACTERS,
            check=problem,
        )
    )


def ask_to_network(app: "App", then: Callable[[], object]) -> None:
    def turn_on() -> None:
        app.profile.change(networking=True)
        then()

    words = _("Turn it on to find tables and to let others find yours.")
    app.shell.push(_offer(_("Networking is off"), words, _("Turn it on"), turn_on))


def failed(shell: Shell, title: str, closed: Closed) -> None:
    shell.push(Notice(title, closing_words(closed)))


def hosting_failed(shell: Shell, play_bots: Callable[[], object], closed: Closed) -> None:
    title = _("The table cannot be opened")
    shell.push(_offer(title, closing_words(closed), _("Play against bots"), play_bots))


def _offer(title: str, words: str, yes: str, on_yes: Callable[[], object]) -> Confirm:
    return Confirm(title, words, yes, on_yes, no=_("Back"), danger=False)
