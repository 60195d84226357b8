// The keyboard, the mouse, touches and gamepads, as the buttons of quiver/input.h.
/* global canvas, toggleFullscreen */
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
const MOUSE_BUTTONS = [0, 2, 1].map((offset) => 256 + offset);
const PAD_BUTTONS = [0, 1, 2, 3, 9, 10, 15, 16, 4, 6, 7, 8, 11, 12, 13, 14, 5].map((n) => 272 + n);

class Input {
  /** @param {Engine} engine */
  constructor(engine) {
    this.engine = engine;
    /** @type {Set<number>} */
    this.held = new Set();
    canvas.addEventListener("keydown", (event) => this.takeKey(event, true));
    addEventListener("keyup", (event) => this.takeKey(event, false));
    canvas.onpointerdown = (event) => {
      canvas.focus();
      canvas.setPointerCapture(event.pointerId);
      this.takePointer(event);
    };
    canvas.onpointermove = canvas.onpointerup = (event) => this.takePointer(event);
    canvas.onpointercancel = () => MOUSE_BUTTONS.forEach((button) => this.set(button, false));
    canvas.oncontextmenu = (event) => event.preventDefault();
    // Their releases will go to another window.
    canvas.onblur = () => this.held.forEach((button) => this.set(button, false));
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
    const key = KEYS.get(event.code);
    if (!key) return;
    if (event.code !== "F11") this.set(key, down);
    else if (down && !event.repeat) toggleFullscreen();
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

  /** A button is down while any pad holds it, and the stick that is tilted furthest wins. */
  pollPads() {
    const pads = connectedPads();
    PAD_BUTTONS.forEach((button, i) => this.set(button, pads.some((pad) => pad.buttons[i]?.pressed)));
    for (const stick of [0, 1]) {
      let x = 0, y = 0;
      for (const pad of pads) {
        const [across = 0, down = 0] = pad.axes.slice(2 * stick);
        if (Math.hypot(across, down) > Math.hypot(x, y)) [x, y] = [across, down];
      }
      this.engine._player_set_stick(stick, x, y);
    }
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
