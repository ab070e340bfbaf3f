"""What the window and the terminal both do between a profile's friends and a server."""

from game.i18n import _
from game.online.connection import Connection
from game.store.friends import FriendBook, FriendError, Person
from game.store.profile import Profile
from net.friendship import FRIEND_CODE_CHARACTERS, friend_code, read_code, read_key
from net.invite import Invite, TargetError, parse_target
from net.server.friends.messages import Invited, Named, Roll, ShareFriends


def shared(book: FriendBook) -> ShareFriends:
    """Keys alone: a server is told no name."""
    pages = book.pages
    return ShareFriends(tuple(friend.key for friend in pages.friends), pages.ignored, pages.hidden)


def learn_names(book: FriendBook, roll: Roll) -> None:
    book.learn({each.key: each.name for each in roll.friends if each.name})


def identify(profile: Profile, text: str) -> Person | str:
    """Whom a key or a code names, or else the code to ask a server about. Raises `FriendError`."""
    own, pages = profile.identity.key, profile.friends.pages
    key, code = read_key(text), read_code(text, FRIEND_CODE_CHARACTERS)
    if key == own or code == friend_code(own):
        raise FriendError(_("That is you. Ask your friend for theirs."))
    if key:
        return Person(key)
    if code is None:
        raise FriendError(_("A friend code has 8 characters, and a key has 64."))
    known = (*pages.friends, *pages.recent)
    return next((person for person in known if friend_code(person.key) == code), code)


def is_answer(found: Named, code: str) -> bool:
    """A server cannot put another key in a friend's place."""
    return friend_code(found.key) == code


def invite_in(invited: Invited, connection: Connection) -> Invite | None:
    """A table of the server's own is called where this device knows the server to be."""
    try:
        invite = parse_target(invited.link)
    except TargetError:
        return None
    if not isinstance(invite, Invite):
        return None
    if invite.key == connection.key:
        return Invite((connection.address,), invite.key, invite.table_id, invite.secret)
    return invite
