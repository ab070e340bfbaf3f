"""The rules' typed values as the plain ones that programs get."""

from collections.abc import Iterable
from typing import Any, TypeAlias, cast

from engine.plain import plain

Json: TypeAlias = dict[str, Any]


def as_json(value: object) -> Json:
    return cast(Json, plain(value))


def each_as_json(values: Iterable[object]) -> list[Json]:
    return [as_json(value) for value in values]


def check_seat(seat: int | None, players: int) -> None:
    if seat is not None and (type(seat) is not int or seat not in range(players)):
        raise ValueError(f"seats count from 0 to {players - 1}, not {seat!r}")
