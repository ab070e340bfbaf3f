import re
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from net import invite
from net.invite import Code, Invite, Target, TargetError, Via, code_for, parse_target
from net.link import Address

INVITE = Invite(
    (Address("192.168.1.20", 7878), Address("10.8.0.2", 7879)),
    key=bytes(range(32)),
    table_id=bytes(range(16)),
    secret=b"sixteen  letters",
)
LINK = (
    "parlour://aeaacaqdaqcqmbyibefawdanbyhraeiscmkbkfqxdamrugy4dupb6aabaibq"
    "ibiga4eascqlbqgq4d3tnf4hizlfnyqca3dfor2gk4ttycuacfa6yyfaqaacd3d3mma"
)


def test_codes_and_invites_keep_their_format():
    assert code_for(INVITE.table_id) == "KAVUD"
    assert str(INVITE) == LINK


def test_codes_can_be_said_aloud_in_company():
    codes = {code_for(number.to_bytes(16)) for number in range(20_000)}
    assert len(codes) > 17_000
    assert all(re.fullmatch("([B-Z][AEIOU]){2}[B-Z]", code) for code in codes)
    assert all(parse_target(code) == Code(code) for code in codes)
    assert not [c for c in codes if re.search("FUK|FAG|NIG|NEG|NAZI|PENIS|RAPE|TIT|DIK|HOMO", c)]


@pytest.mark.parametrize(
    "typed",
    ["GOLUR", " golur\n", "go-lur", "G O L U R", "g01ur", "ＧＯＬＵＲ", "go–lur\u200b", "golur."],
)
def test_a_typed_code_is_forgiven(typed):
    assert parse_target(typed) == Code("GOLUR")


@pytest.mark.parametrize("pasted", [LINK, LINK.upper(), f"{LINK}/", f"Come and play: <{LINK}>!\n"])
def test_an_invite_is_found_in_whatever_was_pasted(pasted):
    assert parse_target(pasted) == INVITE


def test_an_invite_cut_anywhere_is_called_damaged():
    for end in range(len("parlour://"), len(LINK)):
        with pytest.raises(TargetError, match="cut short or damaged"):
            parse_target(LINK[:end])


def test_an_invite_from_another_version_says_so(monkeypatch):
    monkeypatch.setattr(invite, "INVITE_VERSION", 2)
    with pytest.raises(TargetError, match="another version"):
        parse_target(LINK)


def test_an_invites_secret_stays_out_of_logs():
    assert "sixteen" not in repr(INVITE)


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        ("192.168.1.20:9000", ("192.168.1.20", 9000)),
        (" 10.0.0.1 : 1 ", ("10.0.0.1", 1)),
        ("10.0.0.1", ("10.0.0.1", 7878)),
        ("LocalHost:9000", ("127.0.0.1", 9000)),
    ],
)
def test_an_address_may_leave_out_the_usual_port(typed, address):
    assert parse_target(typed) == address


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        ("  ", "empty"),
        ("GOLU", "bad_code"),
        ("GOL7R", "bad_code"),
        ("ГОЛУР", "bad_code"),
        ("192.168.1:7878", "bad_address"),
        ("192.168.1.256", "bad_address"),
        ("255.255.255.255", "bad_address"),
        ("0.0.0.0:7878", "bad_address"),
        ("example.org:7878", "bad_address"),
        ("[::1]:7878", "bad_address"),
        ("10.0.0.1:", "bad_port"),
        ("10.0.0.1:65536", "bad_port"),
        ("x" * 5000, "too_long"),
    ],
    ids=lambda value: value[:20],
)
def test_what_names_no_table_is_refused_with_its_cause(typed, code):
    with pytest.raises(TargetError) as refusal:
        parse_target(typed)
    assert refusal.value.code == code


@given(
    st.sampled_from(["", "parlour://", "10.0.0.1:"]), st.text("aB7=.:- \n\x1bßé٣²🎲", max_size=12)
)
def test_any_text_is_a_target_or_a_clear_error(start, text):
    try:
        assert isinstance(parse_target(start + text), Target)
    except TargetError as error:
        assert str(error).isprintable()


def test_an_invite_carries_its_server_and_a_cut_one_is_refused():
    via = Via(bytes(range(32)), "club.example.org:9000")
    invite = Invite((Address("10.0.0.2", 7878),), bytes(32), bytes(16), b"s" * 16, via)
    link = str(invite)
    assert parse_target(link) == invite
    for text in (link[:-8], link[:130], str(replace(invite, via=Via(via.key, "a\x1b[2Jb")))):
        with pytest.raises(TargetError, match="damaged"):
            parse_target(text)
