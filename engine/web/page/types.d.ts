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
  _player_set_pad_button(pad: number, button: number, down: boolean): void;
  _player_set_stick(pad: number, stick: number, x: number, y: number): void;
  _player_type(text: Pointer, isFinished: boolean): void;
  _player_label_key(key: number, label: Pointer): void;
  _player_is_typing(): number;
  _player_hides_cursor(): number;
  _player_trade_fullscreen(fullscreen: boolean): number;
}

declare function createEngine(settings: EngineSettings): Promise<Engine>;

/** Only Chromium has this. It maps KeyboardEvent.code to what the key types. */
interface Navigator {
  keyboard?: { getLayoutMap(): Promise<Map<string, string>> };
}
