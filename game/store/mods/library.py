"""The mods on this device: those shipped, those in the profile, and any folder or zip by path."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec import Struct
from msgspec.structs import replace

from engine.games import GAMES, MOD_FORMATS
from engine.mods.bundle import MANIFEST, is_litter, refusal
from engine.mods.loading import Loaded, load
from engine.mods.manifest import Manifest, Mod, open_mod
from engine.mods.problems import ModError, Place, Problem, did_you_mean, quoted
from game.store import home
from game.store.mods.bundles import damaged_pictures, read_bundle
from game.store.mods.cache import file_cache
from game.store.mods.icons import ICONS

if TYPE_CHECKING:
    from game.store.profile import Profile

SHIPPED = Path(__file__).resolve().parents[3] / "mods"


class Listing(Struct, frozen=True):
    """An installed mod, sound or broken."""

    ref: str
    """What to load it by: its id, or its path if an earlier mod has the same id."""
    path: Path
    shipped: bool
    manifest: Manifest | None
    problems: tuple[Problem, ...]
    """Its errors, then its warnings."""

    @property
    def title(self) -> str:
        return self.manifest.title if self.manifest else self.path.name

    @property
    def broken(self) -> bool:
        return any(problem.severity == "error" for problem in self.problems)


def mods_folder() -> Path:
    """Where a player drops mods."""
    return home() / "mods"


def load_mods(
    game: str, mods: Sequence[str | Path] = (), folder: Path | None = None
) -> Loaded[Any]:
    """Stack mods, each an id, a folder or a zip. Raises `ModError`, which is a `ContentError`."""
    shelf = _Shelf(folder)
    chosen = shelf.resolve_all(mods)
    loaded = load(MOD_FORMATS[game], chosen, shelf.find, ICONS)
    file_cache().lend((mod.bundle for mod in loaded.mods), loaded.content)
    twins = [warning for ref in mods for warning in shelf.twins(ref)]
    return replace(loaded, warnings=(*loaded.warnings, *twins))


def load_content(
    game: str, mods: Sequence[str | Path] = (), changes: Mapping[str, int] | None = None
) -> Any:
    """The content of some mods, with some rules changed. Raises `ContentError`."""
    content = load_mods(game, mods).content
    return GAMES[game].configure(content, changes) if changes else content


def list_mods(
    game: str | None = None, folder: Path | None = None, *, check_shipped: bool = True
) -> list[Listing]:
    """The installed mods for a game, shipped ones first. An unreadable one is listed for all."""
    shelf = _Shelf(folder)
    listings = (shelf.listing(path, check_shipped=check_shipped) for path in shelf.paths)
    return [
        listing
        for listing in listings
        if game is None or listing.manifest is None or listing.manifest.game == game
    ]


def sound_mods(game: str) -> list[Loaded[Any]]:
    """Each installed mod of a game that has no error, loaded on only what it requires."""
    shelf, loaded = _Shelf(), []
    for _, mod in shelf.readable():
        if mod.manifest.game == game:
            with suppress(ModError):
                loaded.append(shelf.check([mod]))
    return loaded


def listing_of(path: Path) -> Listing:
    """One folder or zip as `list_mods` would show it, read afresh."""
    return _Shelf().listing(path)


def find_mod(ref: str | Path) -> Mod:
    """A mod by its id, folder or zip, with only its manifest read. Raises `ModError`."""
    return _Shelf().resolve(ref)


def find_mods(refs: Sequence[str | Path]) -> list[Mod]:
    """Like `find_mod`, but the error names every one that cannot be read."""
    return _Shelf().resolve_all(refs)


def path_of(ref: str | Path) -> Path:
    """The folder or zip that an id or a path means, even if it is broken. Raises `ModError`."""
    return _Shelf().locate(ref)


def check_mod(*stack: Mod) -> Loaded[Any]:
    """Load mods for the game that the last one names, and decode their art. Raises `ModError`."""
    damaged = [problem for mod in stack for problem in damaged_pictures(mod.bundle)]
    try:
        loaded = _Shelf().check(stack)
    except ModError as error:
        raise ModError([*damaged, *error.problems]) from None
    if damaged:
        raise ModError([*damaged, *loaded.warnings])
    return loaded


def copies_of(mod_id: str) -> dict[Path, Mod]:
    """The installed mods that have an id, the one that it means first."""
    return {path: mod for path, mod in _Shelf().readable() if mod.manifest.id == mod_id}


def enabled_mods(profile: "Profile", game: str) -> tuple[str, ...]:
    """The refs that a new table starts with, lowest first, less any that are gone or broken."""
    if not (refs := profile.settings.mods.get(game, ())):
        return ()
    shelf = _Shelf()
    usable: list[str] = []
    for ref in dict.fromkeys(refs):
        with suppress(ModError):
            load(MOD_FORMATS[game], [*map(shelf.resolve, (*usable, ref))], shelf.find)
            usable.append(ref)
    return tuple(usable)


def enable_mods(profile: "Profile", game: str, refs: Sequence[str]) -> None:
    """Keep a game's enabled mods, each a `Listing.ref`, lowest first."""
    profile.change(mods=profile.settings.mods | {game: tuple(dict.fromkeys(refs))})


