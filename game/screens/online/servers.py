"""The player's servers: adding, choosing and removing them, and saying how each one is."""

from functools import partial
from typing import TYPE_CHECKING

from game.i18n import _
from game.online.connection import Connection
from game.online.status import status_advice, status_words
from game.screens.home.nearby import draw_empty
from game.store.servers import MAX_SERVERS
from game.ui import Action, Confirm, Dialog, Prompt, Rect, Ui, theme, widgets
from game.words.table import latency
from net.invite import MAX_TARGET_CHARACTERS, TargetError
from net.server.address import ServerAddress, fingerprint, parse_server

if TYPE_CHECKING:
    from game.screens.app import App

WIDTH = 860
ROW_HEIGHT = 76
MAX_ROWS = 5
GAP = 8

_LIGHTS = {"online": theme.GAIN, "connecting": theme.FOCUS, "off": theme.MUTED}
_ICONS = {"connecting": "radar", "changed_key": "shield-alert", "off": "wifi-off"}


class _AddressPrompt(Prompt):
    """There is one at a time, however many links are opened."""


def ask_for_server(app: "App", link: str = "") -> None:
    """A link only fills the field: no server is contacted before the player's press."""

    def problem(text: str) -> str | None:
        try:
            address = parse_server(text)
        except TargetError as error:
            return _(error.message, **error.fields)
        if not app.online.known.has_room_for(address):
            return _("You can keep {n} servers. Remove one first.", n=MAX_SERVERS)
        return None

    for earlier in [screen for screen in app.shell.stack if isinstance(screen, _AddressPrompt)]:
        earlier.close()
    app.shell.push(
        _AddressPrompt(
            _("Add a server"),
            lambda text: _add(app, parse_server(text)),
            placeholder="club.example.org",
            value=link,
            message=_("Type its address or paste its link. It will see your name."),
            submit=_("Add"),
            limit=MAX_TARGET_CHARACTERS,
            check=problem,
        )
    )


def _add(app: "App", address: ServerAddress) -> None:
    connection = app.online.add(address)
    if not app.is_at_table():
        app.show_online()
    if address.key and connection.server.key != address.key:
        _ask_to_trust(app, connection, address.key)


def _ask_to_trust(app: "App", connection: Connection, key: bytes | None = None) -> None:
    words = _(
        "You know {server} by the key {key}. If its operator did not replace that, someone may be "
        "passing for it.",
        server=connection.server.address,
        key=fingerprint(connection.server.key or b""),
    )
    trust = partial(app.online.trust, connection, key)
    app.shell.push(Confirm(_("Trust the new key?"), words, _("Trust it"), trust))


def draw_status(ui: Ui, rect: Rect, connection: Connection) -> None:
    """One line: a light, the state, the address and the round trip."""
    light, words = rect.cut_left(12, gap=8)
    ui.disc(light.cx, light.cy, 5, _LIGHTS.get(connection.status, theme.LOSS))
    parts = [status_words(connection), str(connection.server.address)]
    if connection.is_online:
        parts.append(latency(connection.latency * 1000))
    ui.text(" · ".join(parts), words, 14, colour=theme.MUTED)


def draw_no_connection(ui: Ui, rect: Rect, app: "App", connection: Connection | None) -> None:
    """Why there are no tabs, and what might help."""
    buttons, body = rect.cut_bottom(56, gap=16)
    button = partial(widgets.button, ui, rect=buttons.centred(320, 56), default=True)
    if connection is None:
        advice = _(
            "A community server brings friends in different homes to one table. Anyone can run "
            "one, and Parlour contacts none until you add it."
        )
        draw_empty(ui, body, "globe", _("Play beyond your network"), advice)
        add = partial(ask_for_server, app)
        button(key="add", label=_("Add a server"), on_press=add, kind="primary", icon="plus")
        return
    icon = _ICONS.get(connection.status, "server-off")
    draw_empty(ui, body, icon, status_words(connection), status_advice(connection))
    if connection.status == "off":
        turn_on = partial(app.profile.change, networking=True)
        button(key="remedy", label=_("Turn it on"), on_press=turn_on, kind="primary", icon="wifi")
    elif connection.status == "changed_key":
        trust = partial(_ask_to_trust, app, connection)
        button(key="remedy", label=_("Trust the new key"), on_press=trust, icon="key-round")
    else:
        busy = _("Connecting…") if connection.status == "connecting" else None
        retry = partial(app.online.retry, connection)
        button(key="remedy", label=_("Try again"), on_press=retry, icon="rotate-cw", disabled=busy)


class ServersDialog(Dialog):
    def __init__(self, app: "App") -> None:
        self._app, self._hub = app, app.online

    def build(self, ui: Ui) -> None:
        connections = self._hub.connections
        rows = max(1, min(MAX_ROWS, len(connections)))
        height = 172 + rows * (ROW_HEIGHT + GAP) - GAP
        body = self.frame(ui, _("Your servers"), WIDTH, height, icon="server")
        foot, body = body.cut_bottom(52, gap=16)
        widgets.scroll_list(ui, "list", body, connections, ROW_HEIGHT, partial(self._row, ui))
        add = foot.cut_left(280)[0]
        widgets.button(ui, "add", add, _("Add a server"), self._add, "outline", icon="plus")
        ui.hint(Action.TERTIARY, _("Add a server"), self._add)

    def _row(self, ui: Ui, connection: Connection, rect: Rect) -> None:
        name, is_current = connection.server.address, connection is self._hub.current
        buttons, card = rect.cut_right(2 * 56 + GAP, gap=GAP)
        choose = partial(self._choose, connection)
        ui.control(f"server:{name}", card, choose, hint=_("Choose"), default=is_current)
        ui.panel(card, theme.RAISED)
        mark, words = card.inset(14).cut_left(40, gap=12)
        ui.icon("server", *mark.centre, 28, theme.FOCUS if is_current else theme.MUTED, stroke=1.8)
        top, bottom = words.rows(2)
        if key := connection.server.key:
            corner, top = top.cut_right(220, gap=8)
            ui.text(
                _("Key: {key}", key=fingerprint(key)), corner, 13, colour=theme.MUTED, align="right"
            )
        ui.text(self._app.words.mask(connection.title), top, 19, 700, min_size=15)
        draw_status(ui, bottom, connection)
        copy, remove = buttons.centred(buttons.w, 56).columns(2, gap=GAP)
        small = partial(widgets.icon_button, ui, kind="outline")
        small(f"copy:{name}", copy, "link", _("Copy its link"), partial(self._copy, connection))
        small(f"remove:{name}", remove, "trash-2", _("Remove"), partial(self._ask, connection))

    def _add(self) -> None:
        self.close()
        ask_for_server(self._app)

    def _choose(self, connection: Connection) -> None:
        self.close()
        self._hub.add(connection.server.address)

    def _copy(self, connection: Connection) -> None:
        self.shell.copy(connection.link)
        self.shell.toast(_("The link is copied."))

    def _ask(self, connection: Connection) -> None:
        def remove() -> None:
            self._hub.remove(connection)
            if not self._hub.connections:
                self.close()

        words = _(
            "Parlour will no longer contact {server}. What you have there is kept, should you add "
            "it again.",
            server=connection.server.address,
        )
        self.shell.push(Confirm(_("Remove this server?"), words, _("Remove"), remove))
