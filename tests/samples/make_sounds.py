#!/usr/bin/env python3
"""Makes the files of sounds/. It needs Debian's vorbis-tools, lame and flac."""

import math
import subprocess
import tempfile
import wave
from array import array
from pathlib import Path

FOLDER = Path(__file__).resolve().parent / "sounds"
OGG = ["oggenc", "--quiet", "--serial=2", "--quality=6", "--output={to}"]
MP3 = ["lame", "--quiet", "--tt", "Tone", "--add-id3v2", "-V2"]
FLAC = ["flac", "--silent", "--force", "--no-padding", "--best", "--output-name={to}"]


def tone(hertz):
    return lambda time: 0.5 * math.sin(math.tau * hertz * time)


def intro(time):
    """A tenth of a second at 500 Hz, the loop at 1000 Hz, and an ending at 2000 Hz."""
    return tone(500 if time < 0.1 else 1000 if time < 0.4 else 2000)(time)


def write_wav(path, rate, seconds, channels):
    samples = (round(32767 * channel(i / rate))
               for i in range(round(seconds * rate)) for channel in channels)
    with wave.open(str(path), "wb") as file:
        file.setparams((len(channels), 2, rate, 0, "NONE", ""))
        file.writeframes(array("h", samples).tobytes())


def encode(name, command, *sound):
    with tempfile.NamedTemporaryFile(suffix=".wav") as source:
        write_wav(source.name, *sound)
        words = [word.format(to=FOLDER / name) for word in command] + [source.name]
        subprocess.run(words + ([FOLDER / name] if command[0] == "lame" else []), check=True)


STEREO = [tone(1000), tone(3000)]
SILENT = tone(0)

write_wav(FOLDER / "tone8k.wav", 8000, 0.4, [tone(1000)])
encode("tone48k.ogg", OGG, 48000, 0.4, STEREO)
encode("tone44k.mp3", MP3, 44100, 0.4, STEREO)
encode("tone24k.mp3", MP3, 24000, 0.4, [tone(1000)])
encode("tone22k.flac", FLAC, 22050, 0.4, [tone(1000)])
encode("intro32k.ogg", OGG + ["--comment=LOOPSTART=3200", "--comment=LOOPLENGTH=9600"],
       32000, 0.5, [intro])
encode("intro16k.flac", FLAC + ["--tag=Loop_Start=0:00.1", "--tag=LOOPEND=6400"],
       16000, 0.5, [intro])
# Front left, the centre, and the bass channel.
encode("surround.ogg", OGG, 32000, 0.4, [tone(1000), SILENT, tone(500), tone(50), SILENT, SILENT])
