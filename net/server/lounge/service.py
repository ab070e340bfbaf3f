"""The lounge. It writes nothing to the disk: its talk ends with the process."""

from collections import deque
from collections.abc import Mapping
from typing import Any

from engine.games import GAMES
from net.limits import CHAT_KEPT
from net.link import Key
from net.server.config import Config, Section
from net.server.friends.service import Friends
from net.server.lounge import messages
from net.server.lounge.messages import MAX_PEOPLE_LISTED, Company, Person, Scene, Spoke
from net.server.messages import Call, Push
from net.server.rendezvous.service import Rendezvous
from net.server.service import Client, Commons, Handler, Refuse
from net.server.tables.service import WithTables
from net.table.lobby import tidy
from net.timing import Allowance

LINES_PER_SECOND = 1
LINE_BURST = 5
COMPANY_SECONDS = 1.0
"""Comings and goings are told together, at most this often."""


class LoungeConfig(Section, frozen=True, kw_only=True):
    enabled: bool = True


class Lounge(WithTables):
    name = "lounge"
    section = LoungeConfig
    totals = ("lounge_lines",)

    def __init__(self, server: Commons) -> None:
        super().__init__(server)
        self._inside: set[Client] = set()
        self._flags: dict[Key, str] = {}
        self._allowances: dict[Key, Allowance] = {}
        self._rooms = {game: deque[Spoke](maxlen=CHAT_KEPT) for game in GAMES}
        self._told: Company | None = None
        self._told_at = float("-inf")
        self._is_stale = False

    @classmethod
    def is_wanted(cls, config: Config) -> bool:
        return config[LoungeConfig].enabled

    def handlers(self) -> Mapping[type[Call[Any]], Handler]:
        return {
            messages.EnterLounge: self._enter,
            messages.LeaveLounge: self._leave,
            messages.ShowFlag: self._show_flag,
            messages.Say: self._say,
        }

    def on_arrive(self, client: Client, now: float) -> None:
        self._is_stale = True

    def on_move(self, key: Key, now: float) -> None:
        self._is_stale = True

    def on_leave(self, client: Client, now: float) -> None:
        self._is_stale = True
        self._inside.discard(client)
        if not self.server.clients_of(client.key):
            self._flags.pop(client.key, None)

    def next_timer(self) -> float | None:
        return self._told_at + COMPANY_SECONDS if self._is_stale and self._inside else None

    def tick(self, now: float) -> None:
        self._is_stale, self._told_at = False, now
        if (company := self._company()) != self._told:
            self._told = company
            self._tell(company)

    def _enter(self, client: Client, _call: messages.EnterLounge, _now: float) -> Scene:
        self._inside.add(client)
        self._told, self._is_stale = None, True
        return Scene(self._company(), tuple(line for room in self._rooms.values() for line in room))

    def _leave(self, client: Client, _call: messages.LeaveLounge, _now: float) -> None:
        self._inside.discard(client)
        self._is_stale = True

    def _show_flag(self, client: Client, call: messages.ShowFlag, _now: float) -> None:
        self._flags[client.key], self._is_stale = call.flag, True

    def _say(self, client: Client, call: messages.Say, now: float) -> None:
        if call.game not in self._rooms:
            raise Refuse("no_such_room")
        if not (text := tidy(call.text)):
            raise Refuse("bad_chat")
        if not self._allowance(client.key, now).take(now):
            raise Refuse("chatting_fast")
        line = Spoke(call.game, self._person(client), text, call.phrase)
        self._rooms[call.game].append(line)
        self.server.counts["lounge_lines"] += 1
        self._tell(line)

    def _allowance(self, key: Key, now: float) -> Allowance:
        """It outlasts the link, so calling again gains nothing, and goes once it is full."""
        rested = now - LINE_BURST / LINES_PER_SECOND
        self._allowances = {k: a for k, a in self._allowances.items() if a.next_at > rested}
        return self._allowances.setdefault(key, Allowance(LINES_PER_SECOND, LINE_BURST))

    def _company(self) -> Company:
        """Whoever appears offline to their friends is listed only while they look in."""
        server, friends = self.server, self.server.service(Friends)
        hidden = (friends.hidden() if friends else set()) - {each.key for each in self._inside}
        shown = (each for each in server.clients.values() if each.key not in hidden)
        firsts = [each for each in shown if server.clients_of(each.key)[0] is each]
        return Company(len(firsts), tuple(map(self._person, firsts[-MAX_PEOPLE_LISTED:])))

    def _person(self, client: Client) -> Person:
        homes = self.server.service(Rendezvous)
        at_table = bool(self.tables.where(client.key) or (homes and homes.where(client.key)))
        flag = self._flags.get(client.key, "")
        return Person(client.key, client.name, client.avatar, flag, at_table)

    def _tell(self, push: Push) -> None:
        for client in self._inside:
            self.server.push(client, push)
