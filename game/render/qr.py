"""QR codes, as rows of modules for the window and as characters for a terminal."""

from functools import lru_cache
from itertools import zip_longest

QUIET_MODULES = 4
_BLOCKS = {(True, True): " ", (True, False): "▄", (False, True): "▀", (False, False): "█"}
"""By whether the upper and the lower module are dark."""


@lru_cache(maxsize=4)
def modules(text: str) -> tuple[tuple[bool, ...], ...]:
    """True is dark. The light margin that a scanner needs is included."""
    import segno  # Slow to load, and most visits never show a code.

    rows = segno.make_qr(text, error="L").matrix_iter(border=QUIET_MODULES)
    return tuple(tuple(map(bool, row)) for row in rows)


def half_blocks(text: str) -> list[str]:
    """Two rows to a line, for light letters on a dark ground."""
    rows = modules(text)
    pairs = zip_longest(rows[::2], rows[1::2], fillvalue=(False,) * len(rows))
    return ["".join(_BLOCKS[cell] for cell in zip(*pair, strict=True)) for pair in pairs]
