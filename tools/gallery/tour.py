"""The legs of the tour. Each is a module here with a function `leg(driver)`."""

LEGS = [
    "kit",
    "controls",
    "front",
    "learning",
    "seats",
    "talk",
    "settings",
    "dice",
    "estates_board",
    "estates_motion",
    "estates_decisions",
    "estates_dice",
    "couch",
    "coming_back",
    "replay",
    "sound",
]
