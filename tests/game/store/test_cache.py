"""The cache of files by hash."""

import os
import shutil
from pathlib import Path

from engine.files import FileRef, digest_of
from engine.mods.bundle import Bundle
from game.store.mods.cache import FOLDER, FileCache, file_cache
from tests.support.art import noise

SAMPLE = Path(__file__).parents[2] / "samples" / FOLDER.name


def test_the_stored_sample_still_opens(tmp_path):
    shutil.copytree(SAMPLE, tmp_path / FOLDER)
    (path,) = SAMPLE.iterdir()
    assert file_cache(tmp_path).holds(FileRef("dot.png", path.name, path.stat().st_size))


def test_a_damaged_file_is_never_given_and_can_be_kept_again(tmp_path):
    cache = FileCache(tmp_path)
    sha256 = cache.keep(b"whole")
    (tmp_path / sha256).write_bytes(b"who")
    assert cache.read(sha256) is None
    assert cache.read(cache.keep(b"whole")) == b"whole"


def test_the_file_that_was_used_longest_ago_makes_room(tmp_path):
    cache = FileCache(tmp_path, limit=350)
    first, second, third = (cache.keep(bytes([n]) * 100) for n in range(3))
    for age, sha256 in enumerate((first, second, third)):
        os.utime(tmp_path / sha256, (age, age))
    cache.read(first)
    fourth = cache.keep(b"x" * 100)
    assert {path.name for path in tmp_path.iterdir()} == {first, third, fourth}


def test_a_file_stays_in_memory_if_the_disk_fails(tmp_path):
    (tmp_path / "file").touch()
    cache = FileCache(tmp_path / "file" / "cache")
    sha256 = cache.keep(b"sound")
    assert (cache.read(sha256), cache.piece(sha256, 1, 2), cache.arrivals) == (b"sound", b"ou", 1)


def test_lent_art_is_written_only_once_a_table_uses_it(tmp_path):
    cache, data = FileCache(tmp_path), noise(1, 8)
    cache.lend([Bundle("mod", {"art/a.png": data})])
    assert cache.read(digest_of(data)) == data and not any(tmp_path.iterdir())
    assert cache.holds(FileRef.of("art/a.png", data))
    assert FileCache(tmp_path).read(digest_of(data)) == data


def test_a_file_that_came_as_one_kind_does_not_pass_for_another(tmp_path):
    cache, data = FileCache(tmp_path), noise(1, 8)
    assert cache.accept(FileRef.of("a.png", data), data)
    assert not cache.holds(FileRef.of("a.wav", data))
