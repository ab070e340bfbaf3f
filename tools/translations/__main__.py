"""`python -m tools.translations`: find, add, prune and check translations."""

import argparse
import json
import sys
from collections.abc import Sequence
from pathlib import Path

from tools.translations.catalogue import Catalogue, CatalogueError, Forms, editing
from tools.translations.messages import ROOT, Message, extract

LOCALE = Path("assets", "locale")


def missing(root: Path, language: str, paths: list[Path]) -> int:
    """Print the untranslated messages as JSON, to be filled in and given to `add`."""
    if absent := [path for path in paths if not path.exists()]:
        raise CatalogueError(f"there is no {absent[0]}")
    catalogue = Catalogue(_path(root, language))
    blanks = {
        message.key: [""] * catalogue.form_count(message) if message.plural else ""
        for message in extract(root, [path.resolve() for path in paths])
        if message not in catalogue.entries
    }
    sys.stdout.buffer.write(json.dumps(blanks, indent=1, ensure_ascii=False).encode() + b"\n")
    return 0


def add(root: Path, language: str, file: Path) -> int:
    """Merge translations into the catalogue. Those with a fault are named and left out."""
    given, known = _read_json(file), {message.key: message for message in extract(root)}
    faults = []
    with editing(_path(root, language)) as catalogue:
        for key, forms in given.items():
            if key not in known:
                faults.append(f"{key!r} is not a message of the game")
            elif fault := catalogue.fault(known[key], forms):
                faults.append(fault)
            else:
                catalogue.entries[known[key]] = forms
    print(f"{language}: added {len(given) - len(faults)}")
    return _report(language, faults)


def prune(root: Path, languages: list[str]) -> int:
    """Drop the translations of messages that are gone."""
    alive = set(extract(root))
    for path in _paths(root, languages):
        with editing(path) as catalogue:
            dead = catalogue.entries.keys() - alive
            for message in dead:
                del catalogue.entries[message]
        print(f"{path.stem}: dropped {len(dead)}")
    return 0


def check(root: Path, languages: list[str]) -> int:
    """Fail if a message has no translation, or one with other fields."""
    messages, status = extract(root), 0
    for path in _paths(root, languages):
        faults = _faults(Catalogue(path), messages)
        print(f"{path.stem}: {len(messages) - len(faults)} of {len(messages)} messages")
        status |= _report(path.stem, faults)
    return status


def _faults(catalogue: Catalogue, messages: list[Message]) -> list[str]:
    found = (
        catalogue.fault(message, catalogue.entries[message])
        if message in catalogue.entries
        else f"{message.key!r} is missing"
        for message in messages
    )
    return list(filter(None, found))


def _report(language: str, faults: list[str]) -> int:
    for fault in faults:
        print(f"{language}: {fault}", file=sys.stderr)
    return 1 if faults else 0


def _read_json(file: Path) -> dict[str, Forms]:
    """The translations in a file, without those that were left blank."""
    try:
        document = json.loads(file.read_bytes())
    except ValueError as error:
        raise CatalogueError(f"{file} is not JSON: {error}") from None
    if not isinstance(document, dict):
        raise CatalogueError(f"{file} must hold one JSON object, as `missing` prints")
    given = {}
    for key, value in document.items():
        forms = tuple(value) if isinstance(value, list) else (value,)
        if not all(isinstance(form, str) for form in forms):
            raise CatalogueError(f"{file}: {key!r} must have a text, or a list of texts")
        if any(forms):
            given[key] = forms
    return given


def _path(root: Path, language: str) -> Path:
    return root / LOCALE / f"{language}.po"


def _paths(root: Path, languages: list[str]) -> list[Path]:
    return [_path(root, each) for each in languages] or sorted((root / LOCALE).glob("*.po"))


def main(arguments: Sequence[str] | None = None, root: Path = ROOT) -> int:
    parser = argparse.ArgumentParser("python -m tools.translations")
    commands = parser.add_subparsers(required=True)
    argument = {}
    for run in (missing, add, prune, check):
        command = commands.add_parser(run.__name__, help=run.__doc__, description=run.__doc__)
        command.set_defaults(run=run)
        argument[run.__name__] = command.add_argument
    for name in ("missing", "add"):
        argument[name]("language", metavar="LANG", help="a code such as es")
    for name in ("prune", "check"):
        argument[name]("languages", metavar="LANG", nargs="*", help="default: every catalogue")
    argument["missing"]("paths", metavar="PATH", nargs="*", type=Path, help="look only here")
    argument["add"]("file", metavar="FILE.json", type=Path)
    options = vars(parser.parse_args(arguments))
    try:
        return int(options.pop("run")(root, **options))
    except (CatalogueError, OSError, SyntaxError) as error:
        print(f"translations: {error}", file=sys.stderr)
        return 1


if __name__ == "__main__":
    sys.exit(main())
