"""Files and large content between devices, on the simulated network."""

from random import Random

import pytest
from msgspec.structs import replace

from engine.files import FileRef, digest_of
from engine.mods.theme import Look, Phrase, Theme, Translation
from game.store.mods.cache import FileCache
from net import limits, wire
from net.files import sets
from net.files.messages import Message, Piece, Want
from net.link import FileReceived
from net.table import news
from net.table import requests as ask
from net.table.lobby import MODS_SET
from tests.support.art import noise
from tests.support.table import Table, content


def themed(files):
    looks = tuple(Look(f"n{n}", picture=file) for n, file in enumerate(files))
    return replace(content(), theme=Theme(looks=looks))


def refs(files):
    return [FileRef.of(*file) for file in files.items()]


ART = {f"art/{n}.png": noise(n) for n in range(3)}


class Party(Table):
    def __init__(self, folder, art=ART, named=None, **settings):
        self.folder = folder
        own = FileCache(folder / "Hana")
        for data in art.values():
            own.keep(data)
        super().__init__(host={"cache": own}, playing=themed(named or refs(art)), **settings)

    def join(self, name, **visitor):
        return super().join(name, cache=FileCache(self.folder / name), **visitor)

    def settle(self, seconds=1):
        self.network.run(seconds)

    def said(self, kind, by):
        sent = (s for s in self.network.tap if s.kind is FileReceived and s.sender is by.station)
        messages = (wire.decode_any(each.data, Message) for each in sent)
        return [message for message in messages if isinstance(message, kind)]

    def offer(self, person, name, files):
        named, index = sets.describe(name, refs(files))
        for data in (*files.values(), index):
            person.cache.keep(data)
        return person.ask(ask.Offer(named))


def has(person, files):
    return all(person.cache.read(digest_of(data)) == data for data in files.values())


def test_a_guest_a_spectator_and_a_latecomer_get_every_picture(tmp_path):
    party = Party(tmp_path)
    gil, kit = party.join("Gil"), party.join("Kit", watch=True)
    party.start()
    late = party.join("Lou", watch=True)
    party.settle()
    for person in (gil, kit, late):
        assert has(person, ART)
        assert [each.files for each in person.heard(news.FilesArrived)] == [tuple(refs(ART))]
    total = sum(map(len, ART.values()))
    steps = [each.done for each in gil.heard(news.Fetching) if each.total == total]
    assert steps == sorted(steps) and len(set(steps)) > len(ART)
    assert gil.mirror.fetching.total == 0


def test_what_is_cached_is_not_fetched_again(tmp_path):
    party = Party(tmp_path)
    party.join("Gil")
    party.settle()
    again = party.join("Gil")
    assert (party.said(Want, again), len(again.heard(news.FilesArrived))) == ([], 1)


def test_a_command_is_answered_while_a_large_file_is_on_its_way(tmp_path):
    party = Party(tmp_path, {"art/big.png": noise(1, 1100)})
    party.network.delay = (0.01, 0.01)
    gil = party.join("Gil")
    gil.send(ask.Chat("hello"))
    party.settle(0.05)
    assert gil.heard(news.Said) and gil.mirror.fetching.total
    assert len(party.said(Want, gil)) - len(party.said(Piece, party.host)) <= limits.PIECES_AHEAD


def test_a_file_goes_on_from_where_a_lost_link_left_it(tmp_path):
    art = {"art/big.png": noise(1, 1100)}
    party = Party(tmp_path, art)
    gil = party.join("Gil")
    party.network.run_until(lambda: gil.mirror.fetching.done * 2 > gil.mirror.fetching.total > 99)
    link = gil.device.guest.link
    gil.cut_off_from(party.host)
    party.settle(limits.IDLE_SECONDS + 2)
    assert not has(gil, art)
    party.network.heal()
    party.settle(8)
    wants = party.said(Want, gil)
    assert has(gil, art) and gil.device.guest.link != link
    assert len(wants) - len(set(wants)) <= limits.PIECES_AHEAD


def test_a_new_host_serves_the_files_and_gets_those_it_lacks_from_a_guest(tmp_path):
    party = Party(tmp_path)
    gil, ida = party.join("Gil"), party.join("Ida")
    party.settle()
    (gil.cache.folder / digest_of(ART["art/1.png"])).unlink()
    party.host.station.kill()
    party.network.run_until(lambda: gil.device.host and ida.mirror.lobby.host == gil.key, 30)
    jo = party.join("Jo", target=gil.station.address)
    party.settle()
    assert has(jo, ART) and has(gil, ART)


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("art/cut.png", noise(7)[:-9000]),
        ("art/text.png", b"not a picture"),
        ("art/empty.png", b""),
        ("art/noise.wav", b"RIFF" + bytes(40)),
        ("art/run.exe", noise(7)),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_does_not_decode_is_refused_by_name(tmp_path, name, data):
    party = Party(tmp_path, {name: data, **ART})
    party.host.cache.holds = lambda file: True
    gil = party.join("Gil")
    party.settle()
    assert gil.heard(news.FileRefused) == [news.FileRefused(name, "unreadable")]
    assert gil.cache.read(digest_of(data)) is None
    assert has(gil, ART) and gil.mirror.fetching.total == 0


