"""A state or view as the JSON that bots in other languages read."""

from engine.estates.holdings import net_worth, points
from engine.estates.legal import waiting
from engine.estates.state import Proposal, State
from engine.plain import plain
from engine.rules import Seat


def describe(state: State) -> dict[str, object]:
    tiles, events, auction = state.content.tiles, state.content.events, state.auction
    return {
        "players": [_player(state, seat) for seat in range(len(state.players))],
        "estates": [
            {
                "tile": tiles[place].id,
                "owner": estate.owner,
                "level": estate.level,
                "mortgaged": estate.mortgaged,
                "boosts": estate.boosts,
            }
            for place, estate in sorted(state.estates.items())
        ],
        "pools": {"subsidiaries": state.subsidiaries, "conglomerates": state.conglomerates},
        "phase": state.phase,
        "current": state.current,
        "waiting": waiting(state),
        "turn": state.turn,
        "round": state.round,
        "doubles": state.doubles,
        "built": state.built,
        "auction": auction
        and {"tile": tiles[auction.tile].id, "price": auction.price, "bids": plain(auction.bids)},
        "bribe": plain(state.ballot),
        "offers": [_offer(state, offer) for offer in state.offers],
        "market": state.market and events[state.market.event].id,
        "forecast": [{"event": events[due.event].id, "turn": due.turn} for due in state.forecast],
        "spotlight": state.spotlight and tiles[state.spotlight.tile].id,
        "outcome": plain(state.outcome),
    }


def describe_content(state: State) -> dict[str, object]:
    content = state.content
    keys = ("rules", "tiles", "chance", "community", "events", "gap_turns")
    return {key: plain(getattr(content, key)) for key in keys}


def _player(state: State, seat: Seat) -> dict[str, object]:
    player = state.players[seat]
    return {
        "out": player.out,
        "cash": player.cash,
        "position": player.position,
        "jailed": player.jailed,
        "jail_cards": player.jail_cards,
        "jail_tries": player.tries,
        "hand": list(player.hand),
        "route": list(player.route),
        "points": points(state, seat),
        "net_worth": net_worth(state, seat),
    }


def _offer(state: State, offer: Proposal) -> dict[str, object]:
    tiles = state.content.tiles
    return {
        "id": offer.id,
        "from": offer.sender,
        "to": offer.to,
        "give_cash": offer.give_cash,
        "give_tiles": [tiles[place].id for place in offer.give_tiles],
        "ask_cash": offer.ask_cash,
        "ask_tiles": [tiles[place].id for place in offer.ask_tiles],
    }
