"""What `parlour mod` says about mods, as lines and as JSON."""

import hashlib
import shlex
import subprocess
import sys
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path
from typing import Any

import msgspec

from engine.mods.loading import Loaded
from engine.mods.problems import Problem
from game.cli import console
from game.i18n import _
from game.store.mods.library import Listing


def next_steps(folder: Path, game: str) -> list[str]:
    # A bare word would mean an installed mod first.
    path = str(folder) if folder.is_absolute() else f"./{folder.as_posix()}"
    ref = subprocess.list2cmdline([path]) if sys.platform == "win32" else shlex.quote(path)
    steps = [f"mod preview {ref}", f"mod check {ref}", f"host {game} --mod {ref} --bots 3"]
    return [f"  parlour {step}" for step in steps]


def tally(problems: Iterable[Problem]) -> str:
    found = Counter(problem.severity for problem in problems)
    return _(
        "Errors: {errors}. Warnings: {warnings}.", errors=found["error"], warnings=found["warning"]
    )


def summary(loaded: Loaded[Any]) -> list[str]:
    stack = " + ".join(f"{mod.manifest.id} {mod.manifest.version}" for mod in loaded.mods)
    counts = ", ".join(f"{plural}: {count:,}" for plural, count in loaded.counts.items() if count)
    return [f"{stack} ({counts})", tally(loaded.warnings)]


def table(listings: Sequence[Listing], enabled: Collection[str]) -> list[str]:
    """A row for each mod, and under them the first error of each broken one."""
    rows = [(_("Mod"), _("Version"), _("Game"), _("Name"), "")]
    for listing in listings:
        manifest = listing.manifest
        notes = [
            (listing.shipped, _("shipped")),
            (listing.ref in enabled, _("enabled")),
            (listing.broken, _("broken")),
        ]
        state = ", ".join(note for applies, note in notes if applies)
        if manifest:
            rows.append((listing.ref, manifest.version, manifest.game, listing.title, state))
        else:
            rows.append((listing.path.name, "", "", "", state))
    reasons = [str(listing.problems[0]) for listing in listings if listing.broken]
    return [*console.columns(rows), *([""] if reasons else []), *reasons]


def problems_json(problems: Iterable[Problem]) -> list[dict[str, object]]:
    return [
        {
            "severity": problem.severity,
            "mod": problem.place.mod.strip('"'),  # A sentence quotes a name that means no mod.
            "file": problem.place.file or None,
            "line": problem.place.line or None,
            "key": problem.key or None,
            "message": problem.message,
        }
        for problem in problems
    ]


def loaded_json(loaded: Loaded[Any]) -> dict[str, object]:
    content = msgspec.json.encode(loaded.content, order="deterministic")
    return {
        "mods": [mod.manifest.id for mod in loaded.mods],
        "counts": loaded.counts,
        "content_sha256": hashlib.sha256(content).hexdigest(),
        "problems": problems_json([*loaded.warnings, *loaded.overrides]),
    }


def listing_json(listing: Listing, enabled: bool) -> dict[str, object]:
    return {
        "ref": listing.ref,
        "path": str(listing.path),
        "manifest": msgspec.to_builtins(listing.manifest),
        "shipped": listing.shipped,
        "enabled": enabled,
        "broken": listing.broken,
        "problems": problems_json(listing.problems),
    }
