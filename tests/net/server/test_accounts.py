"""Tokens, as a server on a virtual clock judges them against an issuer on loopback."""

import argparse
import base64
import json
import logging

import pytest
from joserfc import jwk, jwt

from game.server import banning
from game.server.settings import add_flags, read_config
from net import wire
from net.server import messages
from net.server.accounts import service, tokens
from net.server.accounts.issuer import NotOnTheWeb, site_of
from net.server.accounts.messages import (
    Extend,
    GetStanding,
    SignIn,
    SignOut,
    nonce,
)
from net.server.accounts.service import Accounts, AccountsConfig
from net.server.config import ConfigError
from net.server.database import Database
from net.server.operating.bans import Ban, spell_target
from net.server.service import Refuse
from net.server.tables.messages import ListTables, OpenTable
from tests.support.server import NEW_YEAR, Club
from tools.gallery.online.issuer import EMAIL, LoopbackIssuer

SALT = bytes(16)
RSA = jwk.RSAKey.generate_key(2048, auto_kid=True)


def ed25519(**parameters):
    return jwk.OKPKey.generate_key("Ed25519", parameters or None, auto_kid=True)


class Scene:
    """The calendar moves only when it is told to."""

    def __init__(self, issuer, world=(), **config):
        self.issuer, self.today = issuer, NEW_YEAR
        issuer.clock = lambda: self.today
        section = AccountsConfig(issuer=issuer.address, **config)
        self.club = Club(section, calendar=issuer.clock, **dict(world))
        self.ana, self.ben = self.club.member("Ana"), self.club.member("Ben")

    @property
    def accounts(self):
        return self.club.server.service(Accounts)

    def shows(self, token, who=None):
        return (who or self.ana).refusal(SignIn(token, SALT))

    def account(self, who=None):
        return self.accounts.account_of((who or self.ana).key)


@pytest.fixture
def issuer():
    with LoopbackIssuer() as issuer:
        issuer.keys.insert(0, RSA)
        yield issuer


@pytest.fixture
def scene(issuer):
    return Scene(issuer)


@pytest.mark.parametrize("index", [0, 1], ids=["RS256", "EdDSA"])
def test_a_good_token_links_the_account_to_that_key_alone(scene, issuer, index):
    standing = scene.ana.ask(SignIn(issuer.token(issuer.keys[index]), SALT))
    assert (standing.account.name, standing.seconds) == ("Mara Ito", 3600)
    assert scene.account() == standing.account
    assert scene.ben.ask(GetStanding()).account is None


@pytest.mark.parametrize(
    ("changes", "refusal"),
    [
        ({"exp": NEW_YEAR - 60}, None),
        ({"exp": NEW_YEAR - 61}, "token_expired"),
        ({"iat": NEW_YEAR + 60, "nbf": NEW_YEAR + 60}, None),
        ({"iat": NEW_YEAR + 61}, "token_early"),
        ({"nbf": NEW_YEAR + 61}, "token_early"),
        ({"iat": NEW_YEAR - 361}, "token_expired"),
        ({"iss": "https://other.example"}, "token_issuer"),
        ({"aud": "parlour-2"}, "token_audience"),
        ({"aud": []}, "token_audience"),
        ({"aud": ["parlour"]}, None),
        ({"aud": ["parlour", "shop"]}, "token_audience"),
        ({"aud": ["parlour", "shop"], "azp": "parlour"}, None),
        ({"azp": "shop"}, "token_audience"),
        ({"exp": None}, "token_incomplete"),
        ({"exp": "never"}, "token_incomplete"),
        ({"exp": float("nan")}, "token_incomplete"),
        ({"sub": ""}, "token_incomplete"),
        ({"aud": None}, "token_incomplete"),
        ({"name": 7, "nickname": ["x"]}, None),
    ],
)
def test_claims_are_checked_with_a_minute_of_leeway(scene, issuer, changes, refusal):
    assert scene.shows(issuer.token(**changes)) == refusal
    assert (scene.account() is None) == bool(refusal)


