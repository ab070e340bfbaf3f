"""Friends see each other once each has added the other. Nobody else learns anything."""

from collections.abc import Mapping
from typing import Any

from net.friendship import FRIEND_CODE_CHARACTERS, friend_code, read_code
from net.invite import Invite, TargetError, parse_target
from net.link import Key
from net.server.friends import messages
from net.server.friends.messages import Named, Presence, Roll
from net.server.guessing import Guesses
from net.server.messages import Call
from net.server.rendezvous.service import Rendezvous
from net.server.service import Client, Commons, Handler, Refuse, Watchers
from net.server.tables.hosted import HostedTable
from net.server.tables.service import WithTables

KEPT_SECONDS = 180 * 24 * 60 * 60
"""After this long away, someone is forgotten. Their game tells it all again when they return."""

_SCHEMA = """
CREATE TABLE friend_people (
    key BLOB PRIMARY KEY, code TEXT NOT NULL, name TEXT NOT NULL, hidden INTEGER NOT NULL,
    seen REAL NOT NULL
);
CREATE INDEX friend_people_by_age ON friend_people (seen);
CREATE INDEX friend_people_by_code ON friend_people (code);
CREATE TABLE friend_wishes (
    key BLOB NOT NULL REFERENCES friend_people ON DELETE CASCADE,
    other BLOB NOT NULL, wanted INTEGER NOT NULL, PRIMARY KEY (key, other)
);
CREATE INDEX friend_wishes_by_other ON friend_wishes (other)
"""
_MUTUAL = """
SELECT them.key, them.name, them.hidden FROM friend_wishes mine
JOIN friend_wishes theirs ON theirs.key = mine.other AND theirs.other = mine.key
JOIN friend_people them ON them.key = mine.other
WHERE mine.key = ? AND mine.wanted AND theirs.wanted
"""
_ASKING = """
SELECT them.key, them.name FROM friend_wishes theirs
JOIN friend_people them ON them.key = theirs.key
WHERE theirs.other = ? AND theirs.wanted AND NOT EXISTS (
    SELECT 1 FROM friend_wishes WHERE key = theirs.other AND other = theirs.key
) ORDER BY theirs.rowid DESC LIMIT ?
"""


