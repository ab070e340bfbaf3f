"""The rules' typed values as the plain ones that programs get."""

from collections.abc import Iterable
from typing import Any, TypeAlias, cast

from engine.plain import plain
from engine.rules import SPECTATOR, Viewer

Json: TypeAlias = dict[str, Any]


def as_json(value: object) -> Json:
    return cast(Json, plain(value))


def each_as_json(values: Iterable[object]) -> list[Json]:
    return [as_json(value) for value in values]


def viewer_of(seat: int | None, players: int) -> Viewer:
    """No seat is a spectator."""
    if seat is None:
        return SPECTATOR
    if type(seat) is not int or seat not in range(players):
        raise ValueError(f"seats count from 0 to {players - 1}, not {seat!r}")
    return frozenset({seat})
