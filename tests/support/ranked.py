"""Members of a ranked server, who queue and sit down."""

from net.server.ranked.messages import GetLadder, JoinQueue, WatchQueue

NAMES = ("Ana", "Ben", "Cai", "Dee", "Eli")


def queued(club, count, names=NAMES):
    members = [club.member(name) for name in names[:count]]
    for member in members:
        member.ask(JoinQueue())
    club.run(1)
    return members


def ticket(member):
    return member.ask(WatchQueue()).ticket


def seated(club, count=4):
    members = queued(club, 4)
    people = [member.sit(ticket(member)) for member in members[:count]]
    club.run(1)
    return members, people


def ladder(club):
    return [(r.name, r.rating, r.games) for r in club.member("Zed").ask(GetLadder()).rungs]
