"""Recipes, the mixer and the sound's thread. Only the file device stands behind PortAudio here."""

import ctypes.util
import os
import re
import subprocess
import sys
import threading
from contextlib import contextmanager
from random import Random
from unittest.mock import MagicMock

import numpy as np
import pytest

from game.screens.app import App
from game.screens.app.soundtrack import Soundtrack
from game.stage.sound import output, speaker
from game.stage.sound.groups import GROUPS, MUSIC
from game.stage.sound.library import Library
from game.stage.sound.mixer import BLOCK, CEILING, Mixer
from game.stage.sound.output import Outputs, SoundError
from game.stage.sound.speaker import Speaker
from game.stage.sound.synth import RATE, peak, pitch
from tests.support.waiting import eventually
from tools.environment import ROOT

LIBRARY = Library()
EFFECTS = [name for name in LIBRARY.cues if name != MUSIC]
NO_MUSIC = {group: 1.0 for group in GROUPS if group != MUSIC}


@pytest.fixture(autouse=True)
def _same_pitches(monkeypatch):
    monkeypatch.setattr("game.stage.sound.mixer.random", Random(1))


def mixer_with(gains=NO_MUSIC, library=LIBRARY):
    mixer = Mixer(library)
    mixer.gains = gains
    return mixer


def listen(mixer, seconds=6):
    return np.concatenate([mixer.block() for _ in range(round(seconds * RATE / BLOCK))])


def spectrum(sound):
    return np.fft.rfftfreq(len(sound), 1 / RATE), np.abs(np.fft.rfft(sound[:, 0])) ** 2


def loudest_hz(sound):
    hz, power = spectrum(sound)
    return hz[power.argmax()]


@pytest.mark.parametrize("name", EFFECTS)
def test_a_sound_is_audible_and_neither_clicks_nor_hisses(name):
    sound = LIBRARY.samples(name)
    hz, power = spectrum(sound)
    assert 0.04 < peak(sound) < 0.6
    assert peak(sound[[0, -1]]) < 1e-4
    assert power[hz > 8000].sum() < 0.02 * power.sum()
    assert power[hz < 60].sum() < 0.02 * power.sum()


def test_the_manual_lists_every_cue_and_the_code_names_no_other():
    manual = (ROOT / "docs/screens.md").read_text("utf-8")
    assert [name for name in LIBRARY.cues if f"`{name}`" not in manual] == []
    code = "".join(path.read_text("utf-8") for path in (ROOT / "game").rglob("*.py"))
    assert set(re.findall(r'\bcue\(\s*"(\w+)"', code)) <= set(EFFECTS)


def test_notes_have_their_concert_pitch():
    assert [round(pitch(note)) for note in ("A4", "C4", "Bb2", "C#5")] == [440, 262, 117, 554]


def test_music_is_quiet_and_fades_in_loops_and_fades_out_without_a_click():
    mixer = mixer_with({MUSIC: 1.0})
    length = len(LIBRARY.samples(MUSIC)) / RATE
    playing = listen(mixer, length + 1)
    mixer.gains = NO_MUSIC
    heard = np.concatenate([playing, listen(mixer, 1.1)])
    assert peak(playing[-RATE:]) > 0.01 and peak(heard) < 0.1
    assert peak(np.diff(heard, 2, axis=0)) < 0.002
    assert not mixer.sounding


def test_an_impact_is_as_loud_as_the_hit_and_its_group():
    def loudness(strength, gain):
        mixer = mixer_with({"dice": gain})
        mixer.play("coin_hit", strength, 0)
        return peak(listen(mixer, 1))

    full = loudness(1, 1)
    assert loudness(0.25, 1) == pytest.approx(full / 4, rel=0.1)
    assert loudness(1, 0.5) == pytest.approx(full / 2, rel=0.1)
    assert loudness(9, 1) == pytest.approx(full, rel=0.1)
    assert loudness(1, 0) == loudness(0, 1) == loudness(float("nan"), 1) == 0


def test_pitch_varies_a_little():
    mixer, heard = mixer_with(), set()
    for second in range(12):
        mixer.play("coin_hit", 1, second)
        heard.add(loudest_hz(listen(mixer, 1)))
    assert len(heard) > 3 and max(heard) / min(heard) < 2 ** (2 / 12)


