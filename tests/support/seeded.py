"""One deal for every table. `python -m tests.support.seeded` is `parlour` with that deal."""

import sys

from net.table.seed import Parts

SEED = b"gallery".ljust(32)


def same_seed(_parts):
    """Stands for `Parts.seed`: the players still give their parts, and the audit still runs."""
    return SEED


if __name__ == "__main__":
    from game.cli import main

    Parts.seed = same_seed
    sys.exit(main())
