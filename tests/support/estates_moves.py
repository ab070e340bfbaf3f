"""What the laws need from Estates: commands of every kind, good and bad, and its secrets."""

from msgspec.structs import replace

from engine.estates import commands as cmd
from engine.estates.holdings import tiles_of
from engine.estates.state import Proposal


def _tile(state, seat, rng):
    places = [*tiles_of(state, seat), state.players[seat].position]
    return rng.choice([state.content.tiles[place].id for place in places] + ["nowhere"])


def _offer(state, seat, rng):
    to = rng.randrange(len(state.players))
    give = tuple(_tile(state, seat, rng) for _ in range(rng.randrange(2)))
    ask = tuple(_tile(state, to, rng) for _ in range(rng.randrange(2)))
    return cmd.Offer(to, rng.choice([0, 0, 40, -1]), give, rng.choice([0, 75, 10**6]), ask)


def _route(state, seat, rng):
    hand = state.content.full_hand
    return cmd.Route(tuple(rng.sample(hand, max(0, len(hand) - (rng.random() < 0.2)))))


def _on_tile(kind):
    return lambda state, seat, rng: kind(_tile(state, seat, rng))


def _on_offer(kind):
    return lambda state, seat, rng: kind(rng.choice([99] + [offer.id for offer in state.offers]))


def _up_to(kind, most):
    return lambda state, seat, rng: kind(rng.randint(-1, most))


def _bare(kind):
    return lambda state, seat, rng: kind()


GENERATORS = {
    cmd.Move: _up_to(cmd.Move, 7),
    cmd.Bid: _up_to(cmd.Bid, 500),
    cmd.Bribe: _up_to(cmd.Bribe, 200),
    cmd.Vote: lambda state, seat, rng: cmd.Vote(rng.random() < 0.5),
    cmd.Offer: _offer,
    cmd.Route: _route,
    cmd.Resign: lambda state, seat, rng: cmd.Resign() if rng.random() < 0.1 else cmd.EndTurn(),
    **{kind: _on_tile(kind) for kind in cmd.TileCommand.__subclasses__()},
    **{kind: _on_offer(kind) for kind in (cmd.Accept, cmd.Decline, cmd.Withdraw)},
    **{kind: _bare(kind) for kind in (cmd.Roll, cmd.PayFine)},
    **{kind: _bare(kind) for kind in (cmd.UseJailCard, cmd.EndTurn, cmd.TimeUp)},
}


def change_secrets(state, viewer, rng):
    """Alter everything in the state that the viewer may not know."""
    for order in state.secrets.decks.values():
        rng.shuffle(order)
    state.secrets.next_offer += 3
    if state.auction:
        for seat in state.auction.bids.keys() - viewer:
            state.auction.bids[seat] += 1
    if state.ballot:
        for seat in state.ballot.votes.keys() - viewer:
            state.ballot.votes[seat] ^= True
    others = sorted(set(range(len(state.players))) - viewer)
    state.offers = tuple(o for o in state.offers if {o.sender, o.to} & viewer)
    state.declined = tuple(o for o in state.declined if {o.sender, o.to} & viewer)
    if len(others) > 1:
        state.offers += (Proposal(50, others[0], others[1], 1, (), 0, (), (), 0),)


def secret_twin(command):
    """The same command with other secret contents, where it has any."""
    match command:
        case cmd.Bid(amount) if amount:
            return cmd.Bid(0)
        case cmd.Vote(accept):
            return cmd.Vote(not accept)
        case cmd.Offer() if command.give_cash:
            return replace(command, give_cash=1)
    return None


def may_know(state, viewer, seat, command):
    """Whether a viewer may learn a command's contents. The last bid or vote reveals the result."""
    if isinstance(command, cmd.Offer):
        return bool(viewer & {seat, command.to})
    still_sealed = (state.auction if isinstance(command, cmd.Bid) else state.ballot) is not None
    return seat in viewer or not still_sealed
