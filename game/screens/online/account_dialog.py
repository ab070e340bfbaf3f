"""The dialog that signs in to a server, and then shows the account."""

from functools import partial

from game.i18n import _
from game.online.accounts import words
from game.online.accounts.flows import Invitation
from game.online.accounts.keeper import Attempt, Keeper, Way
from game.screens.table.invite import draw_qr
from game.ui import Confirm, Dialog, Rect, Ui, theme, widgets
from game.ui.input.actions import DeviceKind
from net.server.accounts.issuer import IssuerError
from net.server.accounts.messages import Account, Policy

WIDTH = 680
QR_SIDE = 300
BUTTON_HEIGHT = 48
SITE_HEIGHT = 72


class AccountDialog(Dialog):
    """Nothing is sent to the sign-in site until the player has seen its name and chosen a way."""

    def __init__(self, keeper: Keeper) -> None:
        self._keeper = keeper
        self._agreed = ""
        """The site that the player saw as they chose."""
        self._warning = ""

    def opened(self) -> None:
        if standing := self._keeper.standing:
            self._warning = words.warning_words(standing.policy, self._keeper.file)

    def closed(self) -> None:
        self._keeper.cancel()

    def tick(self, dt: float) -> None:
        attempt = self._keeper.attempt
        if attempt is None or attempt.way != "browser" or attempt.is_opened:
            return
        # A page at any other site waits for another press.
        if attempt.invitation and attempt.invitation.site == self._agreed:
            self._open_browser()

    def build(self, ui: Ui) -> None:
        keeper = self._keeper
        assert keeper.standing is not None
        try:
            site, refusal = keeper.provider().issuer.site, ""
        except IssuerError as error:
            site, refusal = "", words.trouble_words(error)
        if (attempt := keeper.attempt) and attempt.invitation and attempt.way == "code":
            self._draw_code(ui, attempt.invitation)
        elif attempt:
            self._draw_waiting(ui, attempt)
        elif keeper.account:
            self._draw_account(ui, keeper.account, site)
        else:
            self._draw_ways(ui, keeper.standing.policy, site, refusal)

    def _draw_ways(self, ui: Ui, policy: Policy, site: str, refusal: str) -> None:
        trouble = refusal or self._keeper.problem or self._warning
        body = self.frame(ui, _("Sign in"), WIDTH, 456, icon="log-in")
        line, body = body.cut_top(24, gap=12)
        ui.text(words.policy_words(policy), line, 17, min_size=14)
        place, body = body.cut_top(SITE_HEIGHT, gap=12)
        _draw_site(ui, place, site or "—")
        note, body = body.cut_top(44, gap=12)
        promise = _("The server never sees your password, and nobody is shown an e-mail address.")
        ui.paragraph(trouble or promise, note, 15, colour=theme.LOSS if trouble else theme.MUTED)
        if refusal:
            row = body.cut_bottom(BUTTON_HEIGHT)[0]
            widgets.button(ui, "close", row, _("Close"), self.close, default=True)
            return
        ways: list[tuple[Way, str, str, str]] = [
            ("browser", "globe", _("In a browser"), _("Opens the site on this device")),
            ("code", "smartphone", _("With a code"), _("Scan it with your phone: no typing here")),
        ]
        usual = "code" if self.shell.device.kind is DeviceKind.PAD else "browser"
        for (way, icon, title, detail), row in zip(ways, body.rows(2, gap=12), strict=True):
            begin = partial(self._begin, way, site)
            widgets.menu_card(
                ui, way, row, icon, title, detail, begin, default=way == usual, fill=theme.RAISED
            )

    def _draw_waiting(self, ui: Ui, attempt: Attempt) -> None:
        body = self.frame(ui, _("Sign in"), WIDTH, 312, icon="log-in")
        row, body = body.cut_bottom(BUTTON_HEIGHT, gap=16)
        place, note = body.cut_top(SITE_HEIGHT, gap=16)
        invitation = attempt.invitation
        _draw_site(ui, place, invitation.site if invitation else self._agreed)
        if invitation is None:
            ui.paragraph(_("Calling the sign-in site…"), note, 17, colour=theme.MUTED)
            widgets.button(ui, "stop", row, _("Cancel"), self._keeper.cancel, default=True)
            return
        advice = _("Finish in your browser, then come back here.")
        if not attempt.is_opened:
            advice = _("The page is at another site. Open it only if you know this one.")
        ui.paragraph(advice, note, 17, colour=theme.MUTED)
        cancel, copy, again = row.columns(3, gap=12)
        widgets.button(ui, "cancel", cancel, _("Cancel"), self._keeper.cancel, default=True)
        copy_address = partial(self._copy, invitation.address)
        widgets.button(ui, "copy", copy, _("Copy address"), copy_address, icon="copy")
        widgets.button(
            ui, "open", again, _("Open the page"), self._open_browser, "primary", icon="globe"
        )

    def _draw_code(self, ui: Ui, invitation: Invitation) -> None:
        body = self.frame(ui, _("Sign in with your phone"), 900, QR_SIDE + 144, icon="smartphone")
        picture, body = body.cut_left(body.h, gap=28)
        draw_qr(ui, picture, invitation.address)
        place, body = body.cut_top(SITE_HEIGHT, gap=16)
        _draw_site(ui, place, invitation.site)
        for caption, value, size, colour in (
            (_("Scan the picture, or go to"), invitation.typed, 20, theme.TEXT),
            (_("Enter this code"), invitation.code, 44, theme.FOCUS),
        ):
            line, body = body.cut_top(22, gap=2)
            ui.text(caption, line, 15, colour=theme.MUTED)
            line, body = body.cut_top(size * 1.4, gap=16)
            ui.text(value, line, size, 700, colour, min_size=13)
        row = body.cut_bottom(BUTTON_HEIGHT)[0]
        widgets.button(ui, "cancel", row, _("Cancel"), self._keeper.cancel, default=True)

    def _draw_account(self, ui: Ui, account: Account, site: str) -> None:
        body = self.frame(ui, words.account_words(account), WIDTH, 336, icon="badge-check")
        place, body = body.cut_top(SITE_HEIGHT, gap=12)
        _draw_fact(ui, place, "lock", _("Sign-in site"), site)
        place, body = body.cut_top(SITE_HEIGHT)
        _draw_fact(ui, place, "id-card", _("Account id"), account.id)
        leave, copy, done = body.cut_bottom(BUTTON_HEIGHT)[0].columns(3, gap=12)
        widgets.button(ui, "sign_out", leave, _("Sign out"), self._sign_out, icon="log-out")
        widgets.button(ui, "copy", copy, _("Copy id"), partial(self._copy, account.id), icon="copy")
        widgets.button(ui, "done", done, _("Done"), self.close, "primary", default=True)

    def _begin(self, way: Way, site: str) -> None:
        self._agreed = site
        self._keeper.sign_in(way)

    def _open_browser(self) -> None:
        self._keeper.open_browser()
        self.invalidate()

    def _copy(self, text: str) -> None:
        self.shell.copy(text)
        self.shell.toast(_("Copied."), "success")

    def _sign_out(self) -> None:
        advice = _("You will be a guest on this server. Your account keeps its rating.")
        self.shell.push(Confirm(_("Sign out?"), advice, _("Sign out"), self._keeper.sign_out))


def _draw_site(ui: Ui, rect: Rect, site: str) -> None:
    _draw_fact(ui, rect, "lock", _("You sign in at"), site)


def _draw_fact(ui: Ui, rect: Rect, icon: str, caption: str, value: str) -> None:
    """A long value loses its start, as it is the end of a host's name that says whose it is."""
    ui.panel(rect, theme.BACKGROUND, 10)
    mark, lines = rect.inset(16, 10).cut_left(28, gap=14)
    ui.icon(icon, *mark.centre, 26, theme.FOCUS)
    above, below = lines.cut_top(20, gap=2)
    ui.text(caption, above, 14, colour=theme.MUTED)
    while len(value) > 2 and ui.measure(value, 20, 700) > below.w:
        value = f"…{value[max(2, len(value) // 10) :]}"
    ui.text(value, below, 20, 700)
