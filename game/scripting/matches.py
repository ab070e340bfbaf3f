"""A game with no table, clock or network, as the referee and the API play it."""

import secrets
from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any, TypeAlias

from engine.cardtable.model.content import Content
from engine.chance import SEED_BYTES, seed_from_number
from engine.match import Match
from engine.rules import SPECTATOR, AnyRules, ContentError, Entrant, Lineup, Seat, Viewer
from game.decks.problems import DeckError
from game.i18n import _
from game.store.profile import Profile
from game.words.decks import fault_text
from net.table.reasons import REFUSALS

if TYPE_CHECKING:
    from game.decks.bringing import Brought

AnyMatch: TypeAlias = Match[Any, Any, Any, Any]


def deal(
    rules: AnyRules,
    content: object,
    players: int,
    *,
    kits: Sequence[object],
    teams: int | None,
    seed: int | None,
    first: Seat | None,
) -> AnyMatch:
    """As at a table, teams are filled in turn. Raises `ContentError` if they cannot play."""
    brought = enumerate([*kits, *[None] * (players - len(kits))])
    lineup = Lineup(tuple(Entrant("", n % teams if teams else None, kit) for n, kit in brought))
    if code := rules.objection(content, lineup):
        raise ContentError(rules.refusals[code])
    key = secrets.token_bytes(SEED_BYTES) if seed is None else seed_from_number(seed)
    match = Match(rules, content, players, key)
    match.start(first, lineup)
    return match


def fitting_deck(profile: Profile, ref: str | Path, content: object, *, offline: bool) -> "Brought":
    """With no lobby to mend it in, a deck that does not suit the format raises `DeckError`."""
    from game.decks.bringing import load_deck  # Slow to import, and seldom needed.

    if not isinstance(content, Content):
        raise DeckError(_(REFUSALS["no_kits"]))
    brought = load_deck(profile, ref, content, offline=offline)
    if blocking := [fault_text(fault) for fault in brought.faults if fault.blocks]:
        raise DeckError(f"{ref}: {content.format.name}: {' '.join(blocking)}")
    return brought


def viewer_of(seat: Seat | None) -> Viewer:
    return SPECTATOR if seat is None else frozenset({seat})


def suggestion(match: AnyMatch, seat: Seat | None, bot: str, random: Random) -> object:
    """What a bot would play from this seat, or from none as the host, if anything."""
    rules, view = match.rules, match.view(viewer_of(seat))
    if rules.result(match.state):
        return None
    return rules.host_move(view) if seat is None else rules.bots[bot](view, seat, random)
