"""Asking friends who are online to the table at which the player sits."""

from functools import partial

from game.i18n import _, pgettext
from game.screens.friends.circle import Circle, Sighting
from game.screens.friends.prompt import game_title
from game.screens.friends.rows import ROW_HEIGHT, draw_person, list_height
from game.screens.home.nearby import draw_empty
from game.screens.menus import Command
from game.store.friends import Person
from game.store.profile import Profile
from game.ui import Dialog, Rect, Ui, theme, widgets
from game.words.friends import person_name, presence_words
from game.words.manners import word_filter
from net.link import Key
from net.server.friends.messages import InviteFriend
from net.table.mirror import Mirror


class InviteFriendsDialog(Dialog):
    def __init__(self, profile: Profile, mirror: Mirror) -> None:
        self._book, self._mirror = profile.friends, mirror
        self._words = word_filter(profile.settings.word_filter)
        self._invited: set[Key] = set()

    def build(self, ui: Ui) -> None:
        circle, lobby = self.shell.service(Circle), self._mirror.lobby
        seen = ((friend, circle.sighting(friend.key)) for friend in self._book.pages.friends)
        about = [
            (friend, sighting)
            for friend, sighting in seen
            if sighting and sighting.is_online
            if not (lobby and lobby.person(friend.key))
        ]
        is_local = bool(about and lobby and not (lobby.served or lobby.via))
        height = 104 + list_height(len(about)) + 48 * is_local
        body = self.frame(ui, _("Friends who are online"), 680, height, icon="heart")
        if not about:
            advice = _("A friend is online when you have added each other, and share a server.")
            draw_empty(ui, body, "heart", _("Nobody to invite"), advice)
            return
        if is_local:
            note, body = body.cut_bottom(40, gap=8)
            words = _("This table is on your own network. A friend elsewhere may not reach it.")
            ui.paragraph(words, note, 14, colour=theme.MUTED, line_height=1.3)
        about.sort(key=lambda each: each[0].label.casefold())
        widgets.scroll_list(ui, "friends", body, about, ROW_HEIGHT, partial(self._row, ui))

    def _row(self, ui: Ui, seen: tuple[Person, Sighting], rect: Rect) -> None:
        friend, sighting = seen
        detail = presence_words(sighting.presence, game_title(sighting.presence.game), self._words)
        light = theme.GAIN
        if friend.key in self._invited:
            detail, light = _("Invited"), theme.FOCUS
        button = Command(
            f"invite:{friend.code}", "", pgettext("verb", "Invite"), partial(self._invite, *seen)
        )
        name = person_name(friend, self._words)
        draw_person(ui, rect, name, detail, light=light, buttons=[button])

    def _invite(self, friend: Person, sighting: Sighting) -> None:
        lobby, entered = self._mirror.lobby, self._mirror.entered
        if lobby and entered and entered.invite:
            call = InviteFriend(friend.key, str(entered.invite), lobby.game)
            sighting.tab.ask(call, lambda _none: self._invited.add(friend.key))
