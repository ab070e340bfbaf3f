"""Adding a friend: by their code or key, or from the players of recent tables."""

from functools import partial
from typing import TYPE_CHECKING

from game.i18n import _
from game.online.connection import Refusal
from game.online.friends import identify, is_answer
from game.screens.friends.befriending import befriend
from game.screens.friends.circle import Circle
from game.screens.friends.rows import ROW_HEIGHT, draw_person, list_height
from game.screens.home.nearby import draw_empty
from game.screens.menus import Command
from game.store.friends import FriendError, Person
from game.ui import Dialog, Prompt, Rect, Ui, widgets
from game.words.friends import person_name
from game.words.online import refusal_words
from net.friendship import MAX_TYPED_CHARACTERS
from net.server.friends.messages import FindFriend, Named

if TYPE_CHECKING:
    from game.screens.app import App
    from game.screens.friends.tab import FriendsTab


def ask_for_friend(app: "App", text: str = "", problem: str | None = None) -> None:
    tabs = app.shell.service(Circle).tabs

    def check(text: str) -> str | None:
        try:
            found = identify(app.profile, text)
        except FriendError as error:
            return str(error)
        if isinstance(found, str) and not tabs:
            return _("With no server, add them by their key, or after playing with them.")
        return None

    def add(text: str) -> None:
        if isinstance(found := identify(app.profile, text), Person):
            befriend(app.shell, found.key)
        else:
            _look_up(app, text, found, tabs[:], Refusal("no_such_friend_code"))

    prompt = Prompt(
        _("Add a friend"),
        add,
        value=text,
        placeholder="7K2M-X9QD",
        message=_("Type their friend code, or paste their key."),
        submit=_("Add"),
        limit=MAX_TYPED_CHARACTERS,
        check=check,
    )
    prompt.problem = problem
    app.shell.push(prompt)


def _look_up(app: "App", text: str, code: str, tabs: list["FriendsTab"], last: Refusal) -> None:
    """Ask each server in turn."""

    def found(who: Named) -> None:
        if is_answer(who, code):
            befriend(app.shell, who.key, who.name)
        else:
            go_on(Refusal("unreadable"))

    go_on = partial(_look_up, app, text, code, tabs[1:])
    if tabs:
        tabs[0].ask(FindFriend(code), found, go_on)
    else:
        ask_for_friend(app, text, refusal_words(last.code))


class RecentDialog(Dialog):
    def __init__(self, app: "App") -> None:
        self._app = app

    def build(self, ui: Ui) -> None:
        people = self._app.profile.friends.strangers
        body = self.frame(
            ui, _("Recent players"), 640, 104 + list_height(len(people)), icon="history"
        )
        if people:
            widgets.scroll_list(ui, "recent", body, people, ROW_HEIGHT, partial(self._row, ui))
        else:
            advice = _("Whoever you sit at a table with appears here, ready to be added.")
            draw_empty(ui, body, "history", _("Nobody new"), advice)

    def _row(self, ui: Ui, person: Person, rect: Rect) -> None:
        add = partial(befriend, self.shell, person.key)
        button = Command(f"add:{person.code}", "", _("Add"), add)
        draw_person(ui, rect, person_name(person, self._app.words), person.code, buttons=[button])
