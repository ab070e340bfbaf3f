"""When Python's garbage collector may run, so that it costs no frame."""

import gc
from functools import cache

MAX_UNCOLLECTED = 5000
"""New objects. Past this the collector runs even in a busy frame."""
_USUAL = gc.get_threshold()
_IN_MOTION = (_USUAL[0], 10 * _USUAL[1], _USUAL[2])
"""Searching the older objects takes a whole frame, so it waits longer for a still screen."""


def hold() -> None:
    """Loading and building make many objects, and set it off when it can least be afforded."""
    gc.disable()


def after_frame(*, has_time: bool) -> None:
    _spare_once()
    gc.set_threshold(*_IN_MOTION)
    if has_time or gc.get_count()[0] > MAX_UNCOLLECTED:
        gc.enable()


def release() -> None:
    """Nothing is being drawn."""
    gc.set_threshold(*_USUAL)
    gc.enable()


def spare() -> None:
    """Stop searching what is loaded by now, which would stall a crowded table for 100 ms."""
    gc.freeze()


def stop_sparing() -> None:
    """Some of what was spared has become garbage."""
    gc.unfreeze()


_spare_once = cache(spare)
