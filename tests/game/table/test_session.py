"""The session's thread, alone and over real sockets on loopback."""

from game.table.session import Session
from net.invite import Code
from net.limits import DEFAULT_PORT, PORTS_TRIED
from net.table import news
from net.table import requests as ask
from net.table.lobby import Settings, Timing
from net.table.mirror import Mirror
from net.table.plans import Plan, Visitor
from net.transport.identity import Identity
from tests.support.table import content


def follow(session, condition, mirror=None):
    mirror = mirror or Mirror()
    while not condition(mirror):
        items = session.wait(60)
        assert items, "no news"
        for item in items:
            mirror.fold(item)
    return mirror


def host(lan, port=0, **settings):
    plan = Plan(game="estates", content=content(), settings=Settings(**settings), bots=("normal",))
    visitor = Visitor(name="Hana", bot="normal", pace=0)
    return Session.host(Identity.generate(), visitor, plan, lan=lan, port=port)


def test_a_solo_game_is_played_to_its_end_with_no_address():
    session = host(lan=False, pace=0)
    session.send(ask.Start())
    mirror = follow(session, lambda mirror: mirror.finished)
    session.close()
    session.close()
    assert (mirror.entered.invite, len(mirror.finished.result.places)) == (None, 2)
    assert session.poll()[-1].reason == "left"


def test_friends_join_by_code_invite_and_address_and_end_with_one_digest():
    hosting = host(lan=True, seats=5, start_at=5, pace=0, timing=Timing(game=2))
    first = follow(hosting, lambda mirror: mirror.lobby)
    targets = (Code(first.lobby.code), first.entered.invite, first.entered.address)
    visitor = Visitor(name="Gil", bot="normal", pace=0)
    guests = [Session.join(Identity.generate(), visitor, target) for target in targets]
    try:
        ends = [follow(guest, lambda m: m.finished or m.closed) for guest in guests]
        ends.append(follow(hosting, lambda mirror: mirror.finished, first))
        assert len({mirror.finished.digest for mirror in ends}) == 1
        hosting.close()
        after = follow(guests[0], lambda m: m.lobby.host != first.entered.key, ends[0])
        assert after.lobby.host in {mirror.entered.key for mirror in ends[:3]}
        assert after.entered.address.port in range(DEFAULT_PORT, DEFAULT_PORT + PORTS_TRIED)
    finally:
        for session in (hosting, *guests):
            session.close()


def test_a_port_that_is_taken_is_news_and_not_an_error():
    first = host(lan=True)
    second = host(lan=True, port=follow(first, lambda m: m.entered).entered.address.port)
    (closed,) = second.wait(60)
    first.close()
    second.close()
    assert (type(closed), closed.reason) == (news.Closed, "offline")
