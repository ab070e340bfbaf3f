"""The rules page. Players enforce their game's rules, so it tells what the table does."""

from collections.abc import Iterator, Mapping

from engine.cardtable.game import CARDS
from engine.cardtable.model.content import HELPERS, Content
from game.i18n import N_, _
from game.screens.learning.course import Chapter, Topic
from game.words.cards import terms

MULLIGANS = {
    "london": N_("Draw a whole new hand. When you keep, put one card on the bottom for each."),
    "first_free": N_("The first new hand is free. Each later one puts a card on the bottom."),
    "friendly": N_("Draw a whole new hand, at no cost."),
    "free": N_("Draw a whole new hand, and put as many cards on the bottom as you like."),
    "none": N_("Everyone keeps the hand that they are dealt."),
}


def chapters(values: Mapping[str, int]) -> list[Chapter]:
    usual = CARDS.settings(Content())
    rules = {rule.key: rule.value for rule in usual} | dict(values)
    named = {
        rule.key: name
        for rule in usual
        for name, it in rule.choices.items()
        if it == rules[rule.key]
    }
    return [
        Chapter(_("The table"), list(_table(rules, named.get("mulligan", "london")))),
        Chapter(_("Handling cards"), list(_handling())),
        Chapter(_("Winning"), list(_winning(rules))),
        Chapter(_("Variants"), list(_variants(rules))),
    ]


def recap() -> list[Topic]:
    return [
        Topic(
            "library-big", _("Bring your deck"), _("Paste a list, or drop its file on the window.")
        ),
        Topic("menu", _("Menus"), _("Every card and zone has a menu, which shows its shortcuts.")),
        Topic("search", _("Find any action"), _("The palette searches all that the table can do.")),
        Topic("undo-2", _("Undo"), _("A slip costs nothing: take it back.")),
    ]


def _table(rules: Mapping[str, int], mulligan: str) -> Iterator[Topic]:
    words = _("The table moves cards, keeps secrets and shuffles. What a card does is up to you.")
    yield Topic("scale", _("You are the judge"), words)
    words = _(
        "Each player starts with {life} life and {cards} cards.",
        life=rules["life"],
        cards=rules["hand_size"],
    )
    yield Topic("heart", _("The start"), words)
    yield Topic("refresh-cw", terms.rule_label("mulligan"), _(MULLIGANS[mulligan]))
    helpers = ", ".join(terms.rule_label(key) for key in HELPERS if rules[key])
    words = _("On at this table: {helpers}.", helpers=helpers)
    yield Topic("wand-sparkles", _("Helpers"), words if helpers else _("All are switched off."))
    words = _("Only you see your hand, and nobody sees a library. Each look is in the log.")
    yield Topic("eye-off", _("Secrets"), words)
    words = _(
        "On one device, undo as far as you like. Online, only your last action, "
        "and the others must agree if it showed something."
    )
    yield Topic("undo-2", _("Undo"), words)


def _handling() -> Iterator[Topic]:
    words = _("Drag a card to any zone. With a pad, pick it up and put it down.")
    yield Topic("hand", _("Move"), words)
    words = _("A double click plays a card from your hand, and taps one on the battlefield.")
    yield Topic("rotate-cw", _("Play and tap"), words)
    words = _("Drag a box around several cards. What you do to one, you do to all.")
    yield Topic("square-dashed", _("Select"), words)
    words = _("Draw an arrow from a creature to a player, then change their life by hand.")
    yield Topic("swords", _("Attack"), words)
    yield from recap()[1:3]


def _winning(rules: Mapping[str, int]) -> Iterator[Topic]:
    words = _(
        "No life, {poison} poison, or {damage} damage from one commander. "
        "Someone confirms it, as a card may say otherwise.",
        poison=rules["poison_limit"],
        damage=rules["commander_damage_limit"],
    )
    yield Topic("skull", _("Knock-outs"), words)
    words = _("The last player or team wins. For any other ending, choose End and say who won.")
    yield Topic("trophy", _("The end"), words)
    words = _("Until the host confirms the result, an ending can be undone.")
    yield Topic("check", _("Making it final"), words)
    words = _("Between games, swap cards one for one with your sideboard. The loser starts.")
    best_of = _("Best of {n}", n=rules["best_of"]) if rules["best_of"] > 1 else _("Matches")
    yield Topic("arrow-left-right", best_of, words)


def _variants(rules: Mapping[str, int]) -> Iterator[Topic]:
    variant = terms.CHOICES["variant"]
    words = _("Your commander waits in its own zone, and costs 2 more for each earlier cast.")
    yield Topic("crown", _("Commander"), words)
    words = _("Teams win together. The host may give them one life total, or friendly fire.")
    yield Topic("users-round", _(variant["teams"]), words)
    words = _("Neighbours pair up and share {life} life.", life=rules["giant_life"])
    yield Topic("users", _(variant["two_headed_giant"]), words)
    words = _("One player, with {life} life and schemes, faces all.", life=rules["archenemy_life"])
    yield Topic("flame", _(variant["archenemy"]), words)
    yield Topic("orbit", terms.rule_label("planechase"), terms.rule_help("planechase"))
    words = _("Alone, you face phantoms. With sparring, they counter and remove your cards.")
    yield Topic("ghost", terms.rule_label("sparring"), words)
