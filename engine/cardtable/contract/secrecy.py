"""Who may know what. There are three secrets: a piece's card, a deck and a secret choice."""

from functools import lru_cache

from msgspec.structs import replace

from engine.cardtable.contract.apply import PARTS
from engine.cardtable.model import events as ev
from engine.cardtable.model.pieces import ONLOOKERS, Audience, audience
from engine.cardtable.model.state import SEALED, Player, State
from engine.rules import Viewer

PUBLIC_CHANGES = frozenset({ev.MarksSet, ev.NotesSet, ev.AttendanceSet, *PARTS})


@lru_cache(maxsize=2_048)
def sight(viewer: Viewer) -> Audience:
    return ONLOOKERS | audience(viewer)


def redact(state: State, event: ev.Event, viewer: Viewer) -> ev.Event | None:
    if type(event) in PUBLIC_CHANGES:
        return event
    match event:
        case ev.Placed():
            return _placed(state, event, sight(viewer))
        case ev.AboutCards():
            return _about_cards(event, sight(viewer))
        case ev.Narration():
            return event
        case ev.PlayerSet(seat=seat):
            return event if seat in viewer else ev.PlayerSet(seat, _sealed(event.player))
        case ev.DeckSet(seat=seat) if seat in viewer:
            return event
    return None


def _placed(state: State, event: ev.Placed, eyes: Audience) -> ev.Placed:
    batches = tuple([_batch(state, batch, eyes) for batch in event.batches])
    return ev.Placed(batches, event.gone, event.zones, event.next_id)


def _batch(state: State, batch: ev.Batch, eyes: Audience) -> ev.Batch:
    """A viewer is told which piece had a card only if they know it both before and after."""
    if not batch.model.known & eyes:
        return ev.Batch(batch.model, batch.ids)
    held = state.pieces
    sources = [
        held[source].card if isinstance(source, int) and not held[source].known & eyes else source
        for source in batch.sources
    ]
    return ev.Batch(batch.model, batch.ids, tuple(sources))


def _about_cards(event: ev.AboutCards, eyes: Audience) -> ev.AboutCards:
    cards = [card if card.known & eyes else ev.Named(card.id) for card in event.cards]
    return replace(event, cards=tuple(cards))


def view(state: State, viewer: Viewer) -> State:
    eyes = sight(viewer)
    return State(
        content=state.content,
        players=[it if seat in viewer else _sealed(it) for seat, it in enumerate(state.players)],
        decks=[deck if seat in viewer else None for seat, deck in enumerate(state.decks)],
        attendance=list(state.attendance),
        zones=dict(state.zones),
        pieces={
            key: piece if piece.known & eyes else replace(piece, card=None)
            for key, piece in state.pieces.items()
        },
        marks=dict(state.marks),
        notes=dict(state.notes),
        next_id=state.next_id,
        turn=state.turn,
        table=state.table,
        series=state.series,
        prompts=state.prompts,
        sparring=state.sparring,
        undo=state.undo,
    )


def _sealed(player: Player) -> Player:
    return replace(player, choice=SEALED) if player.choice else player
