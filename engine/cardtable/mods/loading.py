"""The files of a Card Table mod, and how they become `Content`."""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.cardtable.contract.tuning import BEST_OF, with_format
from engine.cardtable.decks.legality import Code, check_deck
from engine.cardtable.model.cards import MAX_DECK_CARDS, Deck
from engine.cardtable.model.content import (
    FREE,
    MAX_COUNTERS,
    MAX_FORMATS,
    Content,
    Counter,
    Format,
    Options,
)
from engine.cardtable.model.reactions import MAX_REACTIONS, Phantom, ReactionCard
from engine.cardtable.mods import cardset
from engine.cardtable.mods.cardset import CARDS, DECKS, TOKENS
from engine.mods.document import Table
from engine.mods.loading import ModFormat
from engine.mods.locale import Translatable
from engine.mods.merging import Merged, Section
from engine.mods.problems import Flaw, did_you_mean, quoted
from engine.mods.theme import Lines, Name
from engine.mods.theming import THEME_SECTIONS, Theming
from engine.mods.values import read

COUNTERS = Section("counter", cardset.FILE, Counter, MAX_COUNTERS, "counters")
FORMATS = Section("format", "data/formats.toml", Format, MAX_FORMATS, "formats")
RULES = Section("rules", "data/formats.toml", Options)
REACTIONS = Section("reaction", "data/sparring.toml", ReactionCard, MAX_REACTIONS, "reactions")
PHANTOM = Section("phantom", "data/sparring.toml", Phantom)

MISFITS: dict[Code, str] = {
    "too_few_cards": "needs at least {limit} cards, and the deck has {count}",
    "too_many_cards": "allows at most {limit} cards, and the deck has {count}",
    "needs_list": "allows at most {limit} cards, and the deck has {count}",
    "too_many_copies": "allows {limit} of a card, and the deck has {count} of {names}",
    "no_commander": "needs a commander; list one under [deck.commander]",
    "too_many_commanders": "allows {limit} commanders, and the deck has {count}",
}


def _stands_alone(sections: Table) -> bool:
    formats = sections[FORMATS.name].value if FORMATS.name in sections else None
    free = isinstance(formats, list) and any(it.get("id") == FREE.id for it in formats)
    return free and DECKS.name in sections


def _build(merged: Merged) -> Content:
    shelves = cardset.shelves(merged)
    formats = merged.entries(FORMATS, Format)
    if not formats:
        merged.blame(Flaw(FORMATS.name, None, "", "there is none; a table needs at least one"))
    content = Content(
        formats=formats or (FREE,),
        options=_options(merged, formats or (FREE,)),
        cards=shelves["deck"],
        quick_tokens=shelves["quick"],
        helper_tokens=shelves["helper"],
        counters=merged.entries(COUNTERS, Counter),
        reactions=merged.entries(REACTIONS, ReactionCard),
        phantom=read(Phantom, merged.tables[PHANTOM.name], PHANTOM.name, merged.report),
    )
    content = replace(content, recipes=tuple(cardset.recipes(merged, content.by_id)))
    for name, it in zip(merged.lists[FORMATS.name], formats, strict=True):
        if 0 < it.max_cards < it.min_cards:
            mend = f"{it.min_cards} is above max_cards, {it.max_cards}; lower it or raise max_cards"
            merged.blame(Flaw(FORMATS.name, name, "min_cards", mend, related=("max_cards",)))
    for section in (COUNTERS, REACTIONS):
        for name, node in merged.lists[section.name].items():
            if isinstance(icon := node.get("icon"), str):
                merged.art.check_icon(node, f"{section.label(name)}.icon", icon)
    for deck in content.decks:
        _check_deck(merged, content, deck)
    return content


def _options(merged: Merged, formats: tuple[Format, ...]) -> Options:
    """The format's life, hand and helpers, unless `[rules]` gives others."""
    node = merged.tables[RULES.name]
    written = read(Options, node, RULES.name, merged.report)
    known = {it.id: it for it in formats}
    if written.format not in known and "format" in node.table:
        mend = f"no format has the id {quoted(written.format)}{did_you_mean(written.format, known)}"
        merged.blame(Flaw(RULES.name, None, "format", mend, lacks=("id", written.format)))
    if written.best_of not in BEST_OF:
        merged.blame(Flaw(RULES.name, None, "best_of", f"must be 1, 3 or 5, not {written.best_of}"))
    given = node.table.keys() & set(Options.__struct_fields__) - {"format"}
    options = with_format(written, known.get(written.format, formats[0]))
    return replace(options, **{key: getattr(written, key) for key in given})


def _check_deck(merged: Merged, content: Content, deck: Deck) -> None:
    if deck.count() > MAX_DECK_CARDS:
        over = f"has {deck.count():,} cards, over the limit of {MAX_DECK_CARDS}; take some out"
        merged.blame(Flaw(DECKS.name, deck.id, "", over))
        return
    # A higher mod may change a format, and is not to blame for the decks below that it outdates.
    node = merged.lists[DECKS.name][deck.id]
    if deck.format and merged.whole and node.place.mod == merged.top:
        for misfit in _misfits(content, deck):
            label = f"{DECKS.label(deck.id)}.format"
            merged.report.add(node.table["format"].place, label, misfit, "warning")


def _misfits(content: Content, deck: Deck) -> Iterator[str]:
    """Why a table of the deck's own format would not start with it."""
    known = {it.id: it for it in content.formats}
    if deck.format not in known:
        yield f"no format has the id {quoted(deck.format)}{did_you_mean(deck.format, known)}"
        return
    for fault in check_deck(deck, known[deck.format]):
        if fault.blocks:
            names = ", ".join(map(quoted, fault.names))
            yield MISFITS[fault.code].format(count=fault.count, limit=fault.limit, names=names)


CARD_MODS = ModFormat(
    game="cards",
    sections=(CARDS, TOKENS, DECKS, COUNTERS, FORMATS, RULES, REACTIONS, PHANTOM, *THEME_SECTIONS),
    base="starter-decks",
    stands_alone=_stands_alone,
    build=_build,
    theming=Theming(
        pictured=(),
        texts={it.name: "name" for it in (CARDS, TOKENS, DECKS, COUNTERS, FORMATS, REACTIONS)},
        more_texts={
            f"{section.name}_{key}": Translatable(section.name, key, kind)
            for section in (CARDS, TOKENS)
            for key, kind in (("type", Name), ("text", Lines))
        }
        | {"reaction_text": Translatable(REACTIONS.name, "text", Lines)},
    ),
)
