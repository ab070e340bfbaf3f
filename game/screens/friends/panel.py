"""The list of friends, and where each is: on this network, or as a server says."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from game.i18n import _
from game.screens.friends.adding import RecentDialog, ask_for_friend
from game.screens.friends.befriending import befriend
from game.screens.friends.circle import Circle
from game.screens.friends.prompt import accept, game_title, invitation_words
from game.screens.friends.rows import ROW_HEIGHT, draw_person
from game.screens.home.nearby import draw_empty, enter_nearby, nearby_state
from game.screens.menus import Command, Commands
from game.screens.online.tables import TablesTab
from game.screens.page import draw_page
from game.store.friends import Person
from game.ui import Action, Confirm, Prompt, Rect, Screen, Ui, theme, widgets
from game.words.friends import person_name, presence_words
from net.discovery.advert import Advert, Listing
from net.limits import MAX_NAME_CHARACTERS
from net.link import Key
from net.server.friends.messages import Named

if TYPE_CHECKING:
    from game.screens.app import App

SIDE_WIDTH = 340
CARD_HEIGHT = 88


class Line(NamedTuple):
    name: str
    detail: str
    light: str | None
    buttons: list[Command]
    icon: str = "user-round"


class FriendsPanel:
    def __init__(self, app: "App") -> None:
        self._app, self._shell = app, app.shell
        self._book, self._circle = app.profile.friends, app.shell.service(Circle)

    def build(self, ui: Ui, rect: Rect) -> None:
        side, body = rect.cut_left(SIDE_WIDTH, gap=24)
        self._draw_side(ui, side)
        tables = self._app.discovery.tables()
        nearby = {friend.key: table for table in tables for friend in self._book.at(table.advert)}
        if people := self._people(nearby):
            draw = partial(self._draw_row, ui, nearby)
            widgets.scroll_list(ui, "friends", body, people, ROW_HEIGHT, draw)
        else:
            advice = _(
                "Add a friend to see when they are at a table on your network. On a server, you "
                "can also see who is online, and invite them."
            )
            draw_empty(ui, body, "heart", _("No friends yet"), advice)

    def _draw_side(self, ui: Ui, rect: Rect) -> None:
        first, second = rect.rows(2, 8, CARD_HEIGHT)
        card = partial(widgets.menu_card, ui, fill=theme.RAISED)
        add = partial(ask_for_friend, self._app)
        recent = partial(self._shell.push, RecentDialog(self._app))
        how, whom = _("By their code or key"), _("From your last tables")
        card("add", first, "user-round-plus", _("Add a friend"), how, add, default=True)
        card("recent", second, "history", _("Recent players"), whom, recent)
        ui.hint(Action.TERTIARY, _("Add a friend"), add)
        switch, rect = rect.cut_bottom(48, gap=8)
        hidden = self._book.pages.hidden
        widgets.toggle(ui, "hidden", switch, _("Appear offline"), hidden, self._book.hide)
        self._draw_own_code(ui, rect.cut_bottom(156)[0])

    def _draw_own_code(self, ui: Ui, rect: Rect) -> None:
        me = Person(self._app.profile.identity.key)
        ui.panel(rect, theme.BACKGROUND, 14)
        buttons, words = rect.inset(14).cut_bottom(40, gap=8)
        label, code = words.cut_top(24)
        ui.text(_("Your friend code"), label, 15, 600, theme.MUTED, "centre")
        ui.text(me.code, code, 38, 800, theme.FOCUS, "centre")
        left, right = buttons.columns(2, gap=8)
        copy_code = partial(self._copy, me.code, _("The code is copied."))
        copy_key = partial(self._copy, me.key.hex(), _("Your public key is copied."))
        widgets.button(ui, "copy:code", left, _("Copy code"), copy_code, size=14)
        widgets.button(ui, "copy:key", right, _("Copy key"), copy_key, size=14)

    def _people(self, nearby: dict[Key, Listing]) -> list[Named | Person]:
        """What wants an answer, then who is about, then the rest."""
        inviting = {each.by for each in self._circle.invitations}

        def rank(friend: Person) -> tuple[bool, bool, str]:
            sighting = self._circle.sighting(friend.key)
            is_about = friend.key in nearby or (sighting and sighting.is_online)
            return friend.key not in inviting, not is_about, friend.label.casefold()

        return [*self._circle.asking, *sorted(self._book.pages.friends, key=rank)]

    def _draw_row(
        self, ui: Ui, nearby: dict[Key, Listing], who: Named | Person, rect: Rect
    ) -> None:
        name, detail, light, buttons, icon = (
            self._request(who) if isinstance(who, Named) else self._friend(who, nearby.get(who.key))
        )
        draw_person(ui, rect, name, detail, light=light, icon=icon, buttons=buttons)

    def _request(self, who: Named) -> Line:
        person = Person(who.key, who.name)
        add, ignore = partial(befriend, self._shell, who.key, who.name), self._book.remove
        buttons = [
            Command(f"add:{person.code}", "", _("Add"), add),
            Command(f"ignore:{person.code}", "x", _("Ignore"), partial(ignore, who.key)),
        ]
        detail = f"{_('Wants to be your friend')} · {person.code}"
        name = person_name(person, self._app.words)
        return Line(name, detail, theme.FOCUS, buttons, "user-round-plus")

    def _friend(self, friend: Person, table: Listing | None) -> Line:
        name, key = person_name(friend, self._app.words), f"join:{friend.code}"
        menu = partial(self._shell.push, Commands(name, list(self._commands(friend, name))))
        more = Command(f"more:{friend.code}", "ellipsis", _("More"), menu)
        if invitation := next((it for it in self._circle.invitations if it.by == friend.key), None):
            detail = invitation_words(invitation.game)
            join = Command(key, "", _("Join"), partial(accept, self._app, invitation))
            return Line(name, detail, theme.FOCUS, [join, more], "mail")
        if table:
            detail = _("{game}, on your network", game=game_title(table.advert.game))
            join = _way_in(key, table.advert, partial(enter_nearby, self._app, table))
            return Line(name, detail, theme.GAIN, [join, more])
        if (sighting := self._circle.sighting(friend.key)) is None:
            return Line(name, _("Not seen on your network"), None, [more])
        presence, connection = sighting.presence, sighting.tab.connection
        detail = presence_words(presence, game_title(presence.game), self._app.words)
        if not sighting.is_online:
            return Line(name, detail, None, [more])
        if len(self._circle.tabs) > 1:
            detail += f" · {self._app.words.mask(connection.title)}"
        if (row := presence.table) is None:
            return Line(name, detail, theme.GAIN, [more])
        enter = partial(self._app.online.slice(TablesTab, connection).enter, row)
        return Line(name, detail, theme.GAIN, [_way_in(key, row.advert, enter), more])

    def _commands(self, friend: Person, name: str) -> Iterator[Command]:
        yield Command("name", "pencil", _("Give a name"), partial(self._ask_for_name, friend))
        copy = partial(self._copy, friend.code, _("The code is copied."))
        yield Command("copy", "copy", _("Copy their code, {code}", code=friend.code), copy)
        words = _("You will no longer see each other online, or get each other’s invitations.")
        remove = partial(self._book.remove, friend.key)
        sure = Confirm(_("Remove {name}?", name=name), words, _("Remove"), remove)
        yield Command("remove", "user-round-x", _("Remove"), partial(self._shell.push, sure))

    def _ask_for_name(self, friend: Person) -> None:
        prompt = Prompt(
            _("Give a name"),
            partial(self._book.nickname, friend.key),
            value=friend.nickname,
            placeholder=self._app.words.mask(friend.name),
            message=_("Only you see it. Leave it empty to see their own."),
            limit=MAX_NAME_CHARACTERS,
        )
        self._shell.push(prompt)

    def _copy(self, text: str, notice: str) -> None:
        self._shell.copy(text)
        self._shell.toast(notice, "success")


class FriendsScreen(Screen):
    """The panel by itself, as it needs no server."""

    dismissable = True

    def __init__(self, app: "App") -> None:
        self._app, self._panel = app, FriendsPanel(app)
        self._shown: object = None

    def opened(self) -> None:
        self._app.profile.friends.reload()

    def tick(self, dt: float) -> None:
        if (state := nearby_state(self._app)) != self._shown:
            self._shown = state
            self.invalidate()

    def build(self, ui: Ui) -> None:
        self._panel.build(ui, draw_page(ui, self, _("Friends"))[1])


def _way_in(key: str, advert: Advert, enter: Callable[[bool], object]) -> Command:
    watch = (advert.started or advert.players >= advert.seats) and advert.spectators_allowed
    return Command(key, "", _("Watch") if watch else _("Join"), partial(enter, watch))
