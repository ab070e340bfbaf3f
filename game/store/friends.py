"""A player's friends, and whom they last played with. No server is needed to keep them."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import force_setattr, replace

from game.i18n import _
from game.store.document import Document, Versioned
from net.discovery.advert import Advert
from net.friendship import MAX_FRIENDS, MAX_IGNORED, friend_code, in_halves, present
from net.limits import MAX_NAME_CHARACTERS
from net.link import Key
from net.table.lobby import DeviceKey, Lobby, Name, tidy

FILE_NAME = "friends.json"
VERSION = 1
MAX_RECENT = 30


class FriendError(Exception):
    """A change that cannot be made. The message is for the player."""


class Person(Struct, frozen=True, omit_defaults=True):
    key: DeviceKey
    name: Name = ""
    """What they last called themselves."""
    nickname: Name = ""
    """What this player calls them. It never leaves the device."""

    @property
    def code(self) -> str:
        return in_halves(friend_code(self.key))

    @property
    def label(self) -> str:
        return self.nickname or self.name or self.code


class Pages(Versioned, frozen=True):
    friends: Annotated[tuple[Person, ...], Meta(max_length=MAX_FRIENDS)] = ()
    recent: Annotated[tuple[Person, ...], Meta(max_length=MAX_RECENT)] = ()
    """Whoever had a seat at this player's tables, latest first."""
    ignored: Annotated[tuple[DeviceKey, ...], Meta(max_length=MAX_IGNORED)] = ()
    """Whose wish to be friends is not shown."""
    hidden: bool = False
    """Whether servers tell friends that this player is offline."""

    def __post_init__(self) -> None:
        # A file that was merged by hand may name someone twice.
        for name, people in (("friends", self.friends), ("recent", self.recent)):
            force_setattr(self, name, tuple({person.key: person for person in people}.values()))


class FriendBook:
    def __init__(self, folder: Path) -> None:
        self._file = Document(folder / FILE_NAME, Pages(VERSION))
        self._met: list[Person] = []
        self._adverts: dict[Advert, list[Person]] = {}
        self._adverts_for = self.pages

    @property
    def pages(self) -> Pages:
        return self._file.value

    @property
    def strangers(self) -> list[Person]:
        """Recent players who are not friends."""
        return [person for person in self.pages.recent if not self.find(person.key)]

    def find(self, key: Key | None) -> Person | None:
        return next((friend for friend in self.pages.friends if friend.key == key), None)

    def at(self, advert: Advert) -> list[Person]:
        """The friends at a table on the network."""
        if self._adverts_for is not self.pages or len(self._adverts) > MAX_FRIENDS:
            self._adverts, self._adverts_for = {}, self.pages
        if advert not in self._adverts:
            friends = {friend.key: friend for friend in self.pages.friends}
            self._adverts[advert] = [friends[key] for key in present(advert, friends)]
        return self._adverts[advert]

    def add(self, key: Key, name: str = "") -> Person:
        """Raises `FriendError`."""

        def edit(pages: Pages) -> Pages:
            if self.find(key):
                return pages
            if len(pages.friends) >= MAX_FRIENDS:
                raise FriendError(_("You can keep {n} friends. Remove one first.", n=MAX_FRIENDS))
            met = next((person.name for person in pages.recent if person.key == key), "")
            friends = (*pages.friends, Person(key, _fitted(name) or met))
            return replace(pages, friends=friends, ignored=_without(pages.ignored, key))

        self._file.change(edit)
        return self.find(key) or Person(key)

    def nickname(self, key: Key, nickname: str) -> None:
        """An empty one brings back their own name."""
        self._revise(lambda f: replace(f, nickname=_fitted(nickname)) if f.key == key else f)

    def learn(self, names: dict[Key, str]) -> None:
        """Note what friends now call themselves."""
        if any(names.get(f.key, f.name) != f.name for f in self.pages.friends):
            self._revise(lambda f: replace(f, name=names.get(f.key, f.name)))

    def remove(self, key: Key) -> None:
        """Remove a friend or turn someone down. Either way, their asking is no longer shown."""
        self._file.change(
            lambda pages: replace(
                pages,
                friends=tuple(friend for friend in pages.friends if friend.key != key),
                ignored=(key, *_without(pages.ignored, key))[:MAX_IGNORED],
            )
        )

    def hide(self, hidden: bool) -> None:
        self._file.change(lambda pages: replace(pages, hidden=hidden))

    def meet(self, lobby: Lobby, me: Key) -> None:
        """Remember a table's players. The disk is left alone unless they have changed."""
        names = {who.key: who.name for who in reversed(lobby.players) if who.key and who.key != me}
        met = [Person(key, name) for key, name in sorted(names.items())]
        if not met or met == self._met:
            return
        self._met = met

        def edit(pages: Pages) -> Pages:
            earlier = (person for person in pages.recent if person.key not in names)
            return replace(pages, recent=(*met, *earlier)[:MAX_RECENT])

        self._file.change(edit)
        self.learn(names)

    def reload(self) -> None:
        self._file.load()

    def take_notices(self) -> list[str]:
        return self._file.take_notices()

    def _revise(self, edit: Callable[[Person], Person]) -> None:
        self._file.change(lambda pages: replace(pages, friends=tuple(map(edit, pages.friends))))


def _fitted(name: str) -> str:
    return tidy(name)[:MAX_NAME_CHARACTERS]


def _without(keys: tuple[Key, ...], key: Key) -> tuple[Key, ...]:
    return tuple(each for each in keys if each != key)
