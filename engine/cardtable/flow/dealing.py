"""Seating the players, and dealing a game from their decks."""

from engine.cardtable.core.handlers import TABLE, UNFINISHED, Area, Command
from engine.cardtable.core.play import Play
from engine.cardtable.decks.kit import deck_for
from engine.cardtable.flow import teams
from engine.cardtable.flow.mulligan import begin_when_ready
from engine.cardtable.flow.variants import deal_variants
from engine.cardtable.model import events as ev
from engine.cardtable.model.cards import Deck
from engine.cardtable.model.pieces import Place, audience
from engine.cardtable.model.state import Commander, Player, State, Table, Turn
from engine.rules import Lineup, Seat


class Restart(Command, tag="restart", frozen=True):
    first: Place | None = None
    """Who starts. By default, chance decides."""


class Dealt(ev.Narration, tag="dealt", frozen=True):
    first: Seat
    by_chance: bool
    game: int


class Restarted(ev.Narration, tag="restarted", frozen=True):
    pass


AREA = Area(events=[Dealt, Restarted], refusals={"host_restarts": "Only the host can restart."})


def start(play: Play, first: Seat | None, lineup: Lineup) -> None:
    state, content = play.state, play.state.content
    decks = [deck_for(content, it.kit, seat) for seat, it in enumerate(lineup.entrants)]
    schemers = [seat for seat, deck in enumerate(decks) if deck.count("schemes")]
    archenemy = teams.find_archenemy(content, lineup, schemers)
    play.set_table(one_device=lineup.one_device, archenemy=archenemy)
    sides = teams.assign(content, lineup, archenemy)
    for seat, (entrant, deck, team) in enumerate(zip(lineup.entrants, decks, sides, strict=True)):
        play.emit(ev.DeckSet(seat, deck))
        play.set_player(seat, name=entrant.name, deck_name=deck.name, team=team)
    if content.options.team_hands:
        for seat in range(state.seats):
            play.set_player(seat, allies=audience(teams.side(state, seat)) & ~(1 << seat))
    deal(play, first)


def deal(play: Play, first: Seat | None) -> None:
    """Clear the table, and deal a fresh game from `state.decks`."""
    state, options = play.state, play.state.content.options
    starter = play.chance.below(state.seats) if first is None else first
    _clear(play, starter)
    play.emit(Dealt(starter, first is None and state.seats > 1, state.series.game))
    decks = [deck or Deck() for deck in state.decks]
    if state.content.format.shared_deck:
        del decks[1:]
    for seat, deck in enumerate(decks):
        _lay_out(play, seat, deck)
    deal_variants(play, decks)
    for seat in range(state.seats):
        play.draw(seat, options.hand_size)
        play.set_player(seat, kept=options.mulligan == "none" or not options.hand_size)
    begin_when_ready(play)


def _clear(play: Play, starter: Seat) -> None:
    state, table = play.state, play.state.table
    if state.notes:
        play.emit(ev.NotesSet(gone=tuple(state.notes)))
    play.set_marks(gone=list(state.marks))
    play.remove(list(state.pieces))
    play.set_prompts(())
    play.set_sparring(pending=None, past=())
    fresh = Table(one_device=table.one_device, archenemy=table.archenemy, deals=table.deals + 1)
    play.emit(ev.TableSet(fresh))
    play.emit(ev.TurnSet(Turn(active=starter, first=starter)))
    for seat, was in enumerate(list(state.players)):
        player = Player(
            name=was.name,
            deck_name=was.deck_name,
            team=was.team,
            phantom=was.phantom,
            allies=was.allies,
            life=teams.starting_life(state, seat),
            kept=was.phantom,
        )
        play.emit(ev.PlayerSet(seat, player))


def _lay_out(play: Play, seat: Seat, deck: Deck) -> None:
    commanders, reserves = deck.cards("commander"), deck.section("sideboard")
    companions = [it.card for it in reserves if it.companion]
    sideboard = [it.card for it in reserves for _ in range(it.count - it.companion)]
    play.set_player(
        seat,
        back=deck.back,
        mat=deck.mat,
        commanders=tuple(Commander(card.name) for card in commanders),
    )
    play.create([*commanders, *companions], seat, "command")
    play.create(sideboard, seat, "sideboard")
    play.create(deck.cards("main"), seat, "library")
    play.shuffle("library", seat)


def _check_restart(state: State, seat: Seat, restart: Restart) -> str | None:
    if seat != TABLE and not state.table.one_device:
        return "host_restarts"
    return "no_such_player" if (restart.first or 0) >= state.seats else None


@AREA.handles(
    Restart, _check_restart, phases=UNFINISHED, sender="either", weight="barrier", when_out=True
)
def _restart(play: Play, restart: Restart) -> None:
    play.emit(Restarted())
    deal(play, restart.first)