def test_at_most_14_sounds_start_in_100_ms():
    mixer = mixer_with()
    starts = [ms for ms in range(0, 300, 3) if mixer.play("die_hit", 1, ms / 1000)]
    assert max(sum(start <= ms < start + 100 for ms in starts) for start in starts) == 14
    assert len(starts) == 42


def test_a_crowd_of_sounds_is_turned_down_and_not_clipped():
    mixer = mixer_with(dict.fromkeys(GROUPS, 1.0))
    for number, name in enumerate(EFFECTS + ["die_hit"] * 14):
        assert mixer.play(name, 1, number)
    heard = np.abs(listen(mixer))
    assert 0.9 < heard.max() <= CEILING + 1e-6
    assert (heard > 0.99 * heard.max()).sum() < 20


def test_a_cue_can_be_given_samples_and_take_its_recipe_back():
    library = Library()
    wav = (20000 * np.cos(2 * np.pi * 1000 * np.arange(11025) / 22050)).astype(np.int16)
    library.give("gavel", wav, 22050)
    given = library.samples("gavel")
    assert loudest_hz(given) == pytest.approx(1000, abs=3) and peak(given[[0, -1]]) == 0
    assert peak(given) == pytest.approx(peak(LIBRARY.samples("gavel")))
    for name, samples in (("gong", wav), ("win", []), ("win", [np.nan] * 999), ("win", [[0] * 6])):
        with pytest.raises(ValueError, match=r"sound|short"):
            library.give(name, samples, 22050)
    library.take_back()
    assert np.array_equal(library.samples("gavel"), LIBRARY.samples("gavel"))


ON_THE_FILE_DEVICE = """
import os, time
from game.stage.sound import speaker
speaker.STALE_SECONDS, speaker.LINGER_SECONDS = 60, 0.1
out = speaker.Speaker()
out.set_gains({"turns": 0.6, "dice": 0})
out.play("die_hit")
out.play("low_time")
out.start()
while not out.problem and not (os.path.exists("out.raw") and os.path.getsize("out.raw") > 90_000):
    time.sleep(0.01)
out.close()
print(out.problem)
"""


@pytest.mark.skipif(
    sys.platform != "linux" or not ctypes.util.find_library("portaudio"), reason="needs ALSA"
)
def test_the_mix_is_heard_through_a_file_device(tmp_path):
    # This is ALSA's whole configuration, so the default device cannot be a real one.
    (tmp_path / "alsa.conf").write_text(
        'pcm.!default { type file; slave.pcm { type null }; file "out.raw"; format "raw" }'
    )
    alsa = {"ALSA_CONFIG_PATH": str(tmp_path / "alsa.conf"), "PYTHONPATH": str(ROOT)}
    command = [sys.executable, "-c", ON_THE_FILE_DEVICE]
    said = subprocess.check_output(command, cwd=tmp_path, env=os.environ | alsa, timeout=60)
    assert said.strip() == b"None"
    heard = np.fromfile(tmp_path / "out.raw", np.float32).reshape(-1, 2)
    assert loudest_hz(heard) == pytest.approx(880, rel=0.02)
    assert peak(heard) == pytest.approx(0.6 * peak(LIBRARY.samples("low_time")), rel=0.05)


def test_without_portaudio_the_reason_is_given(monkeypatch, tmp_path):
    (tmp_path / "sounddevice.py").write_text("raise OSError('PortAudio library not found')")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "sounddevice", raising=False)
    with pytest.raises(output.NoPortAudio, match="PortAudio is not installed"):
        Outputs().scan()


def portaudio_with(monkeypatch, names):
    """A stand-in whose devices are numbered by their place in `names`, which may change."""

    def query_devices(number=None, kind=None):
        devices = [
            {"name": name, "index": index, "max_output_channels": 2, "hostapi": 0}
            for index, name in enumerate(names)
        ]
        return devices[number or 0] if kind else devices

    portaudio = MagicMock(query_devices=query_devices, PortAudioError=RuntimeError)
    portaudio.default.hostapi = 0
    monkeypatch.setitem(sys.modules, "sounddevice", portaudio)
    return portaudio


