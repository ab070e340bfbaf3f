"""An author's files: a new mod from a game's template, its schemas, and its zip."""

import tempfile
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from string import Template

import msgspec

from engine.games import MOD_FORMATS
from engine.mods.bundle import MANIFEST, Bundle, refusal
from engine.mods.manifest import GAME_VERSION, Mod, open_mod
from engine.mods.problems import ModError, quoted
from game.store.files import free_path, write_atomically
from game.store.mods import schemas
from game.store.mods.bundles import read_bundle, zipped
from game.store.mods.installing import disk_faults, file_name
from game.store.mods.library import check_mod, copies_of, mods_folder

TEMPLATES = Path(__file__).resolve().parents[3] / "assets" / "templates"
SHARED = 0o644


def create_mod(name: str, game: str, author: str, folder: Path | None = None) -> Path:
    """Write a playable mod, by default among the installed ones, and return its folder.

    Raises `ModError` if the name or the folder is taken.
    """
    mod_id = file_name(folder.resolve().name if folder else name)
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
            _write(draft, {**bundle.files, **schemas.schema_files(game)})
            _move(draft, folder)
    return folder


def write_schemas(folder: Path) -> Path:
    """Write or renew the schemas in a mod's folder, and return theirs. Raises `ModError`."""
    if not folder.is_dir():
        raise refusal(folder.name, "", "is not a folder; unpack it first")
    mod = open_mod(read_bundle(folder))
    if mod.manifest.game not in MOD_FORMATS:
        check_mod(mod)
    with disk_faults(mod.bundle.name, "written to"):
        _write(folder, schemas.schema_files(mod.manifest.game))
    return folder / schemas.FOLDER


def pack_mod(mod: Mod, output: Path) -> Path:
    """Write a mod as a zip, or into a folder as ID-VERSION.zip. Raises `ModError`.

    Only an earlier zip of the same mod is written over.
    """
    manifest = mod.manifest
    with disk_faults(mod.bundle.name, "packed"):
        if output.is_dir() or output.suffix.lower() != ".zip":
            version = ".".join(map(file_name, manifest.version.split(".")))
            output /= f"{file_name(manifest.id)}-{version}.zip"
        if output.exists() and _id_in(output) != manifest.id:
            raise refusal(str(output), "", "is another file already; choose another --output")
        write_atomically(output, zipped(mod.bundle))
        output.chmod(SHARED)
    return output


def _id_in(path: Path) -> str | None:
    with suppress(ModError):
        return open_mod(read_bundle(path)).manifest.id
    return None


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


def _write(folder: Path, files: Mapping[str, bytes]) -> None:
    for file, data in files.items():
        (folder / file).parent.mkdir(parents=True, exist_ok=True)
        (folder / file).write_bytes(data)


def _move(draft: Path, folder: Path) -> None:
    if not folder.exists():
        draft.rename(folder)
        return
    # An empty folder is filled and not replaced, as a shell or an editor may be in it.
    for path in draft.iterdir():
        path.rename(folder / path.name)
