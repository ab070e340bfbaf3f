"""Tokens, and copies of cards."""

import re

from engine.cardtable.actions.entering import add_entry_counters
from engine.cardtable.actions.piles import MAX_LOOSE, MAX_PILE
from engine.cardtable.actions.showing import expose
from engine.cardtable.actions.stack import stack_room
from engine.cardtable.core.checks import Amount, OnCards, chosen, one_line
from engine.cardtable.core.handlers import Area, Command
from engine.cardtable.core.permissions import has_room, may_handle, still_in
from engine.cardtable.core.play import Play
from engine.cardtable.model.cards import Card, Face, Line, card_key, in_order
from engine.cardtable.model.events import AboutCards
from engine.cardtable.model.pieces import Piece, Place, Status
from engine.cardtable.model.reading import NAMELESS
from engine.cardtable.model.state import State
from engine.rules import Seat

COLOUR_WORDS = {"white": "W", "blue": "U", "black": "B", "red": "R", "green": "G"}
_FILLERS = frozenset({"colorless", "colourless", "and", "creature", "token"})
_SIZE = re.compile(r"([0-9]{1,6}|[*x])/([0-9]{1,6}|[*x])")


class CreateTokens(Command, tag="create_tokens", frozen=True):
    token: Card | Line
    """A whole card; the name or id of a token or card; or words such as `green 3/3 beast`."""
    count: Amount = 1
    pile: bool = False
    player: Place | None = None
    """Who gets them, if not the sender."""
    tapped: bool = False


class Copy(OnCards, tag="copy", frozen=True):
    """Tokens like these cards as they are printed. A copy of something on the stack goes there."""

    count: Amount = 1
    pile: bool = False
    player: Place | None = None


class TokensCreated(AboutCards, tag="tokens_created", frozen=True):
    player: Seat
    count: int
    """How many of the one kind, be they in one piece or in several."""
    copied: bool = False


AREA = Area(
    events=[TokensCreated],
    refusals={
        "token_count": "Make 1 to 100 single tokens, or a pile of up to 1,000.",
        "token_name": "A token needs a name.",
    },
)


def deck_tokens(state: State, seat: Seat) -> list[Card]:
    deck = state.decks[seat]
    return [entry.card for entry in deck.section("tokens")] if deck else []


def token_named(state: State, seat: Seat, text: str) -> Card:
    """The seat's deck is asked first, then the table's sets. Any other text describes a token."""
    own = (it for it in deck_tokens(state, seat) if it.id == text or it.key == card_key(text))
    content = state.content
    return next(own, None) or content.by_id.get(text) or content.named(text) or described(text)


def described(text: str) -> Card:
    """The token of words such as `green 3/3 beast`."""
    words = one_line(text).split()
    size = next(filter(None, (_SIZE.fullmatch(word.lower()) for word in words)), None)
    if size is None:
        return Card(" ".join(words), layout="token")
    colours = in_order(COLOUR_WORDS.get(word.lower(), "") for word in words)
    spent = {size[0], *COLOUR_WORDS, *_FILLERS}
    name = " ".join(it.capitalize() for it in words if it.lower() not in spent)[:100] or "Creature"
    power, toughness = size[1].upper(), size[2].upper()
    face = Face(name, "", f"Token Creature — {name}", "", power, toughness, colours=colours)
    return Card(name, (face,), "token", identity=colours)


def _check_count(state: State, command: CreateTokens | Copy, kinds: int) -> str | None:
    each = 1 if command.pile else command.count
    if not 0 < command.count <= MAX_PILE or kinds * each > MAX_LOOSE:
        return "token_count"
    return still_in(state, command.player) or has_room(state, kinds * command.count)


def _make(play: Play, card: Card | None, command: CreateTokens | Copy, **fields: object) -> None:
    player = play.whom(command.player)
    pieces, each = (1, command.count) if command.pile else (command.count, 1)
    made = play.create(
        [card] * pieces, player, "battlefield", None, kind="token", count=each, **fields
    )
    _tell(play, made, command)
    add_entry_counters(play, made)


def _tell(play: Play, made: list[Piece], command: CreateTokens | Copy) -> None:
    names, copied = play.named(piece.id for piece in made), isinstance(command, Copy)
    play.emit(TokensCreated(play.by, names, made[0].controller, command.count, copied))


def _check_create(state: State, seat: Seat, create: CreateTokens) -> str | None:
    name = create.token if isinstance(create.token, str) else create.token.name
    return _check_count(state, create, 1) if one_line(name) else "token_name"


@AREA.handles(CreateTokens, _check_create)
def _create(play: Play, create: CreateTokens) -> None:
    token = create.token
    card = token_named(play.state, play.seat, token) if isinstance(token, str) else token
    _make(play, card, create, status=Status(tapped=create.tapped))


def _check_copy(state: State, seat: Seat, copy: Copy) -> str | None:
    if refusal := may_handle(state, seat, copy.cards):
        return refusal
    pieces = chosen(state, copy)
    if not all(it.face_down or it.is_known_to(seat) for it in pieces):
        return "hidden_card"
    stacked = sum(it.zone.kind == "stack" for it in pieces) * copy.count
    return _check_count(state, copy, len(pieces)) or stack_room(state, stacked)


@AREA.handles(Copy, _check_copy)
def _copy(play: Play, copy: Copy) -> None:
    expose(play, chosen(play.state, copy))
    for source in chosen(play.state, copy):
        card = NAMELESS if source.face_down else source.card
        if source.zone.kind == "stack":
            kind = "ability" if source.kind == "ability" else "token"
            player = play.whom(copy.player)
            made = play.create([card] * copy.count, player, "stack", kind=kind, face=source.face)
            _tell(play, made, copy)
        else:
            _make(play, card, copy, face=source.face)
