"""Table talk as this player reads it: quick phrases in their language, and rude words masked."""

from msgspec.structs import replace

from game.i18n import N_, _
from net.manners import WordFilter
from net.table import news, requests
from net.table.lobby import Lobby, Occupant
from net.table.reasons import REFUSALS

PHRASES = {
    "hello": N_("Hello, everyone!"),
    "luck": N_("Good luck!"),
    "nice": N_("Nice move!"),
    "oops": N_("Oops!"),
    "thanks": N_("Thank you!"),
    "wait": N_("One moment, please."),
    "go": N_("Your turn!"),
    "deal": N_("Shall we make a deal?"),
    "gg": N_("Good game!"),
    "again": N_("One more game?"),
}
"""By the id that travels."""
EMOJI = "🙂😂😮😢😡😎🤔😴👍👎👏🙏🎉🔥💰🎲🏠💜"


def name_problem(name: str, words: WordFilter) -> str | None:
    if not name:
        return _("Type a name.")
    return _(REFUSALS["rude_name"]) if words.objects_to(name) else None


def quick_phrase(phrase: str) -> requests.Chat:
    """The English goes along, for a reader whose Parlour does not know the id."""
    return requests.Chat(PHRASES[phrase], phrase)


def said_words(said: news.Said) -> str:
    return _("{name}: {text}", name=said.name, text=said.text)


def as_read(item: news.News, words: WordFilter) -> news.News:
    """Names are masked too, because the host's own filter may be off."""
    match item:
        case news.Said():
            text = _(PHRASES[item.phrase]) if item.phrase in PHRASES else words.mask(item.text)
            return replace(item, name=words.mask(item.name), text=text)
        case news.Notice():
            return replace(item, name=words.mask(item.name))
        case news.Paused():
            return replace(item, waiting_for=tuple(map(words.mask, item.waiting_for)))
        case news.LobbyChanged():
            return replace(item, lobby=_masked_lobby(item.lobby, words))
    return item


def _masked_lobby(lobby: Lobby, words: WordFilter) -> Lobby:
    def masked(who: Occupant) -> Occupant:
        return replace(who, name=words.mask(who.name))

    return replace(
        lobby,
        settings=replace(lobby.settings, title=words.mask(lobby.settings.title)),
        seats=tuple(who and masked(who) for who in lobby.seats),
        gallery=tuple(map(masked, lobby.gallery)),
        knocks=tuple(replace(knock, name=words.mask(knock.name)) for knock in lobby.knocks),
    )
