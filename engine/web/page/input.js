// The keyboard, the mouse, touches and gamepads, as the buttons of quiver/input.h.
/* global canvas, textBox, toggleFullscreen, withText */
/* exported Input */

/**
 * Numbers a run of KeyboardEvent.code names, which like ours go by position.
 * @param {number} first the USB usage of the first
 * @param {string} names
 * @returns {[string, number][]}
 */
function keyRun(first, names) {
  return names.split(/\s+/).map((name, i) => [name, first + i]);
}

const KEYS = new Map([
  ...keyRun(4, [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"].map((letter) => `Key${letter}`).join(" ")),
  ...keyRun(30, [..."1234567890"].map((digit) => `Digit${digit}`).join(" ")),
  ...keyRun(40, `Enter Escape Backspace Tab Space Minus Equal BracketLeft BracketRight Backslash`),
  ...keyRun(51, `Semicolon Quote Backquote Comma Period Slash CapsLock F1 F2 F3 F4 F5 F6 F7 F8 F9
    F10 F11 F12 PrintScreen ScrollLock Pause Insert Home PageUp Delete End PageDown ArrowRight
    ArrowLeft ArrowDown ArrowUp NumLock NumpadDivide NumpadMultiply NumpadSubtract NumpadAdd
    NumpadEnter Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9 Numpad0
    NumpadDecimal IntlBackslash ContextMenu`),
  ...keyRun(224, `ControlLeft ShiftLeft AltLeft MetaLeft ControlRight ShiftRight AltRight MetaRight`),
]);

// By the bits of PointerEvent.buttons, and by the buttons of the standard gamepad.
const MOUSE_BUTTONS = [0, 2, 1, 3, 4].map((offset) => 256 + offset);
const PAD_BUTTONS = [0, 1, 2, 3, 9, 10, 15, 16, 4, 6, 7, 8, 11, 12, 13, 14, 5].map((n) => 272 + n);
const WHEEL_UP = 261, WHEEL_DOWN = 262, NOTCH = 100; // in the pixels of a WheelEvent
const MAX_PADS = 8;

class Input {
  /** @param {Engine} engine */
  constructor(engine) {
    this.engine = engine;
    /** @type {Set<number>} */
    this.held = new Set();
    /** @type {number[]} for each of the game's pads, its Gamepad.index, or -1 */
    this.seats = Array(MAX_PADS).fill(-1);
    this.scrolled = 0;
    this.hasTyped = false; // a key has gone down since the game began to take text
    for (const target of [canvas, textBox]) {
      target.onkeydown = (event) => this.takeKey(event, true);
      // Their releases will go to another window.
      target.onblur = ({ relatedTarget }) => {
        if (relatedTarget === canvas || relatedTarget === textBox) return;
        this.held.forEach((button) => this.set(button, false));
      };
    }
    addEventListener("keyup", (event) => this.takeKey(event, false));
    canvas.onpointerdown = (event) => {
      this.focus();
      canvas.setPointerCapture(event.pointerId);
      this.takePointer(event);
    };
    canvas.onpointermove = canvas.onpointerup = (event) => this.takePointer(event);
    // Or it would take the focus from the text box, and the side buttons would leave the page.
    canvas.onmousedown = canvas.onmouseup = (event) => event.preventDefault();
    canvas.onclick = () => this.focus(); // a phone shows its keyboard only in such an event
    canvas.addEventListener("wheel", (event) => this.takeWheel(event), { passive: false });
    canvas.onpointercancel = () => MOUSE_BUTTONS.forEach((button) => this.set(button, false));
    canvas.oncontextmenu = (event) => event.preventDefault();
    textBox.addEventListener("input", (event) =>
      this.takeText(!(/** @type {InputEvent} */ (event)).isComposing));
    textBox.addEventListener("compositionend", () => this.takeText(true));
    navigator.keyboard?.getLayoutMap()
      .then((layout) => layout.forEach((letter, code) => this.label(code, letter)), () => {});
  }

  /** An input method works only in a text box, so outside it the game gets every key. */
  focus() {
    (this.engine._player_is_typing() ? textBox : canvas).focus({ preventScroll: true });
  }

  /** Moves the focus when the game begins or ceases to take text. */
  followGame() {
    const isTyping = this.engine._player_is_typing();
    if (document.activeElement === (isTyping ? canvas : textBox)) this.focus();
    if (!isTyping) [this.hasTyped, textBox.value] = [false, ""];
  }

  /** @param {boolean} isFinished */
  takeText(isFinished) {
    withText(this.engine, textBox.value, (text) => this.engine._player_type(text, isFinished));
    if (isFinished) textBox.value = "";
  }

  /**
   * The digits keep their names, as on the keycaps of layouts that need Shift for them.
   * @param {string} code
   * @param {string} letter what that key types
   */
  label(code, letter) {
    const key = KEYS.get(code), capital = letter.toUpperCase();
    if (!key || !/^\S$/u.test(letter) || /^(Digit|Numpad)/.test(code)) return;
    const label = capital.length === letter.length ? capital : letter;
    withText(this.engine, label, (text) => this.engine._player_label_key(key, text));
  }

  /** @param {WheelEvent} event */
  takeWheel(event) {
    if (event.ctrlKey) return; // the browser's zoom
    event.preventDefault();
    this.scrolled += event.deltaMode ? Math.sign(event.deltaY) * NOTCH : event.deltaY;
    for (let left = Math.min(Math.abs(this.scrolled) / NOTCH, 8); left >= 1; left--) {
      for (const down of [true, false]) this.set(this.scrolled < 0 ? WHEEL_UP : WHEEL_DOWN, down);
    }
    this.scrolled %= NOTCH;
  }

  /**
   * @param {number} button
   * @param {boolean} down
   */
  set(button, down) {
    if (this.held.has(button) === down) return;
    if (down) this.held.add(button);
    else this.held.delete(button);
    this.engine._player_set_button(button, down);
  }

  /**
   * @param {KeyboardEvent} event
   * @param {boolean} down
   */
  takeKey(event, down) {
    const key = KEYS.get(event.code || event.key); // a phone's keyboard gives no code
    const isInText = down && event.target === textBox;
    if (!key || (isInText && (event.isComposing || event.key === "Process"))) return;
    const isPlain = !["Shift", "Alt", "Control", "AltGraph"].some((m) => event.getModifierState(m));
    if (down && isPlain && !event.repeat) this.label(event.code, event.key);
    if (isInText && key === KEYS.get("Backspace")) this.set(key, false); // so that it repeats
    if (event.code !== "F11") this.set(key, down);
    else if (down && !event.repeat) toggleFullscreen();
    // A key that has been held since before then types nothing.
    this.hasTyped ||= isInText && !event.repeat;
    if (isInText && this.hasTyped && !/^(Tab|F11|Arrow|Page)/.test(event.code)) return;
    // Or the arrows would scroll the site around the game. The browser keeps its own shortcuts.
    const isShortcut = event.metaKey || event.code === "F5" || event.code === "F12" ||
      (event.ctrlKey && event.code === "KeyR");
    if (down && !isShortcut) event.preventDefault();
  }

  /** @param {PointerEvent} event the mouse, or the first finger, which acts as one */
  takePointer(event) {
    if (!event.isPrimary) return;
    const { clientWidth, clientHeight, width, height } = canvas;
    const x = event.clientX * width / clientWidth, y = event.clientY * height / clientHeight;
    this.engine._player_set_mouse(x, y, width, height);
    MOUSE_BUTTONS.forEach((button, bit) => this.set(button, (event.buttons >> bit & 1) === 1));
  }

  /** Each pad takes the first number that is free, and keeps it until it is unplugged. */
  pollPads() {
    const pads = connectedPads();
    for (const { index } of pads) {
      const free = this.seats.indexOf(-1);
      if (!this.seats.includes(index) && free >= 0) this.seats[free] = index;
    }
    this.seats.forEach((index, seat) => {
      if (index === -1) return;
      const pad = pads.find((each) => each.index === index);
      if (!pad) this.seats[seat] = -1;
      PAD_BUTTONS.forEach((button, i) =>
        this.engine._player_set_pad_button(seat, button, pad?.buttons[i]?.pressed ?? false));
      for (const stick of [0, 1]) {
        const [x = 0, y = 0] = pad?.axes.slice(2 * stick) ?? [];
        this.engine._player_set_stick(seat, stick, x, y);
      }
    });
  }
}

/** @returns {Gamepad[]} */
function connectedPads() {
  try {
    return navigator.getGamepads().filter((pad) => pad !== null);
  } catch {
    return []; // the site around the game, or plain http, forbids them
  }
}
