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
    "couch",
    "coming_back",
    "replay",
]
