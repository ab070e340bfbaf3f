"""The translation layer."""

import pytest

from game import i18n
from game.i18n import _, ngettext, number, pgettext

GERMAN = """\ufeffmsgid ""
msgstr ""
"Content-Type: text/plain; charset=utf-8\\n"
"Plural-Forms: nplurals=2; plural=(n != 1);\\n"

msgid "{name} wins"
msgstr "{name} gewinnt {typo}"

msgid "{n} card"
msgid_plural "{n} cards"
msgstr[0] "{n} Karte"
msgstr[1] "{n} Karten"

msgctxt "verb"
msgid "Trade"
msgstr "Tauschen"
"""


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "de.po").write_text(GERMAN, encoding="utf-8", newline="\r\n")
    return tmp_path


def test_a_players_text_is_never_read_as_a_format():
    assert _("{a} pays {b}", a="{b}", b="{a.__class__}") == "{b} pays {a.__class__}"


def test_a_catalogue_gives_messages_plurals_contexts_and_numbers(folder):
    i18n.set_language("de-AT", folder)
    assert _("{name} wins", name="Ada") == "Ada gewinnt {typo}"
    assert ngettext("{n} card", "{n} cards", 1200) == "1.200 Karten"
    assert (pgettext("verb", "Trade"), _("Trade"), number(1240)) == ("Tauschen", "Trade", "1.240")


@pytest.mark.parametrize(("code", "cause"), [("xx", "there are: en, de, fr"), ("fr", "fr.po")])
def test_a_missing_or_broken_language_is_named_and_changes_nothing(folder, code, cause):
    (folder / "fr.po").write_text("not a catalogue")
    with pytest.raises(i18n.LanguageError, match=cause):
        i18n.set_language(code, folder)
    assert i18n.language() == "en"
