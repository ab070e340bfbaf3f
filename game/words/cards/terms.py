"""What the Card Table's things are called: zones, options, refusals, counters and endings."""

from collections.abc import Mapping, Sequence

from engine.cardtable.model.cards import FACE_JOIN
from engine.cardtable.model.filters import Preset
from engine.cardtable.model.pieces import ZoneKind
from engine.cardtable.model.state import Badge, Cause, Method, State
from engine.games import GAMES
from engine.rules import Seat
from game.i18n import N_, _
from game.words.themed import in_language, name_of

ZONES: Mapping[ZoneKind, str] = {
    "library": N_("library"),
    "hand": N_("hand"),
    "battlefield": N_("battlefield"),
    "graveyard": N_("graveyard"),
    "exile": N_("exile"),
    "command": N_("command zone"),
    "sideboard": N_("sideboard"),
    "scheme_deck": N_("scheme deck"),
    "schemes": N_("schemes"),
    "stack": N_("stack"),
    "plane_deck": N_("plane deck"),
    "plane": N_("plane"),
}
POSITIONS = {
    "top": N_("on top"),
    "bottom": N_("at the bottom"),
    "random": N_("at random"),
    "shuffle": N_("shuffled in"),
    "random_bottom": N_("at the bottom, in a random order"),
}
DIGS: Mapping[Preset, str] = {
    "discover": N_("discover"),
    "cascade": N_("cascade"),
    "reveal_until": N_("until a match"),
    "reveal_n": N_("from the top"),
    "jodah": N_("Jodah"),
    "sunbird": N_("Sunbird’s"),
    "custom": N_("custom dig"),
}
BADGES: Mapping[Badge, str] = {
    "no_response": N_("No response"),
    "wait": N_("Wait"),
    "thinking": N_("Thinking"),
    "away": N_("Away"),
}
CAUSES: Mapping[Cause, str] = {
    "life": N_("no life left"),
    "poison": N_("poison"),
    "commander": N_("commander damage"),
    "concession": N_("concession"),
    "eliminated": N_("eliminated"),
    "expelled": N_("expelled"),
}
METHODS: Mapping[Method, str] = {
    "combat": N_("combat"),
    "combo": N_("combo"),
    "commander": N_("commander damage"),
    "poison": N_("poison"),
    "mill": N_("an empty library"),
    "alternative": N_("an alternative win"),
    "noncombat": N_("noncombat damage"),
    "concession": N_("concession"),
    "draw": N_("a draw"),
}
OPTIONS = {
    "format": (N_("Format"), N_("Sets life, the hand, the mulligan and what a deck may hold.")),
    "life": (N_("Starting life"), N_("Each player’s life at the start.")),
    "hand_size": (N_("Opening hand"), N_("The cards that each player is dealt.")),
    "mulligan": (N_("Mulligan"), N_("How many cards go to the bottom after a new hand.")),
    "first_draw": (N_("First draw"), N_("Usually the starter skips it with one or two players.")),
    "poison_limit": (N_("Poison limit"), N_("So much poison is lethal.")),
    "commander_damage_limit": (
        N_("Commander limit"),
        N_("So much damage from one commander is lethal."),
    ),
    "best_of": (N_("Best of"), N_("The games in a match, with sideboarding between them.")),
    "auto_untap": (N_("Untap for me"), N_("Permanents untap as a turn begins.")),
    "auto_draw": (N_("Draw for me"), N_("A card is drawn as a turn begins.")),
    "commander_tax": (N_("Commander tax"), N_("Counts each cast from the command zone.")),
    "entry_counters": (
        N_("Entry counters"),
        N_("Adds printed loyalty, and a saga’s first lore counter."),
    ),
    "lethal_warnings": (
        N_("Lethal warnings"),
        N_("Asks a player whose totals are lethal if they are out."),
    ),
    "protected_battlefield": (
        N_("Protected battlefield"),
        N_("Online, others’ permanents can only be inspected or taken."),
    ),
    "touch_anything": (
        N_("Anyone touches anything"),
        N_("Lifts every limit on who may handle a card."),
    ),
    "variant": (N_("Variant"), N_("Everyone for themselves, or a way to play in teams.")),
    "planechase": (N_("Planechase"), N_("Everyone’s planes make one deck, with a planar die.")),
    "friendly_fire": (N_("Friendly fire"), N_("Effects on all opponents hit teammates too.")),
    "shared_life": (N_("Shared life"), N_("A team has one life total.")),
    "team_hands": (N_("Open team hands"), N_("Teammates see each other’s hands.")),
    "giant_life": (N_("Giant’s life"), N_("A pair’s life in Two-Headed Giant.")),
    "archenemy_life": (N_("Archenemy’s life"), N_("The life of the one who plays against a team.")),
    "phantoms": (N_("Phantoms"), N_("The opponents of a solo player.")),
    "sparring": (N_("Sparring"), N_("How often a phantom answers a solo player.")),
}
"""Each option's label and help."""
CHOICES = {
    "mulligan": {
        "london": N_("London"),
        "first_free": N_("First one free"),
        "friendly": N_("Friendly"),
        "free": N_("Any number"),
        "none": N_("No mulligans"),
    },
    "first_draw": {"usual": N_("As usual"), "skip": N_("Skipped"), "draw": N_("Always drawn")},
    "variant": {
        "none": N_("Free for all"),
        "teams": N_("Teams"),
        "two_headed_giant": N_("Two-Headed Giant"),
        "archenemy": N_("Archenemy"),
    },
    "sparring": {
        "off": N_("No sparring"),
        "light": N_("Light"),
        "realistic": N_("Realistic"),
        "ruthless": N_("Ruthless"),
    },
}
"""A format is named by its mod."""


def refusal(code: str) -> str:
    return _(GAMES["cards"].refusals.get(code, code))


def ending(method: str) -> str:
    if method == "draw":
        return _("The game is a draw.")
    how = next((words for known, words in METHODS.items() if known == method), method)
    return _("Won by {method}.", method=_(how))


def rule_label(key: str) -> str:
    return _(OPTIONS[key][0])


def rule_help(key: str) -> str:
    return _(OPTIONS[key][1])


def choice_label(key: str, choice: str) -> str:
    return _(CHOICES.get(key, {}).get(choice, choice))


def card_name(name: str) -> str:
    """As its mod translates it, face by face."""
    return FACE_JOIN.join(map(in_language, name.split(FACE_JOIN))) if name else ""


def counter_name(view: State, name: str) -> str:
    """The catalogue's word, or else what the player wrote."""
    counter = view.content.counter_by_id.get(name)
    return name_of(counter) if counter else name


def player_name(view: State, names: Sequence[str], seat: Seat | None) -> str:
    """`names` are those of the seats, which phantoms follow."""
    if seat is None or seat < 0:
        return _("The table")
    if seat < min(view.seats, len(names)):
        return names[seat]
    is_alone = len(view.players) == view.seats + 1
    return _("Phantom") if is_alone else _("Phantom {n}", n=seat - view.seats + 1)
