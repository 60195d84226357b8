// Plays the engine's mix as short buffers, laid end to end a little ahead of the clock. A worklet
// would need shared memory, and so special headers, to get them any sooner.
/* exported Speaker */

const SOUND_RATE = 48000; // as in player.c
const FRAMES_PER_TICK = SOUND_RATE / 60;
const LEAST_LEAD = 0.05, MOST_LEAD = 0.15; // in seconds

class Speaker {
  /** @param {Engine} engine */
  constructor(engine) {
    this.engine = engine;
    /** @type {AudioContext | null} */
    this.context = null;
    this.queuedTo = 0; // a frame on the context's clock
    // Browsers let sound start only in one of these.
    for (const gesture of ["keydown", "pointerdown", "pointerup"]) {
      addEventListener(gesture, () => this.wake());
    }
  }

  wake() {
    this.context ??= new AudioContext({ sampleRate: SOUND_RATE, latencyHint: "interactive" });
    if (this.context.state !== "running") this.context.resume();
  }

  /** @param {boolean} resting */
  rest(resting) {
    if (resting) this.context?.suspend();
    else this.context?.resume();
  }

  /** @param {number} ticks that this frame ran */
  feed(ticks) {
    const context = this.context;
    if (context?.state !== "running") {
      // Or every sound since the start would come at once, with the first key.
      this.engine._player_mix(ticks * FRAMES_PER_TICK);
      return;
    }
    // Slow frames need more in hand.
    const lead = Math.min(MOST_LEAD, LEAST_LEAD + Math.max(0, ticks - 1) / 30);
    const now = Math.ceil(context.currentTime * SOUND_RATE);
    if (this.queuedTo <= now) this.queuedTo = now + FRAMES_PER_TICK;
    const frames = Math.floor(now + lead * SOUND_RATE) - this.queuedTo;
    if (frames > 0) this.queue(context, frames);
  }

  /**
   * @param {AudioContext} context
   * @param {number} frames
   */
  queue(context, frames) {
    const start = this.engine._player_mix(frames);
    const samples = new Float32Array(this.engine.HEAPU8.buffer, start, 2 * frames);
    const buffer = context.createBuffer(2, frames, SOUND_RATE);
    for (const side of [0, 1]) {
      const channel = buffer.getChannelData(side);
      for (let i = 0; i < frames; i++) channel[i] = samples[2 * i + side];
    }
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(context.destination);
    source.start(this.queuedTo / SOUND_RATE);
    this.queuedTo += frames;
  }
}
