"""Admins' links, bans, caps and the log, on a virtual clock."""

import logging

import pytest

from net.link import Address
from net.server.config import ConfigError
from net.server.feedback import admin
from net.server.feedback.admin import Admin, AdminConfig
from net.server.feedback.messages import (
    AmIAdmin,
    GetAdminLink,
    Rate,
)
from net.server.operating.caps import CapsConfig
from net.server.tables.messages import OpenTable
from tests.support.feedback import Scene
from tests.support.server import NEW_YEAR

ANA = b"a" * 32


def test_only_a_named_key_gets_a_link():
    club = Scene(AdminConfig(people=(ANA.hex().upper(), "account:someone")))
    ana, namesake = club.member("Ana", ANA), club.member("Ana")
    assert (ana.ask(AmIAdmin()), namesake.ask(AmIAdmin())) == (True, False)
    assert namesake.refusal(GetAdminLink()) == "not_admin"


@pytest.mark.parametrize("person", ["Ana", "account:", ANA.hex()[:-2]])
def test_an_admin_who_could_never_match_stops_the_start(person):
    with pytest.raises(ConfigError, match="neither account:ID nor a key"):
        Scene(AdminConfig(people=(person,)))


def test_a_link_works_once_and_soon_and_its_session_ends(tmp_path):
    club = Scene(AdminConfig(people=(ANA.hex(),)), folder=tmp_path)
    ana, door = club.member("Ana", ANA), club.server.service(Admin)
    replaced, late = club.link(ana), club.link(ana)
    assert (door.redeem(replaced), door.reader(late)) == (None, None)
    club.today += admin.TICKET_SECONDS
    assert door.redeem(late) is None
    session = door.redeem(ticket := club.link(ana))
    assert (door.reader(session), door.redeem(ticket), door.redeem(session)) == ("Ana", None, None)
    club.today += admin.SESSION_SECONDS
    assert door.reader(session) is None
    session = door.redeem(club.link(ana))
    club.ban(ANA.hex())
    assert door.reader(session) is None


def test_a_ban_drops_a_key_from_its_table_too_until_it_ends(tmp_path):
    club = Scene(folder=tmp_path)
    ana, ben = club.member("Ana", ANA), club.member("Ben")
    ticket = ben.ask(OpenTable("estates"))
    host, guest = ben.sit(ticket), ana.sit(ticket)
    club.ban(ANA.hex(), until=int(NEW_YEAR) + 60)
    assert (ana.reason, guest.reason, ben.reason, host.reason) == ("banned", "banned", None, None)
    club.restart()
    assert (club.member("Ana", ANA).reason, ana.sit(ticket).reason) == ("banned", "banned")
    club.today += 60
    assert club.member("Ana", ANA).greeted


def test_a_ban_covers_a_network_and_outlasts_damage_to_its_file(tmp_path, caplog):
    club = Scene(folder=tmp_path)
    inside = club.member("Ana", address=Address("10.9.8.7", 1))
    club.ban("10.9.8.0/24")
    (tmp_path / "bans.json").write_text("{")
    club.run(3)
    again, outside = (club.member("Ana", address=Address(h, 2)) for h in ("10.9.8.1", "10.9.9.7"))
    assert (inside.reason, again.reason, outside.reason) == ("banned", "banned", None)
    assert caplog.text.count("The bans stay as they were") == 1
    with pytest.raises(ConfigError, match=r"bans\.json cannot be read"):
        club.restart()


def test_caps_count_the_open_links_of_a_key_and_of_an_address():
    club = Scene(CapsConfig(per_key=2, per_address=3))
    by_key = [club.member("Ana", ANA) for _ in range(3)]
    by_address = [club.member("Ben", address=Address("10.9.8.7", port)) for port in range(1, 5)]
    assert [each.reason for each in by_key] == [None, None, "too_many_links"]
    assert [each.reason for each in by_address] == [None, None, None, "too_many_links"]
    by_key[0].leave()
    assert club.member("Ana", ANA).greeted


def test_the_log_says_who_came_and_keeps_no_secret(caplog):
    caplog.set_level(logging.DEBUG, "net")
    club = Scene(AdminConfig(people=(ANA.hex(),)))
    ana = club.member("Ana", ANA)
    ana.ask(Rate(club.play(ana, club.member("Ben"), password="hunter2"), 1, "in confidence"))
    session = club.server.service(Admin).redeem(ticket := club.link(ana))
    assert f"'Ana' ({ANA.hex()}) came from {ana.station.address}" in caplog.text
    assert "A game of estates ended" in caplog.text
    secrets = ["hunter2", "in confidence", "between ourselves", ticket, session]
    secrets += [club.ticket.secret.hex(), "parlour://"]
    assert [secret for secret in secrets if secret in caplog.text] == []
