// `quiver pack` ends the page with calls of these three: expect, then receive many times, then start.
/* global Run, copyIn, openEngine, showIcon, showMessage, showProgress */
/* exported expect, receive, start */

const ICON_SIDE = 64; // as in player.c

/** @type {Record<string, Uint8Array<ArrayBuffer>[]>} */
const pieces = { engine: [], font: [], fallback: [], cjk: [], game: [] };
let expected = 1, received = 0, hasStarted = false;

/** @param {number} total bytes in all the parts */
function expect(total) {
  expected = total;
  showProgress(0);
}

/**
 * @param {string} part
 * @param {string} base64
 */
function receive(part, base64) {
  const text = atob(base64), bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  pieces[part].push(bytes);
  received += bytes.length;
  showProgress(received / expected);
  document.currentScript?.remove(); // a large game would otherwise be held twice
}

/** @param {string} part all but the game are gzipped */
async function take(part) {
  const stream = new Blob(pieces[part].splice(0)).stream();
  const plain = part === "game" ? stream : stream.pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(plain).arrayBuffer());
}

/** @param {number} memory for the game, in MiB */
async function load(memory) {
  const engine = await openEngine(await take("engine"), memory);
  if (!engine._player_open_context()) {
    showMessage("This game needs WebGL 2",
      "Turn on hardware acceleration in the browser's settings, or try another browser.", "Try again");
    return;
  }
  for (const [index, part] of ["font", "fallback", "cjk"].entries()) {
    if (!pieces[part].length) continue;
    const bytes = await take(part);
    engine._player_set_font(index, copyIn(engine, bytes), bytes.length);
  }
  const query = new URLSearchParams(location.search), given = query.get("seed") ?? "";
  for (const word of query.getAll("arg")) {
    engine._player_add_argument(copyIn(engine, new TextEncoder().encode(`${word}\0`)));
  }
  const seed = /^\d{1,16}$/.test(given) ? Number(given) : Math.floor(Math.random() * 2 ** 53);

  const game = await take("game"), zip = copyIn(engine, game), run = new Run(engine, seed);
  if (!run.check(() => engine._player_load(zip, game.length, seed, 0, 0))) return;
  engine._free(zip);
  const icon = engine._player_icon();
  if (icon) {
    const pixels = new Uint8ClampedArray(engine.HEAPU8.buffer, icon, 4 * ICON_SIDE ** 2);
    showIcon(new ImageData(pixels, ICON_SIDE));
  }
  run.startDrawing();
}

/** @param {number} memory for the game, in MiB */
function start(memory) {
  hasStarted = true;
  load(memory).catch((error) => showMessage("The game cannot start",
    `It needs a browser from 2023 or later, with WebAssembly turned on.\n\n${error}`, "Try again"));
}

addEventListener("load", () => {
  if (!hasStarted) showMessage("The game is incomplete", "Its file was cut short.", "Try again");
});