def test_a_file_with_the_wrong_hash_is_refused_by_name(tmp_path):
    party = Party(tmp_path)
    party.settle()
    data = ART["art/1.png"]
    (party.host.cache.folder / digest_of(data)).write_bytes(data[::-1])
    gil = party.join("Gil")
    party.settle()
    assert gil.heard(news.FileRefused) == [news.FileRefused("art/1.png", "wrong_hash")]
    assert gil.cache.read(digest_of(data)) is None and gil.mirror.fetching.stalled


def test_an_oversized_file_is_refused_without_being_asked_for(tmp_path):
    huge = FileRef("art/huge.png", "0" * 64, limits.MAX_FILE_BYTES + 1)
    party = Party(tmp_path, named=[huge, *refs(ART)])
    gil = party.join("Gil")
    party.settle()
    assert gil.heard(news.FileRefused) == [news.FileRefused("art/huge.png", "too_large")]
    assert huge.sha256 not in {want.sha256 for want in party.said(Want, gil)}


def test_only_named_files_are_given_and_only_wanted_pieces_are_taken(tmp_path):
    party = Party(tmp_path)
    private, pushed = party.host.cache.keep(noise(8)), noise(9, 8)
    pip = party.puppet()
    for message in (Want(private, 0), Piece(digest_of(pushed), 0, pushed)):
        pip.station.send_file(pip.link, wire.encode(message))
    party.settle()
    assert party.said(Piece, party.host) == []
    assert party.host.cache.read(digest_of(pushed)) is None
    pip.station.send_file(pip.link, b"\xc1")
    party.settle()
    assert pip.reason == "nonsense"


def test_a_players_own_set_goes_whole_through_the_host_to_everyone(tmp_path):
    party = Party(tmp_path)
    gil, ida, kit = party.join("Gil"), party.join("Ida"), party.join("Kit", watch=True)
    mats = {f"{n}.png": noise(n) for n in (20, 21, 22)}
    assert party.offer(gil, "mats", mats) is None
    party.settle()
    for person in (party.host, ida, kit):
        arrived = person.heard(news.FilesArrived)[-1]
        assert (arrived.named.owner, arrived.files) == (gil.key, tuple(refs(mats)))
        assert has(person, mats)
    gil.ask(ask.Stand())
    assert [named.owner for named in ida.mirror.lobby.files] == [None]


def test_offers_are_held_to_their_limits(tmp_path):
    party = Party(tmp_path)
    gil, kit = party.join("Gil"), party.join("Kit", watch=True)
    small = {"a.png": noise(1, 8)}
    assert party.offer(kit, "mats", small) == "not_seated"
    assert party.offer(gil, MODS_SET, small) == party.offer(gil, "content", small) == "host_only"
    huge = replace(sets.describe("mats", refs(small))[0], size=limits.MAX_OFFER_BYTES + 1)
    assert gil.ask(ask.Offer(huge)) == "large_files"
    answers = [party.offer(gil, f"set {n}", small) for n in range(limits.MAX_OFFERS + 1)]
    assert answers == [None] * limits.MAX_OFFERS + ["large_files"]
    assert gil.ask(ask.KeepMods()) == "no_bundles"


def test_new_mods_bring_their_own_files(tmp_path):
    party = Party(tmp_path)
    gil, other = party.join("Gil"), {"art/new.png": noise(30)}
    party.host.cache.keep(noise(30))
    assert party.host.ask(ask.SetMods(("new",), themed(refs(other)))) is None
    assert has(gil, other)
    assert party.host.ask(ask.SetMods(("base",), content())) is None
    assert gil.mirror.lobby.files == ()


def wordy(languages, text):
    phrases = tuple(Phrase(f"c{n}", f"card {n}", text(n)) for n in range(5000))
    words = tuple(Translation(f"l{n}", phrases=phrases) for n in range(languages))
    return replace(content(), theme=Theme(translations=words))


def test_content_larger_than_a_view_survives_many_changes_a_latecomer_and_a_new_host(tmp_path):
    large = wordy(5, lambda n: f"Go back {n} tiles, and collect nothing on the way. " * 3)
    assert len(wire.encode(large)) > limits.MAX_VIEW_BYTES
    party = Party(tmp_path)
    gil = party.join("Gil")
    for _ in range(3):
        assert party.host.ask(ask.SetMods(("large",), large)) is None
    assert len(gil.device.memory.log.records) == 1
    ida = party.join("Ida")
    party.start()
    party.host.station.kill()
    party.network.run_until(lambda: gil.device.host and ida.mirror.lobby.host == gil.key, 30)
    kit = party.join("Kit", watch=True, target=gil.station.address)
    assert ida.mirror.view.content == kit.mirror.view.content == large


def test_content_that_could_not_reach_a_guest_is_refused(tmp_path):
    party, chance = Party(tmp_path), Random(0)
    dense = wordy(2, lambda n: chance.randbytes(400).hex())
    assert party.host.ask(ask.SetMods(("dense",), dense)) == "large_content"
