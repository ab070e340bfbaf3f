"""Playgroups. A member can act only on those of a lower rank."""

from collections.abc import Iterable, Mapping
from typing import Any

from net.friendship import read_code, spell
from net.link import Key
from net.server.groups import messages
from net.server.groups.messages import RANKS, Group, Invitation, Member, Role
from net.server.guessing import Guesses
from net.server.messages import Call
from net.server.service import Client, Commons, Handler, Refuse, Watchers
from net.server.tables.hosted import HostedTable
from net.server.tables.service import WithTables
from net.table.lobby import tidy

ID_BYTES = 8
INVITATION_SECONDS = messages.INVITATION_DAYS * 24 * 60 * 60

_SCHEMA = """
CREATE TABLE groups (id TEXT PRIMARY KEY, name TEXT NOT NULL);
CREATE TABLE group_members (
    group_id TEXT NOT NULL REFERENCES groups ON DELETE CASCADE,
    key BLOB NOT NULL, name TEXT NOT NULL, role TEXT NOT NULL,
    PRIMARY KEY (group_id, key)
);
CREATE INDEX group_members_by_key ON group_members (key);
CREATE TABLE group_invitations (
    code TEXT PRIMARY KEY,
    group_id TEXT NOT NULL REFERENCES groups ON DELETE CASCADE,
    maker BLOB NOT NULL, uses INTEGER NOT NULL, expires REAL NOT NULL
);
CREATE INDEX group_invitations_by_group ON group_invitations (group_id);
CREATE TABLE group_barred (
    code TEXT NOT NULL REFERENCES group_invitations ON DELETE CASCADE,
    key BLOB NOT NULL,
    PRIMARY KEY (code, key)
)
"""


