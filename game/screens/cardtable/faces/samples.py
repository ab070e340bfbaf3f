"""Cards of our own, on which a choice of looks can be judged."""

from engine.cardtable.model.cards import Card, Face, printed_card
from game.i18n import _


def sample_cards() -> tuple[Card, ...]:
    creature, land = _("Creature"), _("Land")
    faces = (
        Face(_("Tide Owl"), "{1}{U}", creature, "", "1", "3", colours="U", icon="bird"),
        Face(_("Ash Duelist"), "{2}{R}", creature, "", "3", "2", colours="R", icon="sword"),
        Face(_("Grove"), "", land, "{T}: {G}"),
    )
    return tuple(map(printed_card, faces))
