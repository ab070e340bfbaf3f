"""What all of a player's servers say about their friends, and the invitations that wait."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from game.ui import Shell
from net.invite import Invite
from net.link import Key
from net.server.friends.messages import STANDINGS, Named, Presence

if TYPE_CHECKING:
    from game.screens.friends.tab import FriendsTab

INVITATION_SECONDS = 5 * 60
PROMPT_AGAIN_SECONDS = 2 * 60
"""After a prompt, that friend's invitations only wait in the list."""


class Sighting(NamedTuple):
    presence: Presence
    tab: "FriendsTab"

    @property
    def is_online(self) -> bool:
        return self.presence.standing in ("online", "playing")


@dataclass(slots=True)
class Invitation:
    by: Key
    invite: Invite
    game: str
    expires: float
    is_due: bool
    """Whether the player has yet to be prompted."""


class Circle:
    """A service of the shell, so that any screen can ask it."""

    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self.tabs: list[FriendsTab] = []
        """One for each server that is online."""
        self._invitations: dict[Key, Invitation] = {}
        self._quiet_until: dict[Key, float] = {}

    @property
    def invitations(self) -> list[Invitation]:
        """The latest from each friend, while it lasts."""
        now, is_friend = self._shell.now, self._is_friend
        return [it for it in self._invitations.values() if now < it.expires and is_friend(it.by)]

    @property
    def asking(self) -> list[Named]:
        """Who wants to be a friend."""
        ignored = self._shell.profile.friends.pages.ignored if self._shell.profile else ()
        everyone = {who.key: who for tab in self.tabs for who in tab.asking}
        return [
            who for key, who in everyone.items() if not (key in ignored or self._is_friend(key))
        ]

    @property
    def waiting(self) -> int:
        return len(self.asking) + len(self.invitations)

    def sighting(self, key: Key) -> Sighting | None:
        """From the server that knows most."""
        seen = (Sighting(tab.presences[key], tab) for tab in self.tabs if key in tab.presences)
        return max(seen, key=lambda it: STANDINGS.index(it.presence.standing), default=None)

    def receive(self, by: Key, invite: Invite, game: str) -> None:
        now = self._shell.now
        if self._is_friend(by):
            is_due = now >= self._quiet_until.get(by, now)
            self._invitations[by] = Invitation(by, invite, game, now + INVITATION_SECONDS, is_due)

    def take_due(self) -> Invitation | None:
        if due := next((each for each in self.invitations if each.is_due), None):
            due.is_due = False
            self._quiet_until[due.by] = self._shell.now + PROMPT_AGAIN_SECONDS
        return due

    def settle(self, invitation: Invitation) -> None:
        self._invitations.pop(invitation.by, None)

    def _is_friend(self, key: Key) -> bool:
        return bool(self._shell.profile and self._shell.profile.friends.find(key))
