import pytest
from hypothesis import given
from hypothesis import strategies as st

from net.discovery import Advert, record
from tests.support.echo import advert

SAMPLE = {
    b"id": b'"AAECAwQFBgcICQoLDA0ODw=="',
    b"code": b'"GOLUR"',
    b"key": b'"AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA="',
    b"epoch": b"2",
    b"name": b'"Friday night"',
    b"game": b'"estates"',
    b"players": b"2",
    b"seats": b"4",
    b"colours": b"[0,3]",
    b"spectators": b"1",
    b"spectators_allowed": b"true",
    b"mods": b'["base"]',
    b"format": b'""',
    b"version": b'"0.1.0"',
    b"password": b"false",
    b"started": b"true",
    b"round": b"7",
    b"people": b'""',
    b"revision": b"9",
}
TABLE = advert(
    id=bytes(range(16)),
    code="GOLUR",
    epoch=2,
    players=2,
    colours=(0, 3),
    spectators=1,
    mods=("base",),
    started=True,
    round=7,
)


def test_the_record_keeps_its_format():
    assert record.encode(TABLE, 9) == SAMPLE
    assert record.decode(SAMPLE) == (TABLE, 9)


def test_a_record_that_names_no_people_still_reads():
    earlier = {key: value for key, value in SAMPLE.items() if key != b"people"}
    assert record.decode(earlier) == (TABLE, 9)


def test_entries_from_a_later_version_are_ignored():
    assert record.decode(SAMPLE | {b"weather": b"\xff", b"flag": None}) == (TABLE, 9)


@pytest.mark.parametrize(
    "damage",
    [
        {b"id": b'"AAEC"'},
        {b"key": None},
        {b"code": b'"[red]"'},
        {b"players": b"5"},
        {b"seats": b"1000"},
        {b"epoch": b"-1"},
        {b"colours": b"[-1]"},
        {b"name": b'"\xff"'},
        {b"mods": b"[" * 250},
        {b"revision": b"soon"},
    ],
)
def test_a_malformed_record_is_ignored(damage):
    assert record.decode(SAMPLE | damage) is None


@given(st.sampled_from(sorted(SAMPLE)), st.binary(max_size=40))
def test_no_entry_can_make_decoding_raise(key, value):
    decoded = record.decode(SAMPLE | {key: value})
    assert decoded is None or isinstance(decoded[0], Advert)


def test_a_name_stays_one_line_of_plain_text():
    table, _ = record.decode(SAMPLE | {b"name": '"\\u001b[2Ja\\nb\u202e 👩‍🚀"'.encode()})
    assert table.name == "[2Jab 👩‍🚀"


def test_long_names_and_many_mods_are_cut_to_fit():
    entries = record.encode(advert(name="🎲" * 99, mods=tuple(f"mod-{n}" for n in range(99))), 1)
    assert max(len(key + b"=" + value) for key, value in entries.items()) <= 255
    table, _ = record.decode(entries)
    assert (table.name, table.mods[:2]) == ("🎲" * 32, ("mod-0", "mod-1"))
