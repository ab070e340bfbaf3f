"""What is read from a card's name, cost and numbers."""

from engine.cardtable.model.cards import Card, card_key, colours_in, mana_value, printed_number


def test_a_name_matches_whatever_its_case_accents_and_quotes():
    assert card_key("ÆTHER  Lim-Dûl\u2019s // Back") == card_key("aether\u00a0lim-dul's")
    assert card_key("SP//dr") != card_key("SP")


def test_a_name_alone_is_a_card_and_a_basic_land_is_known_by_it():
    card = Card("Nobody Knows")
    assert (card.front.name, card.is_known, card.is_land) == ("Nobody Knows", False, False)
    assert Card("snow-covered island").is_basic


def test_odd_symbols_and_numbers_count_as_the_rules_say():
    assert [mana_value(it) for it in ("{X}{X}", "{10}{W/P}", "{2/G}{C}", "")] == [0, 11, 3, 0]
    assert colours_in("{G/W} {T} {B/P} {HR}") == "WBG"
    assert [printed_number(it) for it in ("3", "-1", "*", "1+*", "²", "")] == [3, -1, 0, 0, 0, 0]
