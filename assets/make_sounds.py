#!/usr/bin/env python3
"""Synthesises the stock sounds beside this file. The music needs oggenc (vorbis-tools)."""

import random
import struct
import subprocess
import wave
from math import exp, sin, tau
from pathlib import Path

FOLDER = Path(__file__).parent
RATE = 22050


def hertz(note):
    return 440 * 2 ** ((note - 69) / 12)


def tone(seconds, start, end=None, decay=5, bright=0.3, attack=0.004):
    """A note that glides from `start` to `end` hertz and dies away."""
    count, phase, samples = int(seconds * RATE), 0, []
    for i in range(count):
        done = i / count
        phase += tau * start * ((end or start) / start) ** done / RATE
        level = min(1, i / RATE / attack, (1 - done) * 8) * exp(-decay * done)
        samples.append(level * sin(phase + 3 * bright * level * sin(phase)))
    return samples


def noise(seconds, start, end, decay=5):
    """Noise through a low-pass filter that closes from `start` to `end` hertz."""
    source, count, low, lower, samples = random.Random(1), int(seconds * RATE), 0, 0, []
    for i in range(count):
        done = i / count
        opening = 1 - exp(-tau * start * (end / start) ** done / RATE)
        low += opening * (source.uniform(-1, 1) - low)
        lower += opening * (low - lower)
        samples.append(lower / opening ** 0.5 * min(1, i / 40, (1 - done) * 8) * exp(-decay * done))
    return samples


def mix(parts, loop_seconds=None):
    """Sums (start, gain, samples). In a loop, what rings past the end comes in at the start."""
    seconds = loop_seconds or max(at + len(samples) / RATE for at, _, samples in parts)
    total = [0] * round(seconds * RATE)
    for at, gain, samples in parts:
        for i, sample in enumerate(samples, int(at * RATE)):
            total[i % len(total)] += gain * sample
    return total


def arpeggio(notes, step, ring):
    return mix([(i * step, 1, tone(ring, hertz(note))) for i, note in enumerate(notes)])


def music():
    """Eight bars in A minor: pad, bass, an echoing arpeggio and light drums."""
    beat, parts = 0.5, []
    kick, hat = tone(0.2, 130, 40, bright=0), noise(0.05, 9000, 7000)
    chords = [(57, 60, 64), (53, 57, 60), (55, 60, 64), (55, 59, 62),
              (57, 60, 64), (53, 57, 60), (53, 57, 62), (52, 56, 59)]
    for bar, (root, chord) in enumerate(zip((45, 41, 48, 43, 45, 41, 38, 40), chords)):
        start = bar * 4 * beat
        parts += [(start, 0.2, tone(5 * beat, hertz(note), decay=1, bright=0.2, attack=0.4))
                  for note in chord]
        parts += [(start + at * beat, 0.5, tone(beat, hertz(root), decay=2, bright=0.5))
                  for at in (0, 1.5, 2.5, 3)]
        for step, index in enumerate((0, 1, 2, 1, 0, 2, 1, 2)):
            at, pluck = start + step * beat / 2, tone(beat, hertz(chord[index] + 12))
            parts += [(at, 0.3, pluck), (at + 0.75 * beat, 0.09, pluck)]
            parts.append((at, 0.12, hat) if step % 2 else (at, 0.55 if step % 4 == 0 else 0, kick))
    return mix(parts, loop_seconds=len(chords) * 4 * beat)


def pcm(samples, peak):
    scale = peak * 32767 / max(map(abs, samples))
    return struct.pack(f"<{len(samples)}h", *(round(sample * scale) for sample in samples))


def write_wav(name, peak, samples):
    with wave.open(str(FOLDER / name), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(pcm(samples, peak))


def write_ogg(name, peak, samples):
    subprocess.run(["oggenc", "--quiet", "--raw", "--raw-chan=1", f"--raw-rate={RATE}",
                    "--quality=3", "--serial=1", f"--output={FOLDER / name}", "-"],
                   input=pcm(samples, peak), check=True)


if __name__ == "__main__":
    write_wav("shoot.wav", 0.3, tone(0.11, 1100, 280, decay=4, bright=0.5))
    write_wav("hit.wav", 0.45, mix([(0, 1, tone(0.1, 260, 90)), (0, 1, noise(0.08, 4000, 900))]))
    write_wav("explode.wav", 0.7, mix([(0, 2, noise(0.6, 3500, 120)), (0, 1, tone(0.4, 120, 35))]))
    write_wav("pickup.wav", 0.35, arpeggio((83, 88), 0.05, 0.14))
    write_wav("level_up.wav", 0.5, arpeggio((69, 72, 76, 81, 84), 0.07, 0.4))
    write_wav("graze.wav", 0.25, tone(0.06, 2200, 3400, decay=4, bright=0.1))
    write_wav("select.wav", 0.35, tone(0.09, hertz(76), bright=0.4))
    write_wav("bomb.wav", 0.8, mix([(0, 0.5, tone(0.5, 1400, 90, decay=2)),
                                    (0.05, 2.5, noise(1.2, 2500, 60, decay=3)),
                                    (0.05, 1, tone(1.1, 90, 28, decay=3))]))
    write_ogg("music.ogg", 0.45, music())