def test_only_the_issuers_signature_counts(scene, issuer):
    def part(value):
        return base64.urlsafe_b64encode(json.dumps(value).encode()).decode().rstrip("=")

    head, body, signature = issuer.token().split(".")
    claims = json.loads(base64.urlsafe_b64decode(body + "=="))
    public = jwk.OctKey.import_key(RSA.as_dict(private=False)["n"])
    stranger = ed25519()
    own_key = {"alg": "EdDSA", "jwk": stranger.as_dict(private=False)}
    forged = [
        issuer.token(ed25519(kid=issuer.keys[-1].kid)),
        jwt.encode(own_key, claims, stranger, ["EdDSA"]),
        jwt.encode({"alg": "HS256", "kid": RSA.kid}, claims, public),
        f"{head}.{part(claims | {'sub': 'root'})}.{signature}",
        f"{head}.{body}.",
        *(f"{part(header)}.{body}." for header in ({"alg": "none"}, {"alg": []}, {}, [], "alg")),
        *("..", "a.b.c", "nonsense", "a.b.c.d.e"),
    ]
    assert {scene.shows(token) for token in forged} == {"token_signature"}
    assert {scene.shows(token) for token in ("", "é", "a" * 12_001)} == {"malformed"}
    assert scene.account() is None


def test_a_token_with_a_nonce_serves_one_key_at_one_server(scene, issuer):
    token = issuer.token(nonce=nonce(scene.club.key, scene.ana.key, SALT))
    assert scene.shows(token, scene.ben) == "token_replayed"
    assert (
        scene.shows(issuer.token(nonce=nonce(bytes(32), scene.ana.key, SALT))) == "token_replayed"
    )
    assert scene.shows(token) is None


def test_a_token_without_one_is_never_another_keys_even_after_a_restart(scene, issuer):
    token = issuer.token()
    assert scene.shows(token) is scene.shows(token) is None
    scene.ana.ask(SignOut())
    scene.club.restart()
    ben = scene.club.member("Ben")
    for wait, refusal in ((0, "token_replayed"), (360, "token_replayed"), (1, "token_expired")):
        scene.today += wait
        assert scene.shows(token, ben) == refusal
        assert scene.shows(token + "==", ben) in (refusal, "token_signature")
    assert scene.account(ben) is None


def test_an_access_token_never_makes_a_link(scene):
    assert scene.ana.refusal(Extend("anything")) == "token_expired"


def test_a_new_key_counts_at_once_and_a_withdrawn_one_within_the_hour(scene, issuer):
    old = issuer.keys[-1]
    issuer.keys = [old, ed25519()]
    scene.today += tokens.REFETCH_SECONDS
    assert scene.shows(issuer.token()) is scene.shows(issuer.token(old)) is None
    issuer.keys.remove(old)
    scene.today += tokens.KEYS_SECONDS + 1
    assert scene.shows(issuer.token(old)) == "token_signature"


def test_bad_tokens_do_not_make_the_server_pester_the_issuer(scene, issuer):
    scene.today += tokens.REFETCH_SECONDS
    for _ in range(20):
        assert scene.shows(issuer.token(ed25519())) == "token_signature"
    assert issuer.asked.count("/jwks") == 2


def test_known_keys_serve_for_a_day_while_the_issuer_is_down(scene, issuer):
    issuer.is_down = True
    scene.today += tokens.STALE_KEYS_SECONDS
    assert scene.shows(issuer.token()) is None
    scene.today += 1
    assert scene.shows(issuer.token()) == "issuer_unreachable"
    issuer.is_down = False
    scene.today += tokens.REFETCH_SECONDS
    assert scene.shows(issuer.token()) is None


def test_the_loop_never_waits_for_the_issuer_and_signing_out_overtakes_a_check(issuer):
    held = []
    scene = Scene(issuer, {"spawn": held.append})
    call = wire.raw(SignIn(issuer.token(), SALT))
    scene.ana.station.send(scene.ana.link, wire.encode(messages.Ask(99, call)))
    assert scene.ben.ask(GetStanding()).account is None
    assert scene.shows(issuer.token()) == "too_fast"
    scene.ana.ask(SignOut())
    assert issuer.asked == []
    for work in held:
        work()
    scene.club.run()
    assert scene.ana.answers[99].refusal is None
    assert scene.account() is None


def test_a_link_survives_a_restart_and_lapses_after_the_leeway(scene, issuer):
    scene.shows(issuer.token())
    scene.club.restart()
    scene.today += 3660
    assert scene.account()
    scene.today += 1
    assert scene.account() is None


def test_an_account_keeps_its_latest_keys(scene, issuer):
    members = [scene.club.member("Ana") for _ in range(service.MAX_KEYS_PER_ACCOUNT + 1)]
    for member in members:
        scene.shows(issuer.token(), member)
    assert [bool(scene.account(each)) for each in members] == [False] + [True] * 8


