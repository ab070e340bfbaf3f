"""Friends and playgroups in words, for the window and the terminal."""

from collections.abc import Sequence

from game.i18n import N_, _, ngettext
from game.store.friends import Person
from net.manners import WordFilter
from net.server.friends.messages import Presence
from net.server.groups.messages import Invitation

_DAY = 24 * 60 * 60
_STANDINGS = {
    "unanswered": N_("Has not added you yet"),
    "offline": N_("Offline"),
    "online": N_("Online now"),
    "playing": N_("At a private table"),
}
_ROLES = {"owner": N_("Owner"), "admin": N_("Admin"), "member": N_("Member")}


def person_name(person: Person, words: WordFilter) -> str:
    return person.nickname or words.mask(person.label)


def company_words(friends: Sequence[Person], words: WordFilter) -> str:
    """Who is at a table."""
    if len(friends) == 1:
        return _("With {name}", name=person_name(friends[0], words))
    return ngettext("With {n} friend", "With {n} friends", len(friends))


def presence_words(presence: Presence, game_title: str, words: WordFilter) -> str:
    if presence.table:
        table = words.mask(presence.table.advert.name)
        return _("{game}, at {table}", game=game_title, table=table)
    if presence.game:
        return _("Playing {game}", game=game_title)
    return _(_STANDINGS[presence.standing])


def role_words(role: str) -> str:
    return _(_ROLES[role])


def members_words(count: int) -> str:
    return ngettext("{n} member", "{n} members", count)


def uses_words(uses: int) -> str:
    return ngettext("For {n} person", "For {n} people", uses)


def invitation_words(invitation: Invitation) -> str:
    days = max(1, -(-invitation.seconds // _DAY))
    left = ngettext("ends within {n} day", "ends within {n} days", days)
    return f"{uses_words(invitation.uses)} · {left}"
