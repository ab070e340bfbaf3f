"""The submenus. One with a single row to offer shows that row in its place."""

from typing import NamedTuple

from game.i18n import N_


class Group(NamedTuple):
    label: str
    icon: str
    rank: int


GROUPS = {
    "move": Group(N_("Move to"), "move", 30),
    "counters": Group(N_("Counters and power"), "circle-plus", 32),
    "arrows": Group(N_("Arrows and attaching"), "move-up-right", 34),
    "state": Group(N_("Turn over and mark"), "tag", 52),
    "piles": Group(N_("Copies and piles"), "copy", 54),
    "control": Group(N_("Control"), "handshake", 56),
    "show": Group(N_("Reveal"), "eye", 58),
    "look": Group(N_("Look and dig"), "scan-eye", 30),
    "top": Group(N_("From the top"), "arrow-up-from-line", 32),
    "shuffle": Group(N_("Shuffle more"), "shuffle", 60),
    "sort": Group(N_("Sort"), "arrow-down-a-z", 30),
    "random": Group(N_("A random card"), "dices", 52),
    "life": Group(N_("Life"), "heart", 30),
    "titles": Group(N_("Titles, day and night"), "crown", 54),
    "dice": Group(N_("Dice and coins"), "dices", 30),
    "marks": Group(N_("Markers, notes and arrows"), "map-pin", 52),
    "turn": Group(N_("Turns"), "hourglass", 56),
    "secret": Group(N_("Secret choice"), "lock", 58),
    "talk": Group(N_("Say"), "message-circle", 60),
    "courtesy": Group(N_("Courtesies"), "smile", 62),
    "view": Group(N_("View"), "layout-grid", 70),
    "game": Group(N_("Game"), "flag", 80),
}