def test_a_replugged_headset_is_found_by_its_name(monkeypatch):
    names = ["Speakers (hw:0,0)", "Headset (hw:1,0)"]
    portaudio, outputs = portaudio_with(monkeypatch, names), Outputs()
    assert outputs.scan() == ("Speakers", "Headset")
    names[1:] = ["Monitor (hw:1,0)", "Headset (hw:2,0)"]
    outputs.scan()
    with outputs.open("Headset"):
        assert portaudio.OutputStream.call_args.kwargs["device"] == 2


@pytest.mark.parametrize("why", ["PortAudio is not installed", "no output device"])
def test_with_nothing_to_play_on_the_game_starts_and_says_why(driver, monkeypatch, why):
    portaudio = portaudio_with(monkeypatch, [])
    if "PortAudio" in why:
        portaudio.query_devices = MagicMock(side_effect=OSError)
    app = App(driver.shell)
    app.speaker.library.give(MUSIC, np.zeros(RATE), RATE)
    Soundtrack(driver.shell, app.profile, app.speaker, app.is_at_table)
    try:
        driver.wait(lambda: driver.sees(why))
    finally:
        app.speaker.close()


class Headset:
    """Stands for `Outputs`, and can be unplugged."""

    def __init__(self):
        self.plugged, self.open_on, self.peaks = True, None, []

    def scan(self):
        return ("Headset",) if self.plugged else ()

    @contextmanager
    def open(self, name):
        self.open_on = name
        try:
            yield self.write
        finally:
            self.open_on = None

    def write(self, block):
        if not self.plugged:
            raise SoundError("The headset is gone.")
        self.peaks.append(peak(block))

    def hears(self):
        return any(self.peaks[-3:])


@pytest.fixture
def room(driver, monkeypatch):
    monkeypatch.setattr(speaker, "LINGER_SECONDS", 0.05)
    monkeypatch.setattr(speaker, "STALE_SECONDS", 60)
    monkeypatch.setattr(speaker, "RETRY_SECONDS", 0)
    app, headset = App(driver.shell), Headset()
    app.speaker = Speaker(headset)
    app.speaker.library.give(MUSIC, np.sin(np.arange(RATE) / 20), RATE)
    track = Soundtrack(driver.shell, app.profile, app.speaker, app.is_at_table)
    assert "sound" not in [thread.name for thread in threading.enumerate()]
    driver.advance(0.5)
    eventually(headset.hears)
    yield app, headset, track
    app.speaker.close()


def test_music_stops_at_a_table_and_a_silent_device_is_closed(driver, room):
    app, headset, _track = room
    app.tables.play_bots("estates")
    driver.advance(0.1)
    eventually(lambda: headset.open_on is None)
    app.go_home()
    driver.advance(0.1)
    eventually(headset.hears)


def test_a_hidden_window_is_silent(driver, room):
    _app, headset, track = room
    driver.shell.cue("win")
    track.on_hide()
    eventually(lambda: headset.open_on is None)
    track.on_show()
    eventually(headset.hears)


def test_a_lost_device_is_one_notice_and_plays_again_when_it_returns(driver, room):
    app, headset, _track = room
    notices = driver.listen()
    for _ in range(2):
        headset.plugged = False
        eventually(lambda: app.speaker.problem)
        driver.advance(0.1)
        assert driver.sees("The headset is gone.")
        headset.plugged = True
        eventually(lambda: app.speaker.play("press") or not app.speaker.problem)
    assert notices == ["notice"]


def test_the_sound_page_is_worked_by_pad_and_mouse(driver, room):
    app, headset, _track = room
    app.show_settings("sound")
    driver.advance(0.1)
    driver.choose("sound_device")
    eventually(lambda: headset.open_on == "Headset")
    for key in ("volume", "volume:dice"):
        driver.reach(key)
        driver.pad.press("dpleft")
    driver.choose("volume:music")
    driver.click("switch:chat")
    driver.advance(0.1)
    eventually(lambda: headset.open_on is None)
    chosen = app.profile.settings
    assert (chosen.volume, chosen.volumes) == (0.55, {"dice": 0.95})
    assert (chosen.muted, chosen.sound_device) == (("music", "chat"), "Headset")
    assert driver.faults() == []
