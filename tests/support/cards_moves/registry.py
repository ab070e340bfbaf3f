"""The table of random generators, and what they share."""

GENERATORS = {}


def generates(command):
    """Declare `(state, seat, rng) -> command`. It should be allowed often, but not always.

    It must choose by what is public, so that twin games are sent the same commands.
    """

    def declare(generator):
        GENERATORS[command] = generator
        return generator

    return declare


def some_cards(state, seat, rng, *kinds, most=3):
    """A few ids from one zone of these kinds: mostly the seat's own, and rarely a stale one."""
    if rng.random() < 0.02:
        return (rng.randrange(state.next_id + 2),)
    whose = seat if rng.random() < 0.8 else rng.randrange(len(state.players))
    filled = [ids for kind in kinds if (ids := state.ids(kind, whose))]
    ids = rng.choice(filled) if filled else ()
    return tuple(rng.sample(ids, min(len(ids), rng.randint(1, most))))


def a_card(state, seat, rng, *kinds):
    return next(iter(some_cards(state, seat, rng, *kinds, most=1)), 0)


def a_player(state, rng):
    """A seat or a phantom, and rarely neither."""
    return rng.randrange(len(state.players) if rng.random() < 0.97 else 10)


def a_point(rng):
    return rng.randint(0, 10_000), rng.randint(0, 10_000)


def player(state, seat, rng):
    """`a_player`, as a field for `declare`."""
    return a_player(state, rng)


def declare(*commands, **fields):
    """Generate these commands field by field."""
    for command in commands:
        generates(command)(
            lambda state, seat, rng, command=command: command(
                **{name: field(state, seat, rng) for name, field in fields.items()}
            )
        )
