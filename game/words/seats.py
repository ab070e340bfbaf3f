"""People at a table in words: their avatars, whether they are there, and what they ask."""

from game.i18n import N_, _
from net.table.lobby import Knock, Lobby, Occupant

USUAL_AVATAR = "user-round"
AVATARS = {
    USUAL_AVATAR: N_("Plain"),
    "cat": N_("Cat"),
    "dog": N_("Dog"),
    "rabbit": N_("Rabbit"),
    "squirrel": N_("Squirrel"),
    "bird": N_("Bird"),
    "fish": N_("Fish"),
    "turtle": N_("Turtle"),
    "snail": N_("Snail"),
    "ghost": N_("Ghost"),
    "rocket": N_("Rocket"),
    "sailboat": N_("Sailboat"),
    "bike": N_("Bike"),
    "guitar": N_("Guitar"),
    "coffee": N_("Coffee"),
    "pizza": N_("Pizza"),
    "cherry": N_("Cherry"),
    "flower": N_("Flower"),
    "mountain": N_("Mountain"),
    "glasses": N_("Glasses"),
}
"""By the name of their Lucide icon."""


def avatar_icon(avatar: str) -> str:
    return avatar if avatar in AVATARS else USUAL_AVATAR


def occupant_icon(who: Occupant) -> str:
    """No person can pass for a bot, nor make a screen look for an icon that it lacks."""
    return "bot" if who.bot else avatar_icon(who.avatar)


def absence(who: Occupant) -> str:
    """For someone who is away."""
    if who.stand_in:
        return _("Away: a bot plays")
    return _("Away: the table plays") if who.autoplay else _("Away")


def knock_words(knock: Knock) -> str:
    if knock.watch:
        return _("{name} asks to watch.", name=knock.name)
    return _("{name} asks to join.", name=knock.name)


def swap_words(who: Occupant) -> str:
    return _("{name} asks to swap seats with you.", name=who.name)


def new_knocks(lobby: Lobby, before: Lobby | None) -> list[Knock]:
    return [knock for knock in lobby.knocks if not before or knock not in before.knocks]