def test_no_email_address_is_sent_stored_or_logged(scene, issuer, caplog):
    caplog.set_level(logging.DEBUG)
    scene.shows(issuer.token(aud="other"))
    standing = scene.ana.ask(SignIn(issuer.token(name=f"Mara <{EMAIL}>"), SALT))
    assert standing.account.name == ""
    stored = "".join(scene.club.db.connection.iterdump())
    assert standing.account.id in stored
    assert "example.com" not in f"{standing} {stored} {caplog.text}"


def test_an_operator_names_an_account_by_its_id_or_its_subject(scene, issuer):
    scene.shows(issuer.token())
    scene.shows(issuer.token(sub="ben", name=EMAIL), scene.ben)
    for name in (f"account:{scene.account().id}", f"account:{EMAIL}"):
        assert scene.accounts.is_named(scene.ana.key, name)
        assert not scene.accounts.is_named(scene.ben.key, name)
    assert not scene.accounts.is_named(scene.ana.key, "account:Mara Ito")
    scene.ana.ask(SignOut())
    assert not scene.accounts.is_named(scene.ana.key, f"account:{EMAIL}")


def test_guests_play_although_ranked_games_need_an_account(issuer):
    scene = Scene(issuer, ranked=True)
    assert scene.ben.sit(scene.ben.ask(OpenTable("estates"))).mirror.lobby
    with pytest.raises(Refuse, match="ranked_needs_account"):
        scene.accounts.require_for_ranked(scene.ben.key)
    scene.shows(issuer.token(), scene.ben)
    scene.accounts.require_for_ranked(scene.ben.key)


def test_without_guests_a_lapsed_sign_in_still_keeps_its_seat(issuer):
    scene = Scene(issuer, required=True)
    assert scene.ana.refusal(OpenTable("estates")) == "sign_in_needed"
    scene.shows(issuer.token())
    ticket = scene.ana.ask(OpenTable("estates"))
    assert scene.ana.sit(ticket).mirror.lobby
    assert scene.ben.sit(ticket).reason
    assert scene.ben.ask(ListTables()) == ()
    scene.today += 4000
    assert scene.account() is None
    assert scene.ana.sit(ticket).mirror.lobby.seats_of(scene.ana.key)


def test_each_flag_means_what_it_says():
    add_flags(parser := argparse.ArgumentParser())
    flags = "--issuer https://id.example --client-id club --require-account --ranked-accounts"
    assert read_config(parser.parse_args(flags.split()))[AccountsConfig] == AccountsConfig(
        issuer="https://id.example", client_id="club", required=True, ranked=True
    )


@pytest.mark.parametrize("by", ["key", "account"])
def test_a_ban_covers_every_key_of_an_account(issuer, tmp_path, by):
    club = Scene(issuer, {"db": Database(tmp_path / "server.db")}).club
    desk, deck, spare, other = (club.member(name) for name in ("Ana", "Ana", "Ana", "Ben"))
    for number, device in enumerate((desk, deck)):
        account = device.ask(SignIn(issuer.token(jti=str(number)), SALT)).account
    target = spell_target(desk.key.hex() if by == "key" else f"Account:{account.id} ")
    with banning.changing(tmp_path, NEW_YEAR) as listed:
        listed[target] = Ban(target)
    club.run(1.5)
    assert (desk.reason, deck.reason, other.reason) == ("banned", "banned", None)
    assert spare.refusal(SignIn(issuer.token(jti="2"), SALT)) == "banned"
    assert spare.ask(GetStanding()).account is None


def test_without_an_issuer_there_are_no_accounts():
    assert Club().member("Ana").refusal(GetStanding()) == "not_offered"
    for wrong in (AccountsConfig(required=True), AccountsConfig(issuer="id.example")):
        with pytest.raises(ConfigError, match="--issuer"):
            Club(wrong)


@pytest.mark.parametrize(
    "address",
    [
        "file:///tmp/page.html",
        "javascript:alert(1)",
        "steam://run/1",
        "--new-window",
        "http://id.example/",
        "https://id.example@evil.example/",
        "https://id.example\\@evil.example/",
        "https://іd.example/",
        "https://id.example/a b",
        'https://id.example/"',
        "https://id.example/\n",
        "https://id.example:99999/",
        "https://id.example/" + "a" * 1024,
        "https://192.0.2.1/",
        "https://0x7f.1/",
        "https://a.localhost/",
        "https://localhost/",
        "http://127.0.0.1:8080/",
    ],
)
def test_only_a_plain_https_address_is_on_the_web(address):
    with pytest.raises(NotOnTheWeb):
        site_of(address, local=False)
    assert site_of("https://ID.example:8443/realm?a=b%20c", local=False) == "id.example:8443"
