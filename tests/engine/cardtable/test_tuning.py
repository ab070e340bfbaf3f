"""The options that a host may change."""

import msgspec
import pytest

from engine.cardtable.contract.tuning import configure, settings
from engine.cardtable.model.content import Content
from engine.rules import ContentError
from tests.support.cards import changes, shipped


def test_a_change_of_format_resets_life_unless_that_is_changed_too():
    commander = configure(shipped(), changes(format="commander"))
    assert (commander.options.life, commander.options.mulligan) == (40, "first_free")
    assert configure(shipped(), changes(life=25, format="commander")).options.life == 25
    assert configure(commander, changes(format="limited")).options.life == 20


def test_every_setting_takes_each_end_of_its_range_and_survives_the_wire():
    for end in ("low", "high"):
        wanted = {it.key: getattr(it, end) for it in settings(shipped())}
        sent = msgspec.msgpack.encode(configure(shipped(), wanted))
        assert {
            it.key: it.value for it in settings(msgspec.msgpack.decode(sent, type=Content))
        } == wanted


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"lif": 1}, "Did you mean life?"),
        ({"life": 0}, "from 1 to 9999"),
        ({"best_of": 2}, "one of 1, 3, 5"),
        ({"format": -1}, "one of commander, constructed"),
    ],
)
def test_a_bad_option_is_refused_by_name(options, words):
    with pytest.raises(ContentError, match=words):
        configure(shipped(), options)