class _Shelf:
    """The installed mods, each read once and only when it is needed."""

    def __init__(self, folder: Path | None = None) -> None:
        self._folder = folder or mods_folder()
        self._opened: dict[Path, Mod | ModError] = {}

    @cached_property
    def paths(self) -> list[Path]:
        """Shipped mods come first, so that nothing dropped in the profile can break them."""
        return [*_installed(SHIPPED), *_installed(self._folder)]

    def resolve(self, ref: str | Path) -> Mod:
        return self._open(self.locate(ref))

    def resolve_all(self, refs: Sequence[str | Path]) -> list[Mod]:
        chosen: list[Mod] = []
        problems: list[Problem] = []
        for ref in refs:
            try:
                chosen.append(self.resolve(ref))
            except ModError as error:
                problems += error.problems
        if problems:
            raise ModError(problems)
        return chosen

    def locate(self, ref: str | Path) -> Path:
        """A bare word is an installed mod before it is a path; any other is a path first."""
        path = Path(ref)
        bare = isinstance(ref, str) and path.name == ref
        if bare and (installed := self._path_of(path.name)):
            return installed
        # A name too long for the file system, or the home of an unknown user, is no path.
        with suppress(OSError, RuntimeError):
            if ref and (path := path.expanduser()).exists():
                return path
        if bare and (hint := did_you_mean(path.name, _mod_folders_here())):
            raise refusal(quoted(path.name), "", f"there is no such mod or folder{hint}")
        if bare or not ref or self._path_of(str(ref)):
            return self._named(str(ref))
        raise refusal(str(ref), "", "there is no such folder or zip")

    def find(self, name: str) -> Mod:
        return self._open(self._named(name))

    def _named(self, name: str) -> Path:
        if path := self._path_of(name):
            return path
        names = [mod.manifest.id for _, mod in self.readable()]
        hint = did_you_mean(name, names) or f"; there are {', '.join(names)}"
        raise refusal(quoted(name), "", f"no such mod is installed{hint}")

    def twins(self, ref: str | Path) -> list[Problem]:
        """Warn of mods that an id may have meant. Only those filed under it are looked at."""
        used = self._path_of(ref) if isinstance(ref, str) else None
        mend = f"is passed over for {used}; choose it by its path, or give it its own id"
        others = [path for path in self.paths if used and path != used and path.stem == ref]
        return [Problem(Place(str(path)), "", mend, "warning") for path in others]

    def listing(self, path: Path, *, check_shipped: bool = True) -> Listing:
        shipped = path.parent == SHIPPED
        mod = self._try(path)
        if isinstance(mod, ModError):
            return Listing(str(path), path, shipped, None, mod.problems)
        manifest = mod.manifest if mod.manifest.id else None
        ref = mod.manifest.id if self._path_of(mod.manifest.id) == path else str(path)
        problems = self._problems(mod) if check_shipped or not shipped else ()
        return Listing(ref, path, shipped, manifest, problems)

    def check(self, stack: Sequence[Mod]) -> Loaded[Any]:
        top = stack[-1]
        if (game := top.manifest.game) not in MOD_FORMATS:
            mend = f"there is no game {quoted(game)}; name one of {', '.join(MOD_FORMATS)}"
            raise ModError((Problem(top.place("game"), "game", mend), *top.problems))
        return load(MOD_FORMATS[game], stack, self.find, ICONS)

    def readable(self) -> Iterator[tuple[Path, Mod]]:
        for path in self.paths:
            if isinstance(mod := self._try(path), Mod) and mod.manifest.id:
                yield path, mod

    def _problems(self, mod: Mod) -> tuple[Problem, ...]:
        try:
            return self.check([mod]).warnings
        except ModError as error:
            return error.problems

    def _path_of(self, name: str) -> Path | None:
        """By id, or else by file name, which is all that an unreadable mod has."""
        by_id = (path for path, mod in self.readable() if mod.manifest.id == name)
        by_name = (path for path in self.paths if name in (path.name, path.stem))
        return next(by_id, None) or next(by_name, None)

    def _open(self, path: Path) -> Mod:
        if isinstance(mod := self._try(path), ModError):
            raise mod
        return mod

    def _try(self, path: Path) -> Mod | ModError:
        if path not in self._opened:
            try:
                self._opened[path] = open_mod(read_bundle(path))
            except ModError as error:
                self._opened[path] = error
        return self._opened[path]


def _installed(folder: Path) -> list[Path]:
    try:
        paths = [path for path in folder.iterdir() if not is_litter(path.name)]
        return sorted(path for path in paths if path.suffix.lower() == ".zip" or path.is_dir())
    except OSError:
        return []


def _mod_folders_here() -> list[str]:
    with suppress(OSError):
        return sorted(found.parent.name for found in Path().glob(f"*/{MANIFEST}"))
    return []
