"""The legs of the tour. Each is a module here with a function `leg(driver)`."""

LEGS = [
    "kit",
    "front",
    "learning",
    "seats",
    "talk",
    "settings",
    "estates_board",
    "estates_decisions",
    "coming_back",
    "replay",
]
