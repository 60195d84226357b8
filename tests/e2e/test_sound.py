"""What comes out of the speaker, recorded by SDL's disk driver, and what bad files say.

The mix itself is measured in ../unit/test_mixer.c and ../unit/test_sound_files.c.
"""

import io
import math
import wave
from array import array

from harness import ROOT, PlayerTest
from virtual_display import VirtualDisplay

RATE = 44100
BLOCK = RATE // 50
SAMPLES = ROOT / "tests" / "samples" / "sounds"


def tone(hertz, seconds, level):
    samples = (level * 32767 * math.sin(math.tau * hertz * i / RATE)
               for i in range(int(seconds * RATE)))
    data = io.BytesIO()
    with wave.open(data, "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(array("h", map(round, samples)).tobytes())
    return data.getvalue()


def levels(samples, hertz):
    """How strong that frequency is in each fiftieth of a second, from 0 to 1."""
    turns = [math.e ** (1j * math.tau * hertz * i / RATE) for i in range(BLOCK)]
    return [abs(sum(a * b for a, b in zip(samples[start:start + BLOCK], turns))) / BLOCK / 16384
            for start in range(0, len(samples) - BLOCK, BLOCK)]


def trimmed(samples):
    sounding = [i for i, sample in enumerate(samples) if sample]
    return samples[sounding[0]:sounding[-1] + 1]


FILES = {"beep.wav": tone(1000, 0.2, 0.5), "hum.wav": tone(200, 0.2, 0.25)}
SMALL = "game.config { width = 64, height = 64 }\n"


class SpeakerTest(PlayerTest):
    def setUp(self):
        super().setUp()
        self.display = VirtualDisplay(self.folder, 320, 240)
        self.addCleanup(self.display.close)

    def play(self, source, output, ticks=60):
        return self.quiver("run", self.game(SMALL + source, FILES), "--ticks", ticks, "--seed", 1,
                           "--stats", "stats.json", DISPLAY=self.display.name,
                           SDL_AUDIODRIVER="disk", SDL_DISKAUDIOFILE=output)

    def record(self, source, ticks=60):
        """Returns the left channel and the right."""
        self.play(source, "sound.raw", ticks)
        samples = array("h", (self.folder / "sound.raw").read_bytes())
        return samples[0::2], samples[1::2]

    def test_volume_pitch_and_pan(self):
        left, right = self.record("""function game.on_start()
            audio.volume(0.5)
            audio.volume(0, "music")
            audio.music("hum.wav")
            audio.play("beep.wav", { volume = 0.5, pitch = 2, pan = -1 })
        end""")
        self.assertFalse(any(right))
        self.assertAlmostEqual(len(trimmed(left)), RATE * 0.1, delta=4)
        self.assertAlmostEqual(max(levels(left, 2000)), 0.125, delta=0.005)

    def test_one_sound_300_times_is_as_loud_as_once_and_the_music_goes_on(self):
        left, _ = self.record("""function game.on_update()
            audio.music("hum.wav")
            for _ = 1, game.tick == 20 and 300 or 0 do audio.play("beep.wav") end
        end""")
        self.assertAlmostEqual(max(levels(left, 1000)), 0.5, delta=0.02)
        hum = levels(trimmed(left), 200)
        self.assertGreater(len(hum), 12)  # it looped
        self.assertGreater(min(hum), 0.22)  # with no gap, and without starting again each tick

    def test_music_plays_once_or_stops(self):
        left, _ = self.record('audio.music("hum.wav", { loop = false, volume = 0.5 })')
        self.assertAlmostEqual(len(trimmed(left)), RATE * 0.2, delta=4)
        self.assertAlmostEqual(max(levels(left, 200)), 0.125, delta=0.005)
        left, _ = self.record("""
            function game.on_update() audio.music(game.tick < 30 and "music.ogg" or nil) end""")
        self.assertGreater(max(left), 2000)
        self.assertFalse(any(left[-RATE // 10:]))

    def test_every_stock_sound_decodes(self):
        names = [path.name for kind in ("wav", "ogg") for path in ROOT.glob(f"assets/*.{kind}")]
        self.assertIn("music.ogg", names)
        source = "".join(f'audio.play("{name}")\n' for name in names)
        self.assertNotIn("quiver:", self.play(source, "sound.raw", ticks=2).stderr)

    def test_the_game_is_the_same_with_a_device_without_one_and_headless(self):
        source = """function game.on_update()
            audio.music("music.ogg")
            audio.play("beep.wav", { pitch = 1 + math.random() })
        end"""
        hashes = set()
        for output in ("sound.raw", "no/such/folder"):
            self.assertNotIn("quiver:", self.play(source, output, ticks=10).stderr)
            hashes.add(self.read_stats()["hash"])
        hashes.add(self.stats("run", "game", "--ticks", 10, "--seed", 1)["hash"])
        self.assertEqual(len(hashes), 1)

    def test_alsa_does_not_complain_where_there_is_no_sound_card(self):
        (self.folder / "no-cards.conf").write_text("")
        result = self.quiver("run", self.game(SMALL), "--ticks", 1, DISPLAY=self.display.name,
                             SDL_AUDIODRIVER="alsa", ALSA_CONFIG_PATH=self.folder / "no-cards.conf")
        self.assertNotIn("ALSA", result.stderr)


class BadSoundTest(PlayerTest):
    def test_each_fault_is_named_with_its_line_even_headless(self):
        wav, ogg = FILES["beep.wav"], (ROOT / "assets" / "music.ogg").read_bytes()
        mp3, flac, other_ogg = ((SAMPLES / name).read_bytes()
                                for name in ("tone44k.mp3", "tone22k.flac", "tone48k.ogg"))
        for data, fault in [(b"words", "is not a WAV, Ogg Vorbis, MP3 or FLAC file"),
                            (b"", "is an empty file, not a WAV, Ogg Vorbis, MP3 or FLAC file"),
                            (wav[:30], "is cut short"), (wav[:-9], "is cut short"),
                            (wav[:20] + b"\x55" + wav[21:], "must hold PCM"),
                            (wav[:24] + bytes(4) + wav[28:], "is damaged"),
                            (tone(1, 0, 0), "is empty"),
                            (ogg[:20], "is cut short"), (ogg[:-9], "is cut short"),
                            (ogg[:9000] + bytes(9) + ogg[9009:], "is damaged"),
                            (ogg + other_ogg, "changes its rate or channels"),
                            (b"ID3" + bytes(200), "is damaged"), (mp3[:-200], "is cut short"),
                            (mp3[:2000] + bytes(900) + mp3[2900:], "is damaged"),
                            (flac[:20], "is cut short"), (flac[:-9], "is cut short"),
                            (flac[:900] + bytes(9) + flac[909:], "is damaged")]:
            with self.subTest(fault=fault, size=len(data)):
                # The game's own file comes before the stock one of that name.
                game = self.game('--\naudio.play("hit.wav")', {"hit.wav": data})
                result = self.quiver("run", game, "--headless", "--ticks", 1, status=1)
                self.assertIn(f"main.lua:2: audio.play: file: the sound 'hit.wav' {fault}",
                              result.stderr)

    def test_the_limits_are_as_the_manual_says(self):
        wav, flac = FILES["beep.wav"], (SAMPLES / "tone22k.flac").read_bytes()
        manual = (ROOT / "docs" / "limits.md").read_text(encoding="utf-8")
        for data, fault in [
                (wav[:24] + b"\xE7\3\0\0" + wav[28:], "must have a rate from 1 to 384 kHz"),
                (wav[:22] + b"\x09" + wav[23:32] + b"\x12" + wav[33:],
                 "must have from 1 to 8 channels"),
                (flac[:22] + b"\x41" + flac[23:], "is too long: at most 1073741824 samples")]:
            with self.subTest(fault=fault):
                game = self.game('audio.load("x")', {"x": data})
                result = self.quiver("run", game, "--headless", "--ticks", 1, status=1)
                self.assertIn(f"main.lua:1: audio.load: file: the sound 'x' {fault}", result.stderr)
                self.assertIn(fault, manual)