class Groups(WithTables):
    name = "groups"
    migrations = (_SCHEMA,)

    def __init__(self, server: Commons) -> None:
        super().__init__(server)
        self._guesses = Guesses()
        self._watchers = Watchers(server, messages.GroupsChanged())

    def handlers(self) -> Mapping[type[Call[Any]], Handler]:
        return {
            messages.ListGroups: self._list,
            messages.CreateGroup: self._create,
            messages.JoinGroup: self._join,
            messages.RenameGroup: self._rename,
            messages.MakeInvitation: self._invite,
            messages.WithdrawInvitation: self._withdraw,
            messages.SetRole: self._set_role,
            messages.Kick: self._kick,
            messages.LeaveGroup: self._leave,
            messages.DisbandGroup: self._disband,
        }

    def metrics(self) -> Iterable[tuple[str, float]]:
        return [("groups", self.db.value("SELECT count(*) FROM groups"))]

    def check_entry(self, key: Key, table: HostedTable) -> None:
        if table.terms.group and not self._role(table.terms.group, key):
            raise Refuse("no_such_table")

    def check_order(self, key: Key, group: str) -> None:
        if group:
            self._require(group, key, "member")

    def on_arrive(self, client: Client, now: float) -> None:
        sql = "UPDATE group_members SET name = ?1 WHERE key = ?2 AND name != ?1"
        self.db.execute(sql, client.name, client.key)

    def on_leave(self, client: Client, now: float) -> None:
        self._watchers.discard(client)

    # Calls

    def _list(self, client: Client, _call: messages.ListGroups, _now: float) -> tuple[Group, ...]:
        self._watchers.add(client)
        return tuple(self._view(group, client.key) for group in self._groups_of(client.key))

    def _create(self, client: Client, call: messages.CreateGroup, _now: float) -> Group:
        group = self.server.entropy(ID_BYTES).hex()
        self.db.execute("INSERT INTO groups VALUES (?, ?)", group, self._fit_name(call.name))
        return self._admit(group, client, "owner")

    def _join(self, client: Client, call: messages.JoinGroup, now: float) -> Group:
        self._guesses.check(client, now)
        code = read_code(call.code, messages.INVITATION_CHARACTERS)
        group = self.db.value(
            "SELECT group_id FROM group_invitations WHERE code = ?1 AND expires > ?2"
            " AND NOT EXISTS (SELECT 1 FROM group_barred WHERE code = ?1 AND key = ?3)",
            *(code, self.server.calendar(), client.key),
        )
        if group is None:
            self._guesses.missed(client, now)
            raise Refuse("no_such_invitation")
        if self._role(group, client.key):
            return self._view(group, client.key)
        self.db.execute("UPDATE group_invitations SET uses = uses - 1 WHERE code = ?", code)
        self.db.execute("DELETE FROM group_invitations WHERE code = ? AND uses < 1", code)
        self.tables.changed(now)
        return self._admit(group, client, "member")

    def _rename(self, client: Client, call: messages.RenameGroup, _now: float) -> None:
        self._require(call.group, client.key, "admin")
        name = self._fit_name(call.name)
        self.db.execute("UPDATE groups SET name = ? WHERE id = ?", name, call.group)
        self._tell(call.group)

    def _invite(self, client: Client, call: messages.MakeInvitation, _now: float) -> Invitation:
        self._require(call.group, client.key, "admin")
        today = self.server.calendar()
        self.db.execute("DELETE FROM group_invitations WHERE expires <= ?", today)
        if len(self._invitations(call.group)) >= messages.MAX_INVITATIONS:
            raise Refuse("too_many_invitations")
        code = spell(self.server.entropy(messages.INVITATION_CHARACTERS))
        self.db.execute(
            "INSERT INTO group_invitations VALUES (?, ?, ?, ?, ?)",
            *(code, call.group, client.key, call.uses, today + INVITATION_SECONDS),
        )
        self._tell(call.group)
        return Invitation(code, call.uses, INVITATION_SECONDS)

    def _withdraw(self, client: Client, call: messages.WithdrawInvitation, _now: float) -> None:
        self._require(call.group, client.key, "admin")
        code = read_code(call.code, messages.INVITATION_CHARACTERS)
        sql = "DELETE FROM group_invitations WHERE group_id = ? AND code = ?"
        if not self.db.execute(sql, call.group, code).rowcount:
            raise Refuse("no_such_invitation")
        self._tell(call.group)

    def _set_role(self, client: Client, call: messages.SetRole, _now: float) -> None:
        self._require(call.group, client.key, "owner")
        self._require_above(call.group, client.key, call.key)
        sql = "UPDATE group_members SET role = ? WHERE group_id = ? AND key = ?"
        self.db.execute(sql, call.role, call.group, call.key)
        if call.role == "owner":
            self.db.execute(sql, "admin", call.group, client.key)
        elif call.role == "member":
            self._withdraw_all(call.group, call.key)
        self._tell(call.group)

    def _kick(self, client: Client, call: messages.Kick, now: float) -> None:
        self._require_above(call.group, client.key, call.key)
        self.db.execute(
            "REPLACE INTO group_barred SELECT code, ? FROM group_invitations WHERE group_id = ?",
            *(call.key, call.group),
        )
        self._remove(call.group, call.key, now)

    def _leave(self, client: Client, call: messages.LeaveGroup, now: float) -> None:
        if self._require(call.group, client.key, "member") != "owner":
            self._remove(call.group, client.key, now)
        elif len(self._members(call.group)) > 1:
            raise Refuse("hand_over_first")
        else:
            self._disband(client, messages.DisbandGroup(call.group), now)

    def _disband(self, client: Client, call: messages.DisbandGroup, now: float) -> None:
        self._require(call.group, client.key, "owner")
        self._tell(call.group)
        for table in self._tables(call.group):
            self.tables.close(table, "table_closed", now)
        self.db.execute("DELETE FROM groups WHERE id = ?", call.group)

    # Membership

    def _admit(self, group: str, client: Client, role: Role) -> Group:
        if len(self._groups_of(client.key)) >= messages.MAX_GROUPS_EACH:
            raise Refuse("too_many_groups")
        if len(self._members(group)) >= messages.MAX_MEMBERS:
            raise Refuse("group_full")
        sql = "INSERT INTO group_members VALUES (?, ?, ?, ?)"
        self.db.execute(sql, group, client.key, client.name, role)
        self._tell(group)
        return self._view(group, client.key)

    def _remove(self, group: str, key: Key, now: float) -> None:
        self._tell(group)
        self._withdraw_all(group, key)
        self.db.execute("DELETE FROM group_members WHERE group_id = ? AND key = ?", group, key)
        self.tables.changed(now)
        for table in self._tables(group):
            self.tables.put_out(table, key, now)

    def _withdraw_all(self, group: str, maker: Key) -> None:
        sql = "DELETE FROM group_invitations WHERE group_id = ? AND maker = ?"
        self.db.execute(sql, group, maker)

    def _require(self, group: str, key: Key, least: Role) -> Role:
        if (role := self._role(group, key)) is None:
            raise Refuse("no_such_group")
        if RANKS[role] < RANKS[least]:
            raise Refuse("outranked")
        return role

    def _require_above(self, group: str, key: Key, other: Key) -> None:
        role = self._require(group, key, "admin")
        if (theirs := self._role(group, other)) is None:
            raise Refuse("no_such_member")
        if RANKS[role] <= RANKS[theirs]:
            raise Refuse("outranked")

    def _fit_name(self, name: str) -> str:
        if not tidy(name) or self.server.words.objects_to(name):
            raise Refuse("bad_group_name")
        return tidy(name)

    def _tell(self, group: str) -> None:
        self._watchers.tell(member.key for member in self._members(group))

    # Reading

    def _role(self, group: str, key: Key) -> Role | None:
        sql = "SELECT role FROM group_members WHERE group_id = ? AND key = ?"
        role: Role | None = self.db.value(sql, group, key)
        return role

    def _groups_of(self, key: Key) -> list[str]:
        sql = "SELECT group_id FROM group_members WHERE key = ? ORDER BY rowid"
        return [group for (group,) in self.db.rows(sql, key)]

    def _members(self, group: str) -> tuple[Member, ...]:
        rows = self.db.rows("SELECT key, name, role FROM group_members WHERE group_id = ?", group)
        members = (Member(*row) for row in rows)
        return tuple(sorted(members, key=lambda who: (-RANKS[who.role], who.name.casefold())))

    def _invitations(self, group: str) -> tuple[Invitation, ...]:
        rows = self.db.rows(
            "SELECT code, uses, CAST(expires - ?2 AS INTEGER) FROM group_invitations"
            " WHERE group_id = ?1 AND expires > ?2 ORDER BY rowid DESC",
            *(group, self.server.calendar()),
        )
        return tuple(Invitation(*row) for row in rows)

    def _tables(self, group: str) -> list[HostedTable]:
        return [table for table in self.tables.all.values() if table.terms.group == group]

    def _view(self, group: str, key: Key) -> Group:
        role = self._require(group, key, "member")
        name = self.db.value("SELECT name FROM groups WHERE id = ?", group)
        invitations = self._invitations(group) if role != "member" else ()
        return Group(group, name, role, self._members(group), invitations)
