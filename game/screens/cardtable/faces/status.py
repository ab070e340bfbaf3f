"""What has been done to a piece, in the short words of a badge and the long ones of a preview."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.cardtable.actions.stats import Pair, Stats, counter_bonus, stats_of
from engine.cardtable.model.pieces import HIDDEN, ONLOOKERS, Counter, Piece, seats_in
from engine.cardtable.model.state import State
from game.i18n import _, number
from game.screens.cardtable.faces.inks import PALETTE
from game.store.mods.icons import icon_names
from game.ui import Colour, theme
from game.words.cards.terms import card_name, counter_name, player_name

COUNTER = "#9BDDF5"
KEYWORD = "#C9BFFA"


class Fact(NamedTuple):
    words: str
    colour: Colour = theme.MUTED
    icon: str = ""
    figure: str = ""
    temporary: bool = False


def shown_stats(view: State, piece: Piece) -> Stats | None:
    """A face-down card is a 2/2, but not in a pack of playing cards."""
    if piece.zone.kind != "battlefield":
        return None
    stats = stats_of(view, piece)
    is_plain_pack = view.content.format.shared_deck and piece.up is None
    return stats if (stats.is_modified if is_plain_pack else stats.is_shown) else None


def is_seen(piece: Piece) -> bool:
    """Whether it is shown to someone, or lies face down and is known to this viewer."""
    is_secret = piece.face_down or piece.zone.kind in HIDDEN
    return is_secret and bool(piece.shown or (piece.face_down and piece.card))


def marks(view: State, piece: Piece) -> Iterator[Fact]:
    """Labels, counters and keywords."""
    status = piece.status
    for label in status.labels:
        yield Fact(label.text, PALETTE[label.colour])
    for counter in status.counters:
        yield _counted(view, counter)
    for name, temporary in ((it.name, it.temporary) for it in status.keywords):
        yield Fact(counter_name(view, name), KEYWORD, _icon(view, name), temporary=temporary)


def breakdown(view: State, piece: Piece) -> list[Fact]:
    return [*_sums(view, piece), *marks(view, piece), *_states(view, piece)]


def _counted(view: State, counter: Counter) -> Fact:
    bonus = sum(counter_bonus(view, counter.name))
    colour = theme.GAIN if bonus > 0 else theme.LOSS if bonus < 0 else COUNTER
    name, icon = counter_name(view, counter.name), _icon(view, counter.name)
    return Fact(name, colour, icon, number(counter.count), counter.temporary)


def _icon(view: State, name: str) -> str:
    known = view.content.counter_by_id.get(name)
    return known.icon if known and known.icon in icon_names() else ""


def _sums(view: State, piece: Piece) -> Iterator[Fact]:
    stats = shown_stats(view, piece)
    if stats is None or not stats.is_modified:
        return
    title = _("Fixed at") if stats.fixed else _("Power and toughness")
    yield Fact(title, theme.GOLD, "swords", f"{stats.power}/{stats.toughness}")
    if stats.fixed:
        return
    yield Fact(_("Printed"), figure="{}/{}".format(*stats.printed))
    parts: tuple[tuple[str, Pair, bool], ...] = (
        (_("From counters"), stats.counters, False),
        (_("Lasting"), stats.lasting, False),
        (_("Until end of turn"), stats.until_end, True),
    )
    for words, (power, toughness), temporary in parts:
        if power or toughness:
            yield Fact(words, figure=f"{power:+}/{toughness:+}", temporary=temporary)


def _states(view: State, piece: Piece) -> Iterator[Fact]:
    status, names = piece.status, [player.name for player in view.players]
    host = view.pieces.get(status.attached_to)
    if piece.count > 1:
        yield Fact(_("In this pile"), icon="layers", figure=number(piece.count))
    if piece.face_down:
        yield Fact(_("Face down"), icon="eye-off")
    if status.tapped:
        yield Fact(_("Tapped"), icon="rotate-cw")
    if status.stays_tapped:
        yield Fact(_("Doesn’t untap"), icon="lock")
    if status.phased_out:
        yield Fact(_("Phased out"), icon="ghost")
    if host:
        name = card_name(host.up.name) if host.up else _("a face-down card")
        yield Fact(_("Attached to {card}", card=name), icon="paperclip")
    if status.borrowed_from is not None:
        name = player_name(view, names, status.borrowed_from)
        yield Fact(_("Borrowed from {name}", name=name), icon="handshake", temporary=True)
    elif piece.controller != piece.owner and not view.content.format.shared_deck:
        yield Fact(_("Owned by {name}", name=player_name(view, names, piece.owner)), icon="user")
    if is_seen(piece) and piece.shown & ONLOOKERS:
        yield Fact(_("Shown to everyone"), icon="eye")
    elif is_seen(piece) and piece.shown:
        seers = ", ".join(player_name(view, names, seat) for seat in seats_in(piece.shown))
        yield Fact(_("Known to {names}", names=seers), icon="eye")
