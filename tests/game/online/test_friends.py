"""The profile's friends, and how they are known at a table with no server."""

import json
import shutil
from pathlib import Path

import pytest

from game.online.friends import identify
from game.store.friends import FILE_NAME, MAX_RECENT, FriendBook, FriendError, Person
from game.store.profile import Profile
from net.discovery import record
from net.discovery.advert import MARK_BYTES, MAX_MARKS, Advert
from net.friendship import MAX_FRIENDS, friend_code, marks, present, read_code
from net.table.lobby import Lobby, Occupant, Settings
from net.table.requests import Expel
from tests.support.table import Table

SAMPLE = Path(__file__).parents[2] / "samples" / "friends-1.json"
ANA, BEA, CY, ME = (bytes([n]) * 32 for n in range(1, 5))


def lobby(*people, table=bytes(16), approval=False, **more):
    seats = tuple(Occupant(name=name, key=key) for key, name in people)
    settings = Settings(approval=approval)
    return Lobby(id=table, code="GOLUR", game="x", host=CY, settings=settings, seats=seats, **more)


def advert(of):
    plain = {"name": "x" * 32, "game": "x", "players": 2, "seats": 4, "version": "1"}
    return Advert(id=of.id, code=of.code, key=of.host, people=marks(of), **plain)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_first_version_opens_however_an_editor_saved_it(tmp_path, encoding):
    (tmp_path / FILE_NAME).write_text(SAMPLE.read_text("utf-8"), encoding, newline="\r\n")
    book = FriendBook(tmp_path)
    assert book.pages.friends == (Person(ANA, "Ana", "Mamá"),)
    assert (book.strangers, book.pages.ignored) == ([Person(BEA, "Bea")], (CY,))
    assert (book.pages.hidden, book.take_notices()) == (True, [])


def test_a_friend_code_never_changes():
    assert friend_code(ANA) == "J35Q1DK2"


def test_a_code_is_read_as_people_mistype_it():
    assert read_code(" o1il–７k2m\u200b\n", 8) == "01117K2M"
    assert [read_code(text, 8) for text in ("7K2M", "7K2M-X9QU", "é" * 8, "7" * 9999)] == [None] * 4


def test_two_processes_lose_none_of_each_others_changes(tmp_path):
    window, terminal = FriendBook(tmp_path), FriendBook(tmp_path)
    window.add(ANA, "Ana")
    terminal.add(BEA, "Bea")
    window.nickname(ANA, " Mum\n\x1b")
    assert [friend.label for friend in FriendBook(tmp_path).pages.friends] == ["Mum", "Bea"]


@pytest.mark.parametrize("text", ["", "{", '{"version": 1, "friends": [{"key": "AA=="}]}'])
def test_a_damaged_file_is_named_and_kept(tmp_path, text):
    (tmp_path / FILE_NAME).write_text(text)
    profile = Profile(tmp_path)
    profile.friends.add(ANA)
    (notice,) = profile.take_notices()
    assert FILE_NAME in notice
    assert (tmp_path / f"{FILE_NAME}.damaged").read_text() == text
    assert FriendBook(tmp_path).find(ANA)


def test_a_newer_file_is_left_alone(tmp_path):
    (tmp_path / FILE_NAME).write_text('{"version": 2}')
    book = FriendBook(tmp_path)
    book.add(ANA)
    assert book.find(ANA)
    assert "newer" in book.take_notices()[0]
    assert (tmp_path / FILE_NAME).read_text() == '{"version": 2}'


def test_someone_who_is_listed_twice_is_one_friend_and_the_list_has_an_end(tmp_path):
    document = json.loads(SAMPLE.read_bytes())
    document["friends"] *= 2
    (tmp_path / FILE_NAME).write_text(json.dumps(document))
    book = FriendBook(tmp_path)
    for n in range(MAX_FRIENDS - 1):
        book.add(n.to_bytes(32))
    with pytest.raises(FriendError, match="200"):
        book.add(BEA)


def test_a_table_leaves_its_players_behind_and_renames_a_friend(tmp_path):
    book = FriendBook(tmp_path)
    book.meet(lobby((ME, "Me"), (None, "Bot")), ME)
    assert not (tmp_path / FILE_NAME).exists()
    book.add(ANA)
    for n in range(MAX_RECENT):
        book.meet(lobby((n.to_bytes(32), "Earlier")), ME)
    book.meet(lobby((ME, "Me"), (ANA, "Ana"), (BEA, "Bea"), (BEA, "Her guest")), ME)
    assert (book.find(ANA).name, book.strangers[0]) == ("Ana", Person(BEA, "Bea"))
    assert len(book.pages.recent) == MAX_RECENT


def test_with_no_server_a_key_or_a_recent_players_code_names_someone(tmp_path):
    shutil.copy(SAMPLE, tmp_path / FILE_NAME)
    profile = Profile(tmp_path)
    assert identify(profile, f" {CY.hex(' ', 4)}\n") == Person(CY)
    assert identify(profile, Person(BEA).code.lower()).key == BEA
    assert identify(profile, Person(ME).code) == friend_code(ME)
    for text in ("Bea", profile.identity.key.hex(), friend_code(profile.identity.key)):
        with pytest.raises(FriendError):
            identify(profile, text)


def test_an_advert_shows_a_friend_only_to_those_who_have_their_key():
    here, there = lobby((ANA, "Ana")), lobby((ANA, "Ana"), table=b"\1" * 16)
    heard, _revision = record.decode(record.encode(advert(here), 1))
    assert present(heard, [ANA, BEA, CY]) == [ANA, CY]
    assert marks(here) != marks(there)
    assert marks(lobby((ANA, "Ana"), password=True)) == marks(lobby((ANA, "Ana"), approval=True))
    assert marks(lobby((ANA, "Ana"), password=True)) == b""


def test_a_hosts_advert_follows_its_guests():
    table = Table()
    guest = table.join("Gil")
    assert present(table.host.adverts[-1], [guest.key, ANA]) == [guest.key]
    table.host.ask(Expel(guest.key))
    assert present(table.host.adverts[-1], [guest.key]) == []


def test_the_marks_of_a_crowd_fit_the_record():
    crowd = tuple(Occupant(name="x", key=n.to_bytes(32)) for n in range(2 * MAX_MARKS))
    full = advert(lobby((ANA, "Ana"), gallery=crowd))
    assert (len(full.people), present(full, [ANA])) == (MAX_MARKS * MARK_BYTES, [ANA])
    assert len(b"people=" + record.encode(full, 1)[b"people"]) <= record.MAX_ENTRY_BYTES
