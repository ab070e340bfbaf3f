"""A guest with an empty profile at a modded table, as real processes on loopback."""

import shutil

from engine.files import files_in
from game.store.mods.bundles import read_bundle
from game.store.mods.cache import FOLDER, FileCache
from game.store.mods.library import SHIPPED, load_content


def test_a_guest_with_no_mods_gets_the_rethemed_boards_art_and_keeps_the_mod(start, tmp_path):
    mod = shutil.copytree(SHIPPED / "far-orbit", tmp_path / "Our orbit")
    manifest = (mod / "manifest.toml").read_text().replace("far-orbit", "our-orbit")
    (mod / "manifest.toml").write_text(manifest.replace("Far Orbit", "Our Orbit"))
    host = start("host", "estates", "--json", "--mod", mod)
    guest = start("join", host.event("lobby")["invite"], "--player", "Gil")
    guest.line("Fetching files")
    guest.line("files have arrived")
    guest.send("keepmod")
    guest.line("Our Orbit is now among your mods")
    host.send("start now")
    guest.line("The game begins")
    guest.send("quit")
    assert guest.end() == 0
    assert guest.process.stderr.read() == ""

    original, art = read_bundle(mod).files, files_in(load_content("estates", [mod]))
    cache = FileCache(guest.home / FOLDER)
    assert len(art) > 10
    assert {file.name: cache.read(file.sha256) for file in art} == {
        file.name: original[file.name] for file in art
    }
    assert read_bundle(guest.home / "mods" / "our-orbit.zip").files == original
