"""The web player's engine with no frames or canvas, driven as fast as it will go."""

import base64
import json

from shipping import PLAYERS

DRIVER = """
const bytesOf = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));

async function loadBare(zip, seed, replay = "", args = []) {
  window.wasm ??= await take("engine");
  localStorage.clear();
  const engine = await openEngine(wasm, 256), game = bytesOf(zip), tape = bytesOf(replay);
  for (const [index, part] of ["font", "fallback", "cjk"].entries()) {
    const font = window[`whole_${part}`] ??= await take(part);
    engine._player_set_font(index, copyIn(engine, font), font.length);
  }
  for (const word of args) {
    engine._player_add_argument(copyIn(engine, new TextEncoder().encode(`${word}\\0`)));
  }
  const status = engine._player_load(copyIn(engine, game), game.length, seed,
                                     replay ? copyIn(engine, tape) : 0, tape.length);
  if (status > 1) throw new Error(textAt(engine, engine._player_error()));
  return engine;
}

/** Returns how many ticks ran. */
function runBare(engine, most, afterEach = () => {}) {
  for (let ticks = 1; ticks <= most; ticks++) {
    const status = engine._player_tick();
    if (status > 1) throw new Error(textAt(engine, engine._player_error()));
    afterEach();
    if (status) return ticks;
  }
  return most;
}
"""


def literal(path):
    """A file, for DRIVER's functions."""
    return json.dumps(base64.b64encode(path.read_bytes()).decode())


def open_bare(browser, folder):
    """Opens the player's own page, given all its parts but a game, and never started."""
    parts = {"engine": "engine.wasm.gz", "font": "NanumGothic.ttf.gz",
             "fallback": "DejaVuSans.ttf.gz", "cjk": "DroidSansFallback.ttf.gz"}
    calls = "".join(f"receive('{part}', {literal(PLAYERS / 'web' / name)});"
                    for part, name in parts.items())
    page = folder / "bare.html"
    page.write_text((PLAYERS / "web/page.html").read_text("utf-8") +
                    f"<script>{calls}{DRIVER}</script>", "utf-8")
    browser.open(page.as_uri())
