"""The table as lines of text: hands, battlefields, zones and single cards."""

from collections.abc import Iterator, Sequence

from engine.cardtable.actions.stats import stats_of
from engine.cardtable.flow.commander import tax
from engine.cardtable.model.cards import Face
from engine.cardtable.model.pieces import DECKS, Arrow, Piece, Zone, ZoneKind
from engine.cardtable.model.reading import is_creature, is_land
from engine.cardtable.model.state import State
from engine.rules import Seat
from game.cli.console import columns
from game.cli.dialects.dialect import Scene
from game.i18n import _, number
from game.words.cards.players import DAYTIMES, tracker_name
from game.words.cards.telling import card_count, times
from game.words.cards.terms import BADGES, CAUSES, ZONES, card_name, counter_name, player_name
from game.words.table import team_name
from game.words.themed import in_language

COUNTED: tuple[ZoneKind, ...] = ("hand", "library", "graveyard", "exile")


def who(scene: Scene[State], seat: Seat | None) -> str:
    return player_name(scene.view, scene.names, seat)


def title(piece: Piece) -> str:
    return times(card_name(piece.card.face(piece.face).name) if piece.card else "?", piece.count)


def brief(pieces: Sequence[Piece]) -> str:
    return ", ".join(f"#{piece.id} {title(piece)}" for piece in pieces) or "-"


def zone(scene: Scene[State], kind: ZoneKind, seat: Seat | None) -> list[str]:
    """A zone, a card to a line. Those that the typist does not know are only counted, if hidden."""
    pieces = scene.view.at(kind, seat)
    heading = f"{_heading(scene, scene.view.zone(kind, seat))}: {card_count(len(pieces))}"
    listed = [
        it for it in pieces if it.card or it.face_down or kind not in (*DECKS, "hand", "sideboard")
    ]
    return [heading, *rows(scene, listed[::-1] if kind == "stack" else listed)]


def _heading(scene: Scene[State], place: Zone) -> str:
    label = _(ZONES[place.kind]).capitalize()
    return label if place.seat is None else f"{label} ({who(scene, place.seat)})"


def rows(scene: Scene[State], pieces: Sequence[Piece]) -> list[str]:
    return columns([_row(scene, piece) for piece in pieces])


def _row(scene: Scene[State], piece: Piece) -> tuple[str, ...]:
    face = piece.card.face(piece.face) if piece.card else Face("?")
    cost, size = face.cost, face.stats
    if piece.zone.kind == "battlefield":
        stats, cost = stats_of(scene.view, piece), ""
        size = f"{stats.power}/{stats.toughness}" if is_creature(piece) else ""
    marks = ", ".join(_marks(scene, piece))
    return f"  #{piece.id}", title(piece), cost, in_language(face.type_line), size, marks


def _marks(scene: Scene[State], piece: Piece) -> Iterator[str]:
    view, status = scene.view, piece.status
    switches = {
        _("tapped"): status.tapped,
        _("face down"): piece.face_down,
        _("phased out"): status.phased_out,
        _("does not untap"): status.stays_tapped,
        _("highlighted"): status.highlight is not None,
        _("borrowed"): status.borrowed_from is not None,
        _("token"): piece.kind == "token",
        _("ability"): piece.kind == "ability",
        _("shown"): bool(piece.shown) and piece.zone.kind != "library",
    }
    yield from (mark for mark, applies in switches.items() if applies)
    yield from (times(counter_name(view, it.name), it.count) for it in status.counters)
    yield from (counter_name(view, it.name) for it in status.keywords)
    yield from (f"“{it.text}”" for it in status.labels)
    if host := status.attached_to or piece.under:
        yield _("with #{number}", number=host)
    if piece.zone.kind == "stack":
        yield who(scene, piece.controller)
    if piece.zone.kind == "command" and (index := view.commander_index(piece)) is not None:
        yield _("casts: {count}", count=view.players[piece.owner].commanders[index].casts)
        yield _("tax: {tax}", tax=tax(view, piece.owner, index))
    for mark in view.marks.values():
        if isinstance(mark, Arrow) and mark.source == piece.id:
            target = f"#{mark.piece}" if mark.player is None else who(scene, mark.player)
            yield _("attacks {target}", target=target) if mark.kind == "attack" else f"→ {target}"


