"""The verbs for players' totals, hands and secret choices."""

from typing import Any, Final, get_args

from engine.cardtable.flow import choices, commander, hand, life, trackers
from engine.rules import Seat
from game.cli.dialects.cardtable.phrase import Phrase, Reader, verb
from game.cli.dialects.dialect import Verb, pick
from game.i18n import N_, _

_HAND: Final = ("hand",)


def _life(p: Phrase) -> Any:
    """`life 12` sets a total, and `life -3` changes it."""
    scope: Any = {"all": "everyone", "opponents": "opponents", None: "player"}[
        p.one_of(("all", "opponents"))
    ]
    is_change = any(word[0] in "+-" for word in p.words)
    amount = p.number()
    player = p.whose() if p.words else None
    if is_change:
        return life.ChangeLife(amount, player, scope)
    if scope != "player":
        raise p.misread()
    return life.SetLife(amount, player)


def _hit(p: Phrase) -> life.ChangeLife:
    amount = p.number()
    return life.ChangeLife(-amount, p.whose() if p.words else p.opponent())


def _credit(p: Phrase) -> life.Credit:
    asked = (it.victim for it in p.view.prompts if it.kind == "credit")
    player = p.player()
    return life.Credit(next(asked, 0) if player is None else player, p.card())


def _commander(p: Phrase) -> tuple[Seat, int]:
    """By name or, with none, the typist's first."""
    every = [
        (owner, index, it.name)
        for owner, player in enumerate(p.view.players)
        for index, it in enumerate(player.commanders)
    ]
    if not (text := p.text()):
        return p.seat or 0, 0
    owner = next(
        (it for it in every if it[0] == p.seat and text.casefold() in it[2].casefold()), None
    )
    found = owner or every[pick(text, [it[2:] for it in every], _("There is no such commander."))]
    return found[:2]


def _damage(p: Phrase) -> commander.CommanderDamage:
    source, change = p.after("from"), p.number()
    owner, index = _commander(source)
    return commander.CommanderDamage(p.whose() if p.words else p.opponent(), owner, change, index)


def _tax(p: Phrase) -> Any:
    how, casts = p.one_of(("waive", "charge")), p.option("casts")
    owner, index = _commander(p)
    if casts is not None:
        return commander.SetCasts(owner, casts, index)
    if how is None:
        raise p.misread()
    return commander.WaiveTax(owner, index, how == "waive")


def _track(p: Phrase) -> trackers.ChangeTracker:
    player, change = p.player(), p.number(1)
    if not p.words:
        raise p.misread()
    return trackers.ChangeTracker(p.text(), change, player)


def _become(p: Phrase) -> trackers.SetTitle:
    return trackers.SetTitle(p.needs(get_args(trackers.Title)), p.player(), not p.flag("off"))


def _daytime(p: Phrase) -> trackers.SetDaytime:
    word: Any = p.needs(("day", "night", "off"))
    return trackers.SetDaytime(None if word == "off" else word)


def _choose(p: Phrase) -> choices.ChooseSecretly:
    if (player := p.player()) is not None:
        return choices.ChooseSecretly(player=player)
    if len(p.words) == 1 and (number := p.maybe_number()) is not None:
        return choices.ChooseSecretly(number=number)
    return choices.ChooseSecretly(word=p.text() or None)


def _sort(p: Phrase) -> Any:
    """Cards that are named go first, in that order."""
    if (key := p.one_of(get_args(hand.SortKey))) or not p.words:
        return hand.SortHand(key or "mana_value")
    first = p.cards(_HAND)
    return hand.ArrangeHand(
        (*first, *(it for it in p.view.ids("hand", p.seat or 0) if it not in first))
    )


def _discard(p: Phrase) -> Any:
    if p.words[:1] == ["random"] and p.flag("random"):
        return hand.DiscardAtRandom(p.number(1), p.player())
    if p.words[:1] == ["all"] and p.flag("all"):
        return hand.DiscardHand(p.player())
    return hand.Discard(p.cards(_HAND))


VERBS: dict[str, Verb[Reader]] = {
    "hit": verb("N [@PLAYER]", N_("Take life from an opponent"), _hit),
    "life": verb("+N|-N|N [@PLAYER|all|opponents]", N_("Change or set life"), _life),
    "drain": verb(
        "[N]", N_("Each opponent loses life, and you gain it"), lambda p: life.Drain(p.number(1))
    ),
    "credit": verb("CARD [@PLAYER]", N_("Name the card that dealt a heavy blow"), _credit),
    "poison": verb(
        "[N] [@PLAYER]",
        N_("Add poison, or remove it with -N"),
        lambda p: trackers.ChangePoison(p.number(1), p.player()),
    ),
    "damage": verb(
        "N [@PLAYER] [from COMMANDER]",
        N_("Record commander damage, which also takes life"),
        _damage,
    ),
    "tax": verb("waive|charge|casts=N [COMMANDER]", N_("Change a commander’s tax"), _tax),
    "track": verb("NAME [N] [@PLAYER]", N_("Change energy, storm or any other tracker"), _track),
    "become": verb(
        "monarch|initiative|blessing [off] [@PLAYER]", N_("Take or lose a title"), _become
    ),
    "daytime": verb("day|night|off", N_("Make it day or night"), _daytime),
    "choose": verb("N|@PLAYER|WORD", N_("Make a secret choice"), _choose),
    "unseal": verb("", N_("Reveal the secret choices"), lambda _p: choices.RevealChoices()),
    "discard": verb("CARDS|random [N]|all [@PLAYER]", N_("Discard cards"), _discard),
    "sort": verb("[name|mana_value|type|colour|CARDS]", N_("Sort your hand"), _sort),
    "reveal": verb(
        "[@PLAYER] [to @PLAYER ...]",
        N_("Reveal a hand"),
        lambda p: hand.RevealHand(to=p.after("to").players(), player=p.player()),
    ),
    "peek": verb(
        "PLAYER", N_("Openly look at another’s hand"), lambda p: hand.InspectHand(p.someone())
    ),
    "conceal": verb(
        "[PLAYER]",
        N_("Stop showing a hand, or looking at one"),
        lambda p: hand.ConcealHand(p.whose()),
    ),
}
