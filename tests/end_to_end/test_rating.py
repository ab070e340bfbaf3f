"""A game at a player's own table, rated from two terminals on the server that it went through."""

from net.server.feedback.answers import Sieve, read_answers
from net.server.rendezvous.service import Rendezvous
from net.table.reasons import REFUSALS
from tests.support.echo import eventually
from tests.support.operating import on_loop
from tests.support.terminal import start  # noqa: F401
from tools.gallery.online.community import Community


def attendees(server):
    where = server.service(Rendezvous).where
    return len({client.key for client in server.clients.values() if where(client.key)})


def test_the_host_and_a_guest_each_type_a_rating(start):  # noqa: F811
    with Community() as club:
        ana = start("host", "estates", "--via", club.address, "--player", "Ana", "--port", 0)
        invite = ana.line("parlour://").split()[-1]
        ben = start("join", invite, "--server", club.address, "--player", "Ben")
        ana.line("Ben")
        server = club.running.server
        eventually(lambda: on_loop(club, lambda: attendees(server)) == 2)
        ana.send("start now")
        ben.line("The game begins")
        ben.send("resign now")
        # The view comes a moment after the news of the start.
        while ben.line("How was it?", too_soon := REFUSALS["not_playing"]) == too_soon:
            ben.send("resign now")
        ana.line("How was it?")
        eventually(lambda: on_loop(club, lambda: server.db.row("SELECT 1 FROM feedback_games")))
        ana.send("rate 5")
        ben.send("rate 2 Too short")
        for player in (ana, ben):
            player.line("Thank you")
        [game] = on_loop(club, lambda: read_answers(server.db.connection, Sieve()).games)
    answers = [(seat.name, seat.rating, seat.comment) for seat in game.seats]
    assert answers == [("Ana", 5, ""), ("Ben", 2, "Too short")]
