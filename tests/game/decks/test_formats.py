"""Every format reads as its program means it, and a broken file is refused by its line."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.cardtable.model.cards import SECTIONS
from game.decks import package
from game.decks.arena import arena_text
from game.decks.problems import DeckError
from game.decks.readers.rows import MAX_LINES, MAX_LIST_BYTES
from game.decks.reading import read_deck, read_file, totals

SAMPLES = Path(__file__).parents[2] / "samples/decks"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text("utf-8"))
SOUND = [name for name, expected in EXPECTED.items() if "error" not in expected]
MARKS = {"main": "", "sideboard": "SB ", "commander": "C ", "planes": "P ", "schemes": "S "}


def zones(deck):
    return {zone: totals(deck, zone) for zone in ("main", "sideboard", "commander")}


def summary(text):
    deck = read_deck(text.encode()).deck
    return "; ".join(
        f"{MARKS.get(section, 'T ')}{count} {name}"
        for section in SECTIONS
        for name, count in totals(deck, section).items()
    )


@pytest.mark.parametrize("name", EXPECTED)
def test_each_sample_reads_as_expected(name):
    if error := EXPECTED[name].get("error"):
        with pytest.raises(DeckError, match=rf"{error}\b"):
            read_file(SAMPLES / name)
    else:
        assert zones(read_file(SAMPLES / name).deck) == EXPECTED[name]


@pytest.mark.parametrize("name", SOUND)
def test_arena_text_reads_back_the_same(name):
    deck = read_file(SAMPLES / name).deck
    again = read_deck(arena_text(deck).encode()).deck
    assert (again.name, zones(again)) == (deck.name, zones(deck))


LISTS = {
    "arena companion": (
        "Companion\n1 Lurrus (IKO) 226\n\nDeck\n4 Opt\n\nSideboard\n1 Lurrus (IKO) 226\n2 Fog",
        "4 Opt; SB 1 Lurrus; SB 2 Fog",
    ),
    "arena companion alone": ("Companion\n1 Lurrus\n\nDeck\n4 Opt", "4 Opt; SB 1 Lurrus"),
    "arena old": ("4 Opt (XLN) 65\n\n2 Fog (M14) 171", "4 Opt; SB 2 Fog"),
    "arena heading marks zones": ("Deck\n4 Opt\n\n2 Fog", "4 Opt; 2 Fog"),
    "arena no deck heading": ("Commander\n1 Krenko\n\n1 Opt", "1 Opt; C 1 Krenko"),
    "commander listed twice": ("Commander\n1 Krenko\nDeck\n1 Krenko\n1 Opt", "1 Opt; C 1 Krenko"),
    "names like headings": (
        "About Face\nName Dropping\nCommander's Sphere\n2 Deck of Many Things\n1 Companion",
        "1 About Face; 1 Name Dropping; 1 Commander's Sphere; 2 Deck of Many Things; 1 Companion",
    ),
    "no counts": ("Sol Ring\nOpt\n\nSideboard\nFog", "1 Sol Ring; 1 Opt; SB 1 Fog"),
    "some counts": ("Sol Ring\n9 Forest\n\nSideboard\n1 Fog", "1 Sol Ring; 9 Forest; SB 1 Fog"),
    "three blocks": ("1 Opt\n1 Ponder\n\n2 Fog\n\n3 Duress", "1 Opt; 1 Ponder; 2 Fog; 3 Duress"),
    "moxfield tags": (
        "1 Opt (PLST) DDR-4 *A* #card draw #!ramp/fixing\n1 Fog (7ED) 62★ *F* *E* #!Commander help",
        "1 Opt; 1 Fog",
    ),
    "archidekt headings": (
        "Commander\n1x Krenko (ddt) 52 [Commander{top}]\n\nMaybeboard\n1x Fog (m14) 1 [Maybeboard"
        "{noDeck}{noPrice}]\n\nSideboard\n1x Duress (m19) 94 [Sideboard]\n\nSpice #1\n"
        "1x Opt (xln) 65 [Spice #1]\n\nTokens\n1x Hordeling Outburst (ktk) 111 [Tokens]",
        "1 Opt; 1 Hordeling Outburst; SB 1 Duress; C 1 Krenko",
    ),
    "archidekt headings alone": (
        "Draw\n1x Opt (xln) 65\n\nBig Finish\n1x Fireball (m10) 136",
        "1 Opt; 1 Fireball",
    ),
    "archidekt empty set": ("1 Opt () 231\n1x Fog (m14) 171 [ETB]", "1 Opt; 1 Fog"),
    "archidekt blank line": ("1x Opt [Draw]\n\n1x Fog [Instant]", "1 Opt; 1 Fog"),
    "archidekt both": ("1x Opt\n1x Fog (m14) 1 [Maybeboard{noDeck},Sideboard]", "1 Opt"),
    "tappedout arena": (
        "About\nName Mine\n\n\n4x Opt (XLN) 65\n3 Ponder\n\n\n2x Fog (M14) 171 *F* #Stall\n",
        "4 Opt; 3 Ponder; SB 2 Fog",
    ),
    "double spaced": ("4 Opt\n\n3 Ponder\n\n\n\n2 Fog\n\n", "4 Opt; 3 Ponder; SB 2 Fog"),
    "deckstats txt": (
        "Main\n1 Krenko # !Commander\n\nmy tricks\n1 [CMM#400] Opt\n\nSideboard\nSB: 1 Fog\n\n"
        "Maybeboard\n1 Ponder",
        "1 Opt; SB 1 Fog; C 1 Krenko",
    ),
    "deckstats categories": ("//zap\n4 Shock\n\n//rocks\n1 Sol Ring", "4 Shock; 1 Sol Ring"),
    "deckstats after maybe": ("//Maybeboard\n1 Fog\n\n//rocks\n1 Sol Ring", "1 Sol Ring"),
    "comment in a sideboard": ("4 Opt\n//Sideboard\n// Creatures\n2 Ouphe", "4 Opt; SB 2 Ouphe"),
    "goldfish": (
        "4 Opt <showcase> [ELD]\n2 Forest <254 - Full Art> [THB] (F)\n\n1 Fog [PRM-FNM]",
        "4 Opt; 2 Forest; SB 1 Fog",
    ),
    "forge": (
        "[METADATA]\nName=A\nDeck Type=constructed\n[MAIN]\nSol Ring\n2 Opt+|XLN\n# no\nFog|M14|1\n"
        "[Avatar]\n1 Serra Angel Avatar\n[planes]\n1 Naya|HOP\n[Schemes]\n1 Mortal Flesh Is Weak\n"
        "[Conspiracy]\n1 Power Play\n[sideboard]\n\n1 Duress",
        "1 Sol Ring; 2 Opt; 1 Fog; SB 1 Duress; P 1 Naya; S 1 Mortal Flesh Is Weak",
    ),
    "xmage": ("AUTHOR: Me\n# 1 Fog\n4 [DST:91] AEther Vial", "4 Aether Vial"),
    "mws": (
        "// Deck file for Magic Workstation (http://localhost)\n\n// Lands\n"
        "    4 [UNH] Forest (3)\n    2 [] Forest (1)\n\n// Spells\n    1 [AP] Fire/Ice\n\n"
        "// Sideboard\nSB:  2 [A] Fog\nSB: 1 [] Opt",
        "6 Forest; 1 Fire // Ice; SB 2 Fog; SB 1 Opt",
    ),
    "spellings add up": (
        "1 Æther Vial\n1 aether vial\n1 Séance\n1 SEANCE",
        "2 Æther Vial; 2 Séance",
    ),
    "slashes": (
        "1 Fire/Ice\n1 Fire / Ice\n1 Fire//Ice\n1 Soldier 1/1\n1 summon: choco/mog (FIN) 35",
        "3 Fire // Ice; 1 Soldier 1/1; 1 summon: choco/mog",
    ),
    "odd names": (
        "1996 World Champion\n+2 Mace\n1 X\n1 _____\n1 HAZMAT SUIT (USED)\n"
        "1 Hazmat Suit (Used) (UST) 57",
        "1 1996 World Champion; 1 +2 Mace; 1 X; 1 _____; 2 HAZMAT SUIT (USED)",
    ),
    "a total in another column": ("Board,Qty,Name\nmain,4,Opt\nTotal,4,", "4 Opt"),
    "typed by hand": (
        "My deck\n\nCreatures (4)\nOuphe x4\n\nGood stuff:\n4 x Opt",
        "4 Ouphe; 4 Opt",
    ),
    "text from a spreadsheet": (
        '4;Opt;\n"1 Thalia, Guardian",\n2,"Krenko, Mob Boss"\n;;\n1 Fog,',
        "4 Opt; 1 Thalia, Guardian; 2 Krenko, Mob Boss; SB 1 Fog",
    ),
    "name first": ('Opt,4\n"Krenko, Mob Boss";1', "4 Opt; 1 Krenko, Mob Boss"),
    "pasted from a chat": ("```\n４ Opt [xln]\n\n1 Fog [m14]\n```", "4 Opt; SB 1 Fog"),
    "heading over a category": ("1 Opt [Draw]\nSideboard\n1 Fog [Instant]", "1 Opt; SB 1 Fog"),
    "csv exponent": ("Count,Name\n1.2E+01,Island", "12 Island"),
    "deckbox": ("Tradelist Count,Count,Name,Edition\n9,2,Opt,Ixalan", "2 Opt"),
    "manabox": (
        'Name,Set code,Set name,Quantity\n"Krenko, Mob Boss",DDT,Duel,3',
        "3 Krenko, Mob Boss",
    ),
    "archidekt csv": ("Quantity,Name,Finish,Edition Code\n2,Fire // Ice,Foil,apc", "2 Fire // Ice"),
    "tappedout csv": (
        "Board,Qty,Name,Commander\nmain,4,Opt,\nside,2,Fog,False\nmaybe,1,Ponder,\nacquire,1,Duress,\n"
        "main,1,Krenko,True",
        "4 Opt; SB 2 Fog; C 1 Krenko",
    ),
    "dragon shield": (
        '"sep=,"\r\nFolder Name,Quantity,Trade Quantity,Card Name\r\nBox,3,1,Opt\r\n',
        "3 Opt",
    ),
    "goldfish csv": ("Card,Set ID,Set Name,Quantity,Foil\nOpt,XLN,Ixalan,4,", "4 Opt"),
    "scryfall csv": (
        "section,count,name,set\ncommanders,1,Krenko,ddt\nlands,9,Mountain,\nnonlands,1,Opt,\n"
        "outside,1,Lurrus,\nmaybeboard,1,Fog,",
        "9 Mountain; 1 Opt; SB 1 Lurrus; C 1 Krenko",
    ),
    "csv saved again": (
        "My deck;;\n;;\n COUNT ;name;\n2,0;Krenko, Mob Boss;\n;;\nCOUNT;name;\n1;Opt\n3;Total;",
        "2 Krenko, Mob Boss; 1 Opt",
    ),
    "csv with tabs": ("Qty\tName\n2\tOpt", "2 Opt"),
    "cockatrice plan": (
        '\n<?xml version="1.0" encoding="utf-16"?><cockatrice_deck><zone name="main">'
        '<card number="2" name="Opt"/></zone><sideboard_plan><move_card_to_zone>'
        "<card_name>Fog</card_name></move_card_to_zone></sideboard_plan></cockatrice_deck>",
        "2 Opt",
    ),
}


@pytest.mark.parametrize(("text", "cards"), LISTS.values(), ids=LISTS)
def test_each_format_and_trap(text, cards):
    assert summary(text) == cards


@pytest.mark.parametrize(
    ("text", "code", "line"),
    [
        ("1 Opt\n\n2 Fog", "sideboard", 3),
        ("1 Opt\n1 Ponder\n\n2 Fog\n\n3 Duress", "blocks", None),
        ("1996 World Champion", "no_count", 1),
        ("1 Opt\n0 Fog", "zero_count", 2),
        ("1 Opt\n1 Fog [Maybeboard{noDeck},Sideboard]", "two_boards", 2),
        ("1 A-Luminarch Aspirant", "rebalanced", 1),
        ("Mine\n\n1 Opt", "title", 1),
        ("Zap\n1 Shock\n\nRocks\n1 Sol Ring", "heading", 4),
        ("1 Opt\nMaybeboard\n1 Fog", "left_out", 3),
        ("Board,Qty,Name\nbinder,1,Opt", "unknown_section", 2),
    ],
)
def test_what_is_assumed_or_left_out_is_said(text, code, line):
    assert (code, line) in [(note.code, note.line) for note in read_deck(text.encode()).notes]


@pytest.mark.parametrize("text", ["1 Krenko\n1 Opt\n9 Island", "1 Opt\n9 Island\n\n1 Krenko"])
def test_an_unmarked_commander_is_offered_but_not_moved(text):
    reading = read_deck(text.encode())
    assert [entry.card.name for entry in reading.candidates] == ["Krenko"]
    assert reading.deck.count("commander") == 0


@pytest.mark.parametrize(
    "line", ["1 Opt (xln) 65", "1 [XLN:65] Opt", "1 [XLN#65] Opt", "1 Opt|XLN|[65]"]
)
def test_a_printing_is_kept(line):
    (card,) = read_deck(line.encode()).deck.cards("main")
    assert (card.name, card.set, card.number) == ("Opt", "XLN", "65")


def test_an_installed_card_is_taken_as_written():
    deck = read_deck(b"2 of Hearts\n3 On/Off #1", known={"2 of hearts", "on/off #1"}).deck
    assert totals(deck, "main") == {"2 of Hearts": 1, "On/Off #1": 3}


BROKEN = {
    "negative": ("1 Opt\n-1 Fog", "line 2"),
    "fraction": ("1 Opt\r\n\r\n2.5 Fog", "line 3"),
    "no space": ("4Shock", "line 1"),
    "printing alone": ("4 (M21) 159", "line 1: a card's name"),
    "count of many digits": ("9" * 900 + " Opt", "line 1: a count"),
    "counts that add up": ("600 Opt\n600 Opt", "line 2: a count"),
    "too many cards": ("".join(f"1000 Card {n}\n" for n in range(9)), "line 6: a deck"),
    "long name": ("1 " + "a" * 201, "line 1"),
    "long line": ("1 Opt\n1 " + "(" * 1_000_000, "line 2"),
    "escape": ("1 O\x1b[2Jpt", "line 1"),
    "link above a list": ("http://localhost/deck\n\n1 Opt", "line 1: this is a link"),
    "csv count": ("Title\nCount,Name\n1,Opt\nfour,Fog", "line 4"),
    "csv with no names": ("Quantity,Set\n4,MI", "line 1: a table needs a header"),
    "csv with no header": ("4,Opt,XLN", "line 1: a table needs a header"),
    "csv thousands": ("Count;Name\n1,000;Island", "line 2"),
    "csv name": ("Count,Name\n1,\n", "line 2"),
    "csv comma": ("Count,Name\n1,Krenko, Mob Boss", "line 2"),
    "csv quote": ('Count,Name\n1,"Opt\n2,Fog\n', "line 2"),
    "csv after two lines": ('Count,Name,Notes\n1,Opt,"a\nb"\n,Fog,', "line 4"),
    "entity": ('<!DOCTYPE d [<!ENTITY a "aa">]><Deck><Cards Name="&a;"/></Deck>', "entities"),
    "xml count": ('<Deck>\n<Cards Quantity="-1" Name="Opt"/></Deck>', "line 2"),
    "xml name": ('<Deck>\n\n<Cards Quantity="1"/></Deck>', "line 3"),
    "xml cut short": ('<Deck>\n<Cards Quantity="1" Name="Opt"/>', "line 2"),
    "xml astray": ('<cockatrice_deck><card name="Opt"/></cockatrice_deck>', "line 1"),
    "xml deep": ("<Deck>" + "<a>" * 99, "nested"),
    "web page": ("<!DOCTYPE html>\n<html></html>", "not an MTGO or Cockatrice deck"),
    "json": ('{"main": {"Opt": 1}}', "not a deck list"),
    "binary": ("\x89PNG\0\0", "not a deck list"),
    "empty": ("", "no cards"),
    "headings alone": ("Deck\n\nSideboard\n", "no cards"),
    "large": ("#" * (MAX_LIST_BYTES + 1), "2 MiB"),
    "many lines": ("\n" * (MAX_LINES + 1), "20,000 lines"),
}


@pytest.mark.parametrize(("text", "words"), BROKEN.values(), ids=BROKEN)
def test_a_broken_file_is_refused_with_its_cause(text, words):
    with pytest.raises(DeckError, match=words):
        read_deck(text.encode())


PIECES = [
    *'\n\n\r |[]()<>#*^/;,":x0é\t',
    "4 ",
    "Opt",
    "SB:",
    "Deck",
    "About",
    "Name",
    "Count,Name\n",
]


@settings(max_examples=300, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from([*PIECES, "[Main]", "<Deck>", "{noDeck}"]), max_size=14))
def test_any_text_gives_a_deck_that_can_be_kept_or_a_clear_error(pieces):
    try:
        deck = read_deck("".join(pieces).encode()).deck
    except DeckError as error:
        assert str(error)
    else:
        assert package.decode(package.encode(deck)) == deck
