// Starting the compiled engine, and passing it bytes and text.
/* global createEngine, Saves */
/* exported openEngine, copyIn, textAt, withText */

/**
 * @param {BufferSource} wasm
 * @param {number} memory for the game, in MiB
 * @returns {Promise<Engine>}
 */
function openEngine(wasm, memory) {
  return new Promise((resolve, reject) => {
    createEngine({
      gameMemory: memory * 2 ** 20,
      saves: new Saves(),
      instantiateWasm(imports, done) {
        WebAssembly.instantiate(wasm, imports).then(({ instance }) => done(instance), reject);
        return {};
      },
    }).then(resolve, reject);
  });
}

/**
 * @param {Engine} engine
 * @param {Uint8Array} bytes
 * @returns {Pointer}
 */
function copyIn(engine, bytes) {
  const block = engine._malloc(bytes.length);
  if (!block) throw new RangeError("there is not enough memory to start");
  engine.HEAPU8.set(bytes, block);
  return block;
}

/**
 * @param {Engine} engine
 * @param {Pointer} start
 */
function textAt(engine, start) {
  return new TextDecoder().decode(engine.HEAPU8.subarray(start, engine.HEAPU8.indexOf(0, start)));
}

/**
 * @param {Engine} engine
 * @param {string} text
 * @param {(copy: Pointer) => void} use
 */
function withText(engine, text, use) {
  const copy = copyIn(engine, new TextEncoder().encode(`${text}\0`));
  use(copy);
  engine._free(copy);
}
