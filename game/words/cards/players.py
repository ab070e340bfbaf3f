"""The sentences for players' totals, hands, secret choices and talk."""

from engine.cardtable.flow import choices, commander, hand, life, talk, trackers
from game.i18n import N_, _, number
from game.words.cards.telling import Teller, says
from game.words.cards.terms import BADGES, card_name

NOTICES = {
    "wait": N_("Wait!"),
    "responding": N_("I’m responding."),
    "ok": N_("OK."),
    "pass": N_("I pass."),
    "your_turn": N_("Your turn."),
    "thinking": N_("I’m thinking…"),
    "hello": N_("Hello!"),
    "good_luck": N_("Good luck!"),
    "have_fun": N_("Have fun!"),
    "thanks": N_("Thanks!"),
    "youre_welcome": N_("You’re welcome."),
    "sorry": N_("Sorry!"),
    "no_problem": N_("No problem."),
    "nice_play": N_("Nice play!"),
    "oops": N_("Oops!"),
    "wow": N_("Wow!"),
    "be_right_back": N_("Be right back."),
    "back": N_("I’m back."),
    "good_game": N_("Good game!"),
    "goodbye": N_("Goodbye!"),
}
TRACKERS = {
    "energy": N_("energy"),
    "experience": N_("experience"),
    "storm": N_("storm"),
    "rad": N_("rad"),
    "mana": N_("mana"),
    "speed": N_("speed"),
}
TITLES = {
    ("monarch", True): N_("{player} became the monarch."),
    ("monarch", False): N_("{player} is no longer the monarch."),
    ("initiative", True): N_("{player} took the initiative."),
    ("initiative", False): N_("{player} lost the initiative."),
    ("blessing", True): N_("{player} got the city’s blessing."),
    ("blessing", False): N_("{player} lost the city’s blessing."),
}
DAYTIMES = {
    "day": N_("It is day."),
    "night": N_("It is night."),
    None: N_("It is neither day nor night."),
}


def tracker_name(name: str) -> str:
    return _(TRACKERS[name]) if name in TRACKERS else name


def _life(t: Teller, e: life.LifeChanged) -> str:
    lost, gained = (
        N_("{player} lost {amount} life, and has {life}."),
        N_("{player} gained {amount} life, and has {life}."),
    )
    return t.behalf(e.player, lost if e.change < 0 else gained, amount=number(abs(e.change)))


def _total(t: Teller, player: int, what: str, change: int, total: int) -> str:
    template = N_("{player}: {what} {change}, now {total}.")
    return t.behalf(player, template, what=what, change=f"{change:+}", total=number(total))


def _damaged(t: Teller, e: commander.CommanderDamaged) -> str:
    what = _("damage from {commander}", commander=card_name(e.name))
    return _total(t, e.player, what, e.change, e.total)


def _cast(t: Teller, e: commander.CommanderCast) -> str:
    template = N_("The tax for casting {commander} was {tax}.")
    return t.say(template, commander=card_name(e.name), tax=e.tax)


def _taxed(t: Teller, e: commander.TaxChanged) -> str:
    return t.say(
        N_("{name} changed {commander}: casts {casts}, tax {tax}."), commander=card_name(e.name)
    )


def _revealed(t: Teller, e: choices.ChoicesRevealed) -> str:
    told = (
        f"{t.who(it.seat)}: {t.who(int(it.value)) if it.kind == 'player' else it.value}"
        for it in e.choices
    )
    return t.say(N_("{name} revealed the secret choices. {choices}."), choices="; ".join(told))


def _hand(t: Teller, e: hand.HandRevealed) -> str:
    if not e.to:
        return t.behalf(e.player, N_("{player} revealed a hand of {cards}."))
    return t.behalf(
        e.player, N_("{player} showed {players} a hand of {cards}."), players=t.who(*e.to)
    )


def _concealed(t: Teller, e: hand.HandConcealed) -> str:
    hid, left = N_("{name} hid the hand again."), N_("{name} stopped looking at {player}’s hand.")
    return t.say(hid if e.seat == e.player else left)


def _discarded(t: Teller, e: hand.Discarded) -> str:
    blind, chosen = N_("{player} discarded {cards} at random."), N_("{player} discarded {cards}.")
    return t.behalf(e.player, blind if e.at_random else chosen)


def _badge(t: Teller, e: talk.BadgeChanged) -> str:
    if e.badge is None:
        return t.say(N_("{name} cleared their status."))
    return f"{t.who(e.seat)} [{_(BADGES[e.badge])}]"


ROWS = (
    says(life.LifeChanged, "player", _life),
    says(life.Drained, "player", N_("{name} drained {amount} from each opponent.")),
    says(
        life.Credited,
        "player",
        lambda t, e: t.say(N_("{source} cost {player} {amount} life."), source=card_name(e.source)),
    ),
    says(commander.CommanderCast, "player", _cast),
    says(commander.TaxChanged, "player", _taxed),
    says(commander.CommanderDamaged, "player", _damaged),
    says(
        trackers.PoisonChanged,
        "player",
        lambda t, e: _total(t, e.player, _("poison"), e.change, e.poison),
    ),
    says(
        trackers.TrackerChanged,
        "player",
        lambda t, e: _total(t, e.player, tracker_name(e.name), e.change, e.value),
    ),
    says(trackers.TitleChanged, "player", lambda t, e: t.say(TITLES[e.title, e.held])),
    says(trackers.DaytimeChanged, "table", lambda t, e: t.say(DAYTIMES[e.daytime])),
    says(choices.ChoseSecretly, "player", N_("{name} made a secret choice.")),
    says(choices.ChoicesRevealed, "player", _revealed),
    says(hand.HandArranged, "card", N_("{name} rearranged their hand.")),
    says(hand.HandRevealed, "card", _hand),
    says(hand.HandInspected, "card", N_("{name} looked at {player}’s hand: {cards}.")),
    says(hand.HandConcealed, "card", _concealed),
    says(hand.Discarded, "move", _discarded),
    says(talk.Notified, "talk", lambda t, e: f"{t.who(e.seat)}: {_(NOTICES[e.notice])}"),
    says(talk.BadgeChanged, "talk", _badge),
    says(talk.NoteWritten, "talk", N_("{name} wrote a note: {text}")),
)