class Friends(WithTables):
    name = "friends"
    migrations = (_SCHEMA,)
    totals = ("friend_invitations",)

    def __init__(self, server: Commons) -> None:
        super().__init__(server)
        self._guesses = Guesses()
        self._watchers = Watchers(server, messages.FriendsChanged())
        self._playing: dict[Client, str] = {}
        self._invited: dict[tuple[Key, Key], float] = {}
        """When each invitation may be sent again, earliest first."""

    def handlers(self) -> Mapping[type[Call[Any]], Handler]:
        return {
            messages.ShareFriends: self._share,
            messages.ListFriends: lambda client, _call, _now: self._roll(client),
            messages.FindFriend: self._find,
            messages.Playing: self._play,
            messages.InviteFriend: self._invite,
        }

    def hidden(self) -> set[Key]:
        """Whoever has chosen to appear offline."""
        return {key for (key,) in self.db.rows("SELECT key FROM friend_people WHERE hidden")}

    def on_arrive(self, client: Client, now: float) -> None:
        today = self.server.calendar()
        self.db.execute("UPDATE friend_people SET seen = ? WHERE key = ?", today, client.key)
        self.db.execute("DELETE FROM friend_people WHERE seen < ?", today - KEPT_SECONDS)
        self._moved(client.key)

    def on_leave(self, client: Client, now: float) -> None:
        self._watchers.discard(client)
        self._playing.pop(client, None)
        self._moved(client.key)

    def on_move(self, key: Key, now: float) -> None:
        self._moved(key)

    def on_table(self, table: HostedTable, now: float) -> None:
        if self._watchers and not (table.terms.private or table.terms.group):
            for key in table.present:
                self._moved(key)

    def _share(self, client: Client, call: messages.ShareFriends, now: float) -> Roll:
        key, execute = client.key, self.db.execute
        was = self.db.row("SELECT name, hidden FROM friend_people WHERE key = ?", key)
        execute(
            "INSERT INTO friend_people VALUES (?, ?, ?, ?, ?) ON CONFLICT (key)"
            " DO UPDATE SET name = excluded.name, hidden = excluded.hidden",
            *(key, friend_code(key), client.name, call.hidden, self.server.calendar()),
        )
        before = dict(self.db.rows("SELECT other, wanted FROM friend_wishes WHERE key = ?", key))
        after = dict.fromkeys(call.ignored, False) | dict.fromkeys(call.friends, True)
        after.pop(key, None)
        for other in before.keys() - after.keys():
            execute("DELETE FROM friend_wishes WHERE key = ? AND other = ?", key, other)
        for other, wanted in after.items() - before.items():
            execute("REPLACE INTO friend_wishes VALUES (?, ?, ?)", key, other, wanted)
        # Someone who is turned down is not told: to them it stays unanswered.
        self._watchers.tell(
            each for each in {*before, *after} if bool(before.get(each)) != bool(after.get(each))
        )
        if was != (client.name, call.hidden):
            self._watchers.tell(self._mutual(key))
            self.server.tell_move(key, now)
        return self._roll(client)

    def _roll(self, client: Client) -> Roll:
        self._watchers.add(client)
        key, mutual = client.key, self._mutual(client.key)
        added = self.db.rows("SELECT other FROM friend_wishes WHERE key = ? AND wanted", key)
        friends = tuple(
            self._presence(key, other, *mutual[other])
            if other in mutual
            else Presence(other, "unanswered")
            for (other,) in added
        )
        asking = self.db.rows(_ASKING, key, messages.MAX_ASKING)
        return Roll(friends, tuple(Named(*row) for row in asking))

    def _presence(self, viewer: Key, key: Key, name: str, hidden: bool) -> Presence:
        clients, table = self.server.clients_of(key), self.tables.where(key)
        if hidden or not (clients or table):
            return Presence(key, "offline", name)
        rendezvous = self.server.service(Rendezvous)
        if table is None and rendezvous and (home := rendezvous.where(key)):
            row = home.row(viewer)
            return Presence(key, "playing", name, row.advert.game if row else "", row)
        if table is None:
            game = next(filter(None, map(self._playing.get, clients)), "")
            return Presence(key, "playing" if game else "online", name, game)
        if table.terms.private or self._is_kept_out(viewer, table):
            return Presence(key, "playing", name)
        return Presence(key, "playing", name, table.lobby.game, table.row(viewer))

    def _find(self, client: Client, call: messages.FindFriend, now: float) -> Named:
        self._guesses.check(client, now)
        # A code stays with the first key that had it, so another cannot be made to pass for it.
        found = self.db.row(
            "SELECT key, name FROM friend_people WHERE code = ? ORDER BY rowid LIMIT 1",
            read_code(call.code, FRIEND_CODE_CHARACTERS),
        )
        if found is None:
            self._guesses.missed(client, now)
            raise Refuse("no_such_friend_code")
        return Named(*found)

    def _play(self, client: Client, call: messages.Playing, _now: float) -> None:
        self._playing[client] = call.game
        self._moved(client.key)

    def _invite(self, client: Client, call: messages.InviteFriend, now: float) -> None:
        is_hidden = self._mutual(client.key).get(call.to, ("", True))[1]
        if is_hidden or not self.server.clients_of(call.to):
            raise Refuse("friend_not_here")
        table = self.tables.all.get(_invite_in(call.link).table_id)
        if table and self._is_kept_out(call.to, table):
            raise Refuse("friend_kept_out")
        while self._invited and now >= next(iter(self._invited.values())):
            del self._invited[next(iter(self._invited))]
        if (client.key, call.to) in self._invited:
            raise Refuse("invited_already")
        self._invited[client.key, call.to] = now + messages.INVITE_AGAIN_SECONDS
        self.server.counts["friend_invitations"] += 1
        game = call.game or (table.lobby.game if table else "")
        self.server.push(call.to, messages.Invited(client.key, call.link, game))

    def _is_kept_out(self, key: Key, table: HostedTable) -> bool:
        return self.server.objection(lambda each: each.check_entry(key, table)) is not None

    def _mutual(self, key: Key) -> dict[Key, tuple[str, bool]]:
        """Each friend's name, and whether they are hidden."""
        return {other: (name, bool(hidden)) for other, name, hidden in self.db.rows(_MUTUAL, key)}

    def _moved(self, key: Key) -> None:
        """Even the moment of a push would give away someone who is hidden."""
        if not self.db.value("SELECT hidden FROM friend_people WHERE key = ?", key):
            self._watchers.tell(self._mutual(key))


def _invite_in(link: str) -> Invite:
    try:
        target = parse_target(link)
    except TargetError as error:
        raise Refuse("malformed", str(error)) from None
    if not isinstance(target, Invite):
        raise Refuse("malformed")
    return target
