"""What comes out of the speaker, recorded by SDL's disk driver, and what bad files say."""

import io
import math
import struct
import wave
from array import array

from harness import ROOT, PlayerTest
from virtual_display import VirtualDisplay

RATE = 44100
BLOCK = RATE // 50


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

    def test_each_kind_of_wav_plays_as_a_sound_and_as_music(self):
        wave_form = [0.5 * math.sin(math.tau * 1000 * i / 48000) for i in range(4800)]
        for encoding, width, pack in [
                (1, 1, lambda x: bytes([round(128 + x * 127)])),
                (1, 3, lambda x: round(x * 2 ** 23).to_bytes(3, "little", signed=True)),
                (1, 4, lambda x: struct.pack("<i", round(x * 2 ** 31))),
                (3, 4, lambda x: struct.pack("<f", x))]:
            body = b"".join(pack(x) * 2 for x in wave_form)
            header = struct.pack("<4sI8sIHHIIHH4sI", b"RIFF", 36 + len(body), b"WAVEfmt ", 16,
                                 encoding, 2, 48000, 96000 * width, 2 * width, 8 * width,
                                 b"data", len(body))
            self.game("", {"other.wav": header + body})
            for call in ("play", "music"):
                with self.subTest(encoding=encoding, width=width, call=call):
                    left, _ = self.record(f'audio.{call}("other.wav")', ticks=20)
                    self.assertAlmostEqual(max(levels(left, 1000)), 0.5, delta=0.03)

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
        for data, fault in [(b"words", "is not a WAV or Ogg Vorbis file"),
                            (b"", "is an empty file, not a WAV or Ogg Vorbis file"),
                            (b"ID3" + bytes(200), "is an MP3 sound, not a WAV or Ogg Vorbis file"),
                            (wav[:30], "is cut short"), (wav[:-9], "is cut short"),
                            (wav[:20] + b"\x55" + wav[21:], "must hold PCM"),
                            (wav[:24] + bytes(4) + wav[28:], "must have a rate"),
                            (tone(1, 0, 0), "is empty"),
                            (ogg[:20], "is cut short"), (ogg[:-9], "is cut short"),
                            (ogg[:9000] + bytes(9) + ogg[9009:], "is damaged")]:
            with self.subTest(fault=fault, size=len(data)):
                # The game's own file comes before the stock one of that name.
                game = self.game('--\naudio.play("hit.wav")', {"hit.wav": data})
                result = self.quiver("run", game, "--headless", "--ticks", 1, status=1)
                self.assertIn(f"main.lua:2: audio.play: file: the sound 'hit.wav' {fault}",
                              result.stderr)
