"""The mods."""


class ModStock:
    pass
