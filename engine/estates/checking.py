"""What makes content unplayable though each of its values, taken alone, is in range."""

from collections import Counter
from collections.abc import Iterator, Sequence

from engine.estates.content import (
    MAX_CARDS,
    Audit,
    Card,
    ChanceTile,
    CommunityTile,
    Content,
    Deck,
    Go,
    Jail,
    MarketEvent,
    MoveTo,
    Tile,
)
from engine.mods.problems import MAX_PROBLEMS, Flaw, did_you_mean, quoted

DECK_TILES: dict[Deck, type[Tile]] = {"chance": ChanceTile, "community": CommunityTile}


def problems(content: Content) -> list[Flaw]:
    """Every reason why the content cannot be played, each with its mend."""
    checks = (_ids, _board, _audits, _decks, _targets, _market, _rules)
    return [flaw for check in checks for flaw in check(content)]


def _ids(content: Content) -> Iterator[Flaw]:
    lists: dict[str, Sequence[Tile | Card | MarketEvent]] = {
        "tile": content.tiles,
        "chance": content.chance,
        "community": content.community,
        "event": content.events,
    }
    for section, entries in lists.items():
        for name, uses in Counter(entry.id for entry in entries).items():
            if uses > 1:
                yield Flaw(section, name, "id", f"is used {uses} times; give each its own id")


def _board(content: Content) -> Iterator[Flaw]:
    tiles = content.tiles
    if tiles and not isinstance(tiles[0], Go):
        mend = 'the first tile must be Start; put a tile of type "go" first'
        yield Flaw("tile", tiles[0].id, "type", mend, lacks=("type", "go"))
    jails = [tile for tile in tiles if isinstance(tile, Jail)]
    if not jails:
        yield Flaw("tile", None, "type", 'the board has no jail; add a tile of type "jail"')
    for extra in jails[1:]:
        mend = f"the board already has its one jail, {quoted(jails[0].id)}; change this type"
        yield Flaw("tile", extra.id, "type", mend)


def _audits(content: Content) -> Iterator[Flaw]:
    for tile in content.tiles:
        if isinstance(tile, Audit) and tile.min_pct > tile.max_pct:
            mend = f"{tile.min_pct} is above max_pct, {tile.max_pct}; lower it or raise max_pct"
            yield Flaw("tile", tile.id, "min_pct", mend, ("max_pct",))


def _decks(content: Content) -> Iterator[Flaw]:
    if len(content.chance) + len(content.community) > MAX_CARDS:
        yield Flaw("chance", None, "", f"there are more cards than the limit of {MAX_CARDS:,}")
    for deck, kind in DECK_TILES.items():
        tile = next((tile for tile in content.tiles if isinstance(tile, kind)), None)
        if tile is not None and not content.deck(deck):
            mend = f"draws from the {deck} deck, which is empty; add a [[{deck}]] card"
            yield Flaw("tile", tile.id, "type", mend)


def _targets(content: Content) -> Iterator[Flaw]:
    for deck in DECK_TILES:
        lost = [
            (card.id, card.effect.tile)
            for card in content.deck(deck)
            if isinstance(card.effect, MoveTo) and card.effect.tile not in content.index
        ]
        for card_id, target in lost[: MAX_PROBLEMS + 1]:
            hint = did_you_mean(target, content.index) or "; name a tile by its id"
            mend = f"no tile has the id {quoted(target)}{hint}"
            yield Flaw(deck, card_id, "effect.tile", mend, lacks=("id", target))


def _market(content: Content) -> Iterator[Flaw]:
    for event in content.events:
        if event.effect == "wealth_tax" and not 0 <= event.magnitude_pct <= 100:
            mend = f"a wealth tax must be from 0 to 100, not {event.magnitude_pct}"
            yield Flaw("event", event.id, "magnitude_pct", mend, ("effect",))


def _rules(content: Content) -> Iterator[Flaw]:
    low, high = content.rules.velocity_min, content.rules.velocity_max
    if low >= high:
        mend = f"{low} must be below velocity_max, {high}; lower it or raise velocity_max"
        yield Flaw("rules", None, "velocity_min", mend, ("velocity_max",))
