"""The ways in to a table, to show or to send: its code, its invite and the invite's QR code."""

from functools import partial

from PIL import Image

from game import qr
from game.i18n import _
from game.screens.friends.circle import Circle
from game.store.profile import Profile
from game.ui import Dialog, Rect, Shell, Ui, theme, widgets
from net.table.mirror import Mirror

QR_SIDE = 340


def copy_code(shell: Shell, code: str) -> None:
    shell.copy(code)
    shell.toast(_("The code is copied."), "success")


def copy_invite(shell: Shell, invite: str) -> None:
    shell.copy(invite)
    shell.toast(_("The invite is copied. Send it to a friend."), "success")


class InviteDialog(Dialog):
    """It follows the mirror, as the invite changes with the host."""

    def __init__(self, mirror: Mirror) -> None:
        self._mirror = mirror

    def build(self, ui: Ui) -> None:
        body = self.frame(ui, _("Invite friends"), 860, QR_SIDE + 104, icon="qr-code")
        lobby, entered = self._mirror.lobby, self._mirror.entered
        if not (lobby and entered and entered.invite):
            return
        invite = str(entered.invite)
        picture, words = body.cut_left(QR_SIDE, gap=28)
        draw_qr(ui, picture, invite)

        note, words = words.cut_top(24, gap=8)
        where = _("On this network, the code is enough.")
        if lobby.served:
            where = _("On this server, the code finds a listed table.")
        elif lobby.via and self._mirror.reach.state == "registered":
            where = _("The code works here, and on {server}.", server=lobby.via.address)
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
        ui.paragraph(invite, link.inset(14, 12), 14)
        copy = partial(copy_invite, self.shell, invite)
        widgets.button(
            ui, "copy:invite", button, _("Copy invite"), copy, "primary", icon="link", default=True
        )

    def _show_friends(self, profile: Profile) -> None:
        # Imported here because it names the games, whose boards lead back to this dialog.
        from game.screens.friends.inviting import InviteFriendsDialog

        self.shell.push(InviteFriendsDialog(profile, self._mirror))


def draw_qr(ui: Ui, rect: Rect, text: str) -> None:
    """Each module is a whole number of real pixels, so that its edges are sharp."""
    rows = qr.modules(text)
    side = int((rect.w - 8) * ui.scale / len(rows)) * len(rows)
    shades = bytes(0 if dark else 255 for row in rows for dark in row)
    image = Image.frombytes("L", (len(rows), len(rows)), shades)
    image = image.resize((side, side), Image.Resampling.NEAREST).convert("RGBA")
    ui.panel(rect, "#FFFFFF", 10)
    ui.image(f"qr:{text}", image, rect.centred(side / ui.scale, side / ui.scale))
