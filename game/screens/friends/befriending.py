"""What any screen can do about friends, with only its shell."""

from game.i18n import _
from game.store.friends import FriendError, Person
from game.ui import Shell
from game.words.friends import person_name
from game.words.manners import word_filter
from net.link import Key


def friend_of(shell: Shell, key: Key | None) -> Person | None:
    return shell.profile.friends.find(key) if shell.profile else None


def befriend(shell: Shell, key: Key, name: str = "") -> None:
    if (profile := shell.profile) is None:
        return
    try:
        friend = profile.friends.add(key, name)
    except FriendError as error:
        shell.toast(str(error), "warning")
    else:
        shown = person_name(friend, word_filter(profile.settings.word_filter))
        shell.toast(_("{name} is among your friends.", name=shown), "success")
