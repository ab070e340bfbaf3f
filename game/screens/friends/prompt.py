"""A friend's invitation, over whatever screen. No press that was meant for that can accept it."""

from typing import TYPE_CHECKING

from game.i18n import _
from game.screens.friends.circle import Circle, Invitation
from game.screens.games import LOOKS
from game.store.friends import Person
from game.ui import Action, Confirm, Device, Dialog, Press, Prompt, Ui, theme, widgets
from game.ui.input.raw import Touch
from game.words.friends import person_name

if TYPE_CHECKING:
    from game.screens.app import App

STILL_SECONDS = 0.8
"""The prompt is deaf until nothing has been pressed for this long."""


def game_title(game: str) -> str:
    return _(LOOKS[game].title) if game in LOOKS else _("Another game")


def invitation_words(game: str) -> str:
    """An invite that was sent from a terminal does not say what is played."""
    if game not in LOOKS:
        return _("Invites you to a table")
    return _("Invites you to play {game}", game=game_title(game))


def prompt_if_due(app: "App") -> None:
    """One at a time, and not while a clock presses or the player is typing."""
    shell, circle = app.shell, app.shell.service(Circle)
    if not any(each.is_due for each in circle.invitations):
        return
    is_asking = any(isinstance(screen, InvitationPrompt | Prompt) for screen in shell.stack)
    if is_asking or shell.router.typing or shell.visible()[0].urgency():
        return
    if (invitation := circle.take_due()) and not _is_there(app, invitation):
        shell.push(InvitationPrompt(app, invitation))
        shell.cue("notice")


def accept(app: "App", invitation: Invitation) -> None:
    def go() -> None:
        app.shell.service(Circle).settle(invitation)
        app.tables.join(invitation.invite)

    if app.visit is None:
        go()
    else:
        words = _("To join another table, you must leave this one.")
        app.shell.push(Confirm(_("Leave the table?"), words, _("Leave"), go, no=_("Stay")))


def _is_there(app: "App", invitation: Invitation) -> bool:
    lobby = app.visit.mirror.lobby if app.visit else None
    return lobby is not None and lobby.id == invitation.invite.table_id


class InvitationPrompt(Dialog):
    def __init__(self, app: "App", invitation: Invitation) -> None:
        self._app, self._invitation = app, invitation
        self._listens_at = app.shell.now + STILL_SECONDS
        self.is_listening = False

    def tick(self, dt: float) -> None:
        if not self.is_listening and self.shell.now >= self._listens_at:
            self.is_listening = True
            self.focus("no")  # A pointer that was passing may have taken it.
            self.invalidate()
        if self.shell.now >= self._invitation.expires:
            self.close()

    def on_button(self, device: Device, name: str) -> bool:
        return self._is_deaf()

    def on_action(self, press: Press) -> bool:
        return self._is_deaf()

    def on_touch(self, touch: Touch) -> bool:
        return touch.kind == "down" and self._is_deaf()

    def build(self, ui: Ui) -> None:
        by, game = self._invitation.by, self._invitation.game
        name = person_name(self._app.profile.friends.find(by) or Person(by), self._app.words)
        body = self.frame(ui, _("An invitation"), 600, 268, icon="mail")
        row, body = body.cut_bottom(48, gap=24)
        badge, words = body.centred(body.w, 80).cut_left(80, gap=20)
        ui.panel(badge, theme.BACKGROUND, 14)
        ui.icon(LOOKS[game].icon if game in LOOKS else "dices", *badge.centre, 40, theme.FOCUS)
        top, bottom = words.inset(0, 8).rows(2)
        ui.text(name, top, 24, 700, min_size=15)
        asks = invitation_words(game)
        ui.text(asks, bottom, 17, colour=theme.MUTED, min_size=14)
        with ui.group("answers", row, alpha=1.0 if self.is_listening else 0.4):
            no, yes = row.columns(2, gap=12)
            widgets.button(ui, "no", no, _("Not now"), self.close, default=True)
            widgets.button(ui, "yes", yes, _("Join"), self._accept, "primary")
        ui.hint(Action.BACK, _("Not now"), self.close)

    def _accept(self) -> None:
        self.close()
        accept(self._app, self._invitation)

    def _is_deaf(self) -> bool:
        if not self.is_listening:
            self._listens_at = self.shell.now + STILL_SECONDS
        return not self.is_listening
