"""The ways in to a table, to show or to send: its code, its invite and the invite's QR code."""

from collections.abc import Callable
from functools import partial

from PIL import Image

from game.i18n import _
from game.render import qr
from game.screens.friends.circle import Circle
from game.store.profile import Profile
from game.ui import Dialog, Rect, Shell, Ui, theme, widgets
from game.words.forwarding import forwarding_words
from net.table.mirror import Mirror
from net.table.requests import OpenPort, Request

QR_SIDE = 340
PORT_HEIGHT = 60
PORT_GAP = 20
LINK_LINE = 19


def copy_code(shell: Shell, code: str) -> None:
    shell.copy(code)
    shell.toast(_("The code is copied."), "success")


def copy_invite(shell: Shell, invite: str) -> None:
    shell.copy(invite)
    shell.toast(_("The invite is copied. Send it to a friend."), "success")


class InviteDialog(Dialog):
    """It follows the mirror, as the invite changes with the host."""

    def __init__(self, mirror: Mirror, send: Callable[[Request], object]) -> None:
        self._mirror, self._send = mirror, send

    def build(self, ui: Ui) -> None:
        height = QR_SIDE + 104 + (PORT_HEIGHT + PORT_GAP if self._has_port else 0)
        body = self.frame(ui, _("Invite friends"), 860, height, icon="qr-code")
        lobby, entered = self._mirror.lobby, self._mirror.entered
        if not (lobby and entered and entered.invite):
            return
        invite = str(entered.invite)
        if self._has_port:
            row, body = body.cut_bottom(PORT_HEIGHT, gap=PORT_GAP)
            self._port(ui, row)
        picture, words = body.cut_left(QR_SIDE, gap=28)
        draw_qr(ui, picture, invite)

        note, words = words.cut_top(24, gap=8)
        where = _("On this network, the code is enough.")
        if lobby.served:
            where = _("On this server, the code finds a listed table.")
        elif lobby.via and lobby.settings.unlisted:
            where = _("The code works here. Other homes need the invite.")
        elif lobby.via and self._mirror.reach.state == "registered":
            where = _("The code works here, and on the table’s server.")
        ui.text(where, note, 15, colour=theme.MUTED)
        row, words = words.cut_top(56, gap=24)
        button, letters = row.cut_right(176, gap=12)
        ui.text("\N{THIN SPACE}".join(lobby.code), letters, 44, 800, theme.FOCUS, min_size=24)
        copy = partial(copy_code, self.shell, lobby.code)
        widgets.button(ui, "copy:code", button.inset(0, 4), _("Copy code"), copy, icon="copy")

        note, words = words.cut_top(44, gap=8)
        advice = _("The invite works where the table is not listed, and needs no password.")
        ui.paragraph(advice, note, 15, colour=theme.MUTED)
        button, link = words.cut_bottom(48, gap=12)
        if (profile := self.shell.profile) and self.shell.service(Circle).tabs:
            friends, button = button.columns(2, gap=12)
            show = partial(self._show_friends, profile)
            widgets.button(ui, "friends", friends, _("Invite a friend"), show, icon="heart")
        ui.panel(link, theme.BACKGROUND, 10)
        _draw_link(ui, link.inset(14, 12), invite)
        copy = partial(copy_invite, self.shell, invite)
        widgets.button(
            ui, "copy:invite", button, _("Copy invite"), copy, "primary", icon="link", default=True
        )

    def _show_friends(self, profile: Profile) -> None:
        # Imported here because it names the games, whose boards lead back to this dialog.
        from game.screens.friends.inviting import InviteFriendsDialog

        self.shell.push(InviteFriendsDialog(profile, self._mirror))

    @property
    def _has_port(self) -> bool:
        """Whether the table runs here. Whoever has handed it on can still close their port."""
        entered = self._mirror.entered
        runs_here = entered and entered.invite and entered.invite.key == entered.key
        return bool(runs_here) or self._mirror.forwarding.is_on

    def _port(self, ui: Ui, rect: Rect) -> None:
        forwarding = self._mirror.forwarding
        switch, note = rect.cut_left(QR_SIDE, gap=28)
        label = _("Open a port on my router")
        widgets.toggle(
            ui, "port", switch, label, forwarding.is_on, lambda on: self._send(OpenPort(on))
        )
        words = forwarding_words(forwarding)
        colour = theme.FOCUS if forwarding.fault else theme.MUTED
        lines = min(3, len(ui.wrap(words, note.w, 15)))
        ui.paragraph(words, note.inset(0, (note.h - 21 * lines) / 2 - 2), 15, colour=colour)


def _draw_link(ui: Ui, rect: Rect, link: str) -> None:
    """As much as fits: it is there to be recognised, and the button copies all of it."""
    lines, rows = ui.wrap(link, rect.w, 14), rect.rows(max(1, int(rect.h // LINK_LINE)))
    if len(lines) > len(rows):
        lines = [*lines[: len(rows) - 1], lines[len(rows) - 1][:-4] + "…"]
    for line, row in zip(lines, rows, strict=False):
        ui.text(line, row, 14)


def draw_qr(ui: Ui, rect: Rect, text: str) -> None:
    """Each module is a whole number of real pixels, so that its edges are sharp."""
    rows = qr.modules(text)
    side = int((rect.w - 8) * ui.scale / len(rows)) * len(rows)
    shades = bytes(0 if dark else 255 for row in rows for dark in row)
    image = Image.frombytes("L", (len(rows), len(rows)), shades)
    image = image.resize((side, side), Image.Resampling.NEAREST).convert("RGBA")
    ui.panel(rect, "#FFFFFF", 10)
    ui.image(f"qr:{text}", image, rect.centred(side / ui.scale, side / ui.scale))
