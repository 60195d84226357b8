// Plays a loaded game, a frame at a time, until it ends.
/* global Input, Speaker, canvas, fitCanvas, hideMessage, licences, showMessage, textAt,
   toggleFullscreen */
/* exported Run */

const OK = 0, QUIT = 1; // of qv_status

class Run {
  /**
   * @param {Engine} engine
   * @param {number} seed
   */
  constructor(engine, seed) {
    this.engine = engine;
    this.seed = seed;
    this.input = new Input(engine);
    this.speaker = new Speaker(engine);
    this.isOver = this.isLost = false;
    this.nextFrame = 0;
    this.fullscreenWish = -1; // as _player_trade_fullscreen gives it

    document.addEventListener("visibilitychange", () => this.schedule());
    canvas.addEventListener("webglcontextlost", (event) => {
      event.preventDefault(); // asks for it back
      this.isLost = true;
      this.schedule();
      if (this.isOver) return;
      showMessage("The browser has taken the graphics away",
        "The game is paused, and goes on when they come back.", "Start again");
    });
    canvas.addEventListener("webglcontextrestored", () => this.startDrawing());
    addEventListener("pagehide", () => this.check(() => QUIT));
  }

  startDrawing() {
    this.isLost = false;
    if (this.check(() => this.engine._player_start_renderer())) hideMessage();
    this.schedule();
  }

  /** Starts or stops the frames. The time of a rest is not made up for. */
  schedule() {
    const resting = this.isOver || this.isLost || document.hidden;
    cancelAnimationFrame(this.nextFrame);
    this.speaker.rest(resting);
    if (resting) return;
    this.nextFrame = requestAnimationFrame((now) => {
      this.engine._player_resume(now / 1000);
      this.frame(now);
    });
  }

  /** @param {number} now in milliseconds */
  frame(now) {
    this.nextFrame = requestAnimationFrame((later) => this.frame(later));
    this.input.pollPads();
    const passed = this.engine._player_ticks_due(now / 1000), due = licences.open ? 0 : passed;
    for (let i = 0; i < due; i++) this.check(() => this.engine._player_tick());
    this.followGame();
    fitCanvas();
    if (!this.check(() => this.engine._player_draw(canvas.width, canvas.height))) return;
    this.speaker.feed(due);
    const { title } = document, wanted = textAt(this.engine, this.engine._player_title());
    if (title !== wanted) document.title = wanted;
  }

  /** A browser goes fullscreen only just after a key or a click, so that wish may have to wait. */
  followGame() {
    this.input.followGame();
    canvas.style.cursor = this.engine._player_hides_cursor() ? "none" : "";
    const isFull = Boolean(document.fullscreenElement);
    const wish = this.engine._player_trade_fullscreen(isFull);
    if (wish >= 0) this.fullscreenWish = wish;
    if (this.fullscreenWish === 1 && navigator.userActivation?.isActive === false) return;
    if (this.fullscreenWish === Number(!isFull)) toggleFullscreen();
    this.fullscreenWish = -1;
  }

  /**
   * Takes a step, unless the game is over, and ends the game if that quits or fails.
   * @param {() => Status} step
   * @returns {boolean} whether it goes on
   */
  check(step) {
    if (this.isOver) return false;
    let failure = "";
    try {
      const status = step();
      if (status === OK) return true;
      if (status !== QUIT || this.engine._player_finish() > QUIT) {
        failure = textAt(this.engine, this.engine._player_error());
      }
    } catch (error) {
      failure = String(error);
    }
    this.isOver = true;
    this.schedule();
    if (failure) {
      console.error(failure);
      showMessage("The game has failed", `${failure}\n\nseed ${this.seed}`, "Start again");
    } else {
      showMessage(document.title, "", "Play again");
    }
    return false;
  }
}
