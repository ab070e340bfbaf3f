"""The guided game's table: lands and one-mana creatures, against a phantom with little life."""

from msgspec.structs import replace

from engine.cardtable.game import CARDS
from engine.cardtable.model.content import FREE, Content, Ingredient, Options, Recipe
from engine.chance import seed_from_number
from engine.rules import ContentError
from game.i18n import _
from game.screens.games import LOOKS
from game.screens.learning.course import GUIDED
from game.store.mods.library import load_content
from net.table.lobby import RELAXED, Settings
from net.table.plans import Plan

LIFE = 3
COPIES = 10
DEAL = 2
"""Puts four lands in the opening hand."""


def plan() -> Plan:
    settings = Settings(title=_("Guided game"), seats=1, start_at=1, mods=(GUIDED,), timing=RELAXED)
    return Plan(game=CARDS.id, content=content(), settings=settings, seed=seed_from_number(DEAL))


def content() -> Content:
    usual: Content = load_content(CARDS.id, LOOKS[CARDS.id].mods)
    creature = next((it for it in usual.cards if it.is_creature and it.mana_value == 1), None)
    lands = (
        it for it in usual.cards if it.is_basic and creature and it.identity == creature.colours
    )
    if creature is None or (land := next(lands, None)) is None:
        raise ContentError(_("The starter decks are missing."))
    cards = tuple(Ingredient(card.id, COPIES, "main") for card in (land, creature))
    deck = Recipe(GUIDED, _("Guided game"), FREE.id, cards)
    options = Options(format=FREE.id, life=LIFE)
    return replace(usual, formats=(FREE,), options=options, recipes=(deck,))
