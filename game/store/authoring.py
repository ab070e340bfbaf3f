"""A new mod from a game's template."""

import tempfile
from pathlib import Path
from string import Template

import msgspec

from engine.mods.bundle import MANIFEST, Bundle, refusal
from engine.mods.manifest import GAME_VERSION, open_mod
from engine.mods.problems import quoted
from game.store.bundles import read_bundle
from game.store.installing import disk_faults, file_name, free_path
from game.store.mods import check_mod, copies_of, mods_folder

TEMPLATES = Path(__file__).resolve().parents[2] / "assets" / "templates"


def create_mod(name: str, game: str, author: str, folder: Path | None = None) -> Path:
    """Write a playable mod, by default among the installed ones, and return its folder.

    Raises `ModError` if the name or the folder is taken.
    """
    mod_id = file_name(name)
    if folder is None and (taken := copies_of(mod_id)):
        mend = f"is the id of {next(iter(taken))}; choose another name"
        raise refusal(quoted(mod_id), "", mend)
    bundle = _from_template(game, id=mod_id, name=name.strip(), author=author)
    check_mod(open_mod(bundle))
    with disk_faults(mod_id, "made"):
        folder = folder or free_path(mods_folder() / mod_id)
        if folder.exists() and any(folder.iterdir()):
            raise refusal(str(folder), "", "is not empty; choose another folder")
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".") as scratch:
            draft = Path(scratch) / mod_id
            _write(draft, bundle)
            _move(draft, folder)
    return folder


def _from_template(game: str, **values: str) -> Bundle:
    files = dict(read_bundle(TEMPLATES / game).files)
    values |= {"game": game, "min_game_version": GAME_VERSION}
    # A JSON string is a TOML string too.
    texts = {
        key: msgspec.json.encode(text.encode(errors="replace").decode()).decode()
        for key, text in values.items()
    }
    files[MANIFEST] = Template(files[MANIFEST].decode()).substitute(texts).encode()
    return Bundle(values["id"], files)


def _write(folder: Path, bundle: Bundle) -> None:
    for file, data in bundle.files.items():
        (folder / file).parent.mkdir(parents=True, exist_ok=True)
        (folder / file).write_bytes(data)


def _move(draft: Path, folder: Path) -> None:
    if not folder.exists():
        draft.rename(folder)
        return
    # An empty folder is filled and not replaced, as a shell or an editor may be in it.
    for path in draft.iterdir():
        path.rename(folder / path.name)
