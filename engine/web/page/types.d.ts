/** An address in the engine's memory; 0 is NULL. */
type Pointer = number;
/** A qv_status. */
type Status = number;

/** What the page gives the engine; platform/web reads it. */
interface EngineSettings {
  gameMemory: number;
  saves: Saves;
  instantiateWasm(imports: WebAssembly.Imports, done: (made: WebAssembly.Instance) => void): object;
}

/** The compiled engine. The functions are those of web/player.c. */
interface Engine {
  HEAPU8: Uint8Array<ArrayBuffer>;
  _malloc(size: number): Pointer;
  _free(block: Pointer): void;
  _player_add_argument(text: Pointer): void;
  _player_set_font(index: number, bytes: Pointer, size: number): void;
  _player_load(zip: Pointer, size: number, seed: number, replay: Pointer, length: number): Status;
  _player_open_context(): number;
  _player_start_renderer(): Status;
  _player_resume(now: number): void;
  _player_ticks_due(now: number): number;
  _player_tick(): Status;
  _player_draw(width: number, height: number): Status;
  _player_finish(): Status;
  _player_mix(frames: number): Pointer;
  _player_error(): Pointer;
  _player_title(): Pointer;
  _player_icon(): Pointer;
  _player_set_button(button: number, down: boolean): void;
  _player_set_mouse(x: number, y: number, width: number, height: number): void;
  _player_set_stick(stick: number, x: number, y: number): void;
}

declare function createEngine(settings: EngineSettings): Promise<Engine>;