def inspect(scene: Scene[State], piece: Piece) -> list[str]:
    lines = [
        f"#{piece.id}, {_heading(scene, piece.zone)}",
        *filter(None, [", ".join(_marks(scene, piece))]),
    ]
    if piece.card is None:
        return [*lines, _("You do not know that card.")]
    for face in piece.card.faces or (piece.card.front,):
        parts = (card_name(face.name), face.cost, in_language(face.type_line), face.stats)
        lines += [
            "  ".join(filter(None, parts)),
            *(f"  {it}" for it in in_language(face.text).splitlines()),
        ]
    return lines


def totals(scene: Scene[State], seat: Seat) -> str:
    view, player = scene.view, scene.view.players[seat]
    parts = [_("life {amount}", amount=number(player.life))]
    if not player.phantom:
        parts += [f"{_(ZONES[kind])} {len(view.ids(kind, seat))}" for kind in COUNTED]
    if player.poison:
        parts.append(f"{_('poison')} {player.poison}")
    parts += [f"{tracker_name(it.name)} {it.value}" for it in player.trackers]
    for hit in player.damage:
        name = view.players[hit.owner].commanders[hit.commander].name
        parts.append(_("{amount} from {commander}", amount=hit.amount, commander=card_name(name)))
    titles = {
        _("monarch"): view.table.monarch == seat,
        _("initiative"): view.table.initiative == seat,
        _("city’s blessing"): player.blessing,
        team_name(player.team or 0): player.team is not None,
    }
    parts += [name for name, holds in titles.items() if holds]
    if seat < view.seats and (badge := view.attendance[seat].badge):
        parts.append(f"[{_(BADGES[badge])}]")
    if player.out:
        parts.append(_("out ({cause})", cause=_(CAUSES[player.out.cause])))
    return ", ".join(parts)


def players(scene: Scene[State]) -> list[str]:
    view = scene.view
    turn = {view.turn.active: ">"}
    seats = range(len(view.players))
    return columns(
        [(f"{turn.get(it, ' ')} {it + 1}", who(scene, it), totals(scene, it)) for it in seats]
    )


def board(scene: Scene[State], seats: Sequence[Seat]) -> list[str]:
    view = scene.view
    daytime = _(DAYTIMES[view.table.daytime]) if view.table.daytime else ""
    turn = _(
        "Round {round}: {name}’s turn.", round=view.turn.round, name=who(scene, view.turn.active)
    )
    lines = [f"{turn} {daytime}".strip()]
    for seat in seats:
        lines += ["", f"{who(scene, seat)}: {totals(scene, seat)}", *_side(scene, seat)]
    for kind in ("plane", "stack"):
        if view.ids(kind):
            lines += ["", *zone(scene, kind, None)]
    return lines


def _side(scene: Scene[State], seat: Seat) -> Iterator[str]:
    view = scene.view
    field = view.at("battlefield", seat)
    yield from rows(
        scene, sorted(field, key=lambda it: (is_land(it), not is_creature(it), title(it)))
    )
    for kind in ("command", "schemes"):
        if pieces := view.at(kind, seat):
            yield f"  {_(ZONES[kind])}: {brief(pieces)}"
    if top := [it for it in view.at("library", seat)[:1] if it.is_public]:
        yield f"  {_(ZONES['library'])}: {brief(top)}"
    for mark in view.marks.values():
        if not isinstance(mark, Arrow) and mark.board == seat:
            yield "  " + _("marker {number} at {x},{y}", number=mark.id, x=mark.x, y=mark.y)
    for note in view.notes.values():
        if note.board == seat:
            said = _("note {number} by {name}", number=note.id, name=who(scene, note.author))
            yield f"  {said}: {note.text}"
