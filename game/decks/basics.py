"""The basic lands, which are known with no card data at all."""

from msgspec.structs import replace

from engine.cardtable.model.cards import Card, Face, name_key, printed_card

_MANA = {"Plains": "W", "Island": "U", "Swamp": "B", "Mountain": "R", "Forest": "G", "Wastes": "C"}


def _land(kind: str, *, snow: bool) -> Card:
    name, types = (f"Snow-Covered {kind}", "Basic Snow Land") if snow else (kind, "Basic Land")
    type_line = types if kind == "Wastes" else f"{types} — {kind}"
    return printed_card(Face(name, type_line=type_line, text=f"{{T}}: Add {{{_MANA[kind]}}}."))


BASICS = {
    card.key: card for card in (_land(kind, snow=snow) for snow in (False, True) for kind in _MANA)
}


def stand_in(card: Card) -> Card | None:
    """It has no id and keeps the printing that was asked for, so card data can still replace it."""
    land = BASICS.get(name_key(card.name))
    return land and replace(land, set=card.set, number=card.number)
