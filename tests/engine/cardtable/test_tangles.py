"""Random play within one family of actions, which tangles them more than the laws' mix does."""

from random import Random

import pytest
from msgspec.msgpack import encode

from engine.cardtable.actions import attachments, control, dig, library, looking, piles, tokens
from engine.cardtable.actions.moving import Move
from engine.cardtable.actions.stack import Cast
from engine.cardtable.actions.tidying import EmptyZone, Organise
from engine.cardtable.game import CARDS
from tests.support.cards import Table
from tests.support.cards_moves import GENERATORS
from tests.support.cards_play import any_card, change_secrets

FAMILIES = {
    "libraries": [
        *(*library.AREA.handlers, *looking.AREA.handlers, dig.Dig, Move, Cast),
        *[dig.Route, looking.LookAt, looking.CloseLook, EmptyZone] * 3,
    ],
    "piles": [
        *(*piles.AREA.handlers, *attachments.AREA.handlers, *control.AREA.handlers),
        *(tokens.CreateTokens, library.Manifest, Organise, Move, Move),
    ],
}


@pytest.mark.parametrize("family", FAMILIES)
def test_prompts_and_piles_stay_sound_and_tell_no_secret(family, seed=1):
    table, rng, played = Table(3, seed=seed), Random(seed), set()
    for seat in range(3):
        table.add(seat, "library", *(any_card(f"Secret {seat}.main.{n}.", rng) for n in range(40)))
    for _ in range(700):
        seat, kind = rng.randrange(3), rng.choice(FAMILIES[family])
        command, twin = GENERATORS[kind](table.state, seat, rng), table.match.fork()
        if table.refusal(seat, command):
            continue
        played.add(kind)
        CARDS.check_view(table.state)
        for looker, player in enumerate(table.state.players):
            if player.look and player.look.kind not in looking.SEARCHES:
                listed = looking.looked_at(table.view(looker), looker)
                assert len(listed) == len(player.look.cards) and all(it.card for it in listed)
        other = (seat + 1) % 3
        change_secrets(twin.state, frozenset({other}), rng, keep=encode(table.shown(other)))
        twin.play(seat, command)
        assert twin.shown[frozenset({other})] == table.shown(other), command
    assert played == set(FAMILIES[family])
