"""The schemas of a game's mods as files, with each field's docstring as its help in an editor."""

import ast
import inspect
import json
from functools import cache
from itertools import pairwise
from pathlib import PurePosixPath

from engine.games import MOD_FORMATS
from engine.mods.schema import schemas

FOLDER = ".schemas"
"""Hidden, and so no part of the bundle."""


def schema_path(file: str) -> str:
    """Where in a mod the schema of one of its files is."""
    path = PurePosixPath(file)
    return f"{FOLDER}/{path.parent.name if path.stem == '*' else path.stem}.json"


def schema_files(game: str) -> dict[str, bytes]:
    """Each schema, by its path in a mod."""
    return {
        schema_path(file): f"{json.dumps(schema, indent=2)}\n".encode()
        for file, schema in schemas(MOD_FORMATS[game], _note).items()
    }


def _note(struct: type, field: str) -> str:
    owner = next(kind for kind in struct.__mro__ if field in inspect.get_annotations(kind))
    return _docstrings(owner).get(field, "")


@cache
def _docstrings(struct: type) -> dict[str, str]:
    """Python does not keep the text under a field, so it is read from the source."""
    definition = ast.parse(inspect.getsource(struct)).body[0]
    found: dict[str, str] = {}
    for pair in pairwise(ast.iter_child_nodes(definition)):
        match pair:
            case ast.AnnAssign(ast.Name(field)), ast.Expr(ast.Constant(str(text))):
                found[field] = " ".join(text.split())
    return found
