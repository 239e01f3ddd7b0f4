const DIRECTIONS = {
  KeyW: [0, -1], KeyA: [-1, 0], KeyS: [0, 1], KeyD: [1, 0],
  ArrowUp: [0, -1], ArrowLeft: [-1, 0], ArrowDown: [0, 1], ArrowRight: [1, 0],
};
const DOUBLE_TAP_MS = 300;
const FULL_PULL = 120; // pixels from the player at which a drag is full thrust

// Controls turns the keyboard and a pointer into the protocol's input.
export class Controls {
  #enabled = false;
  #held = new Set();
  #tapped = new Set(); // pressed since the last take, even if let go already
  #pointer = null;
  #lastTap = -Infinity;
  #dash = false;
  #playerOnScreen;

  constructor(surface, playerOnScreen) {
    this.#playerOnScreen = playerOnScreen;
    addEventListener("keydown", (event) => {
      if (!this.#enabled || event.ctrlKey || event.metaKey || event.altKey) return;
      if (event.code === "Space") this.#dash ||= !event.repeat;
      else if (event.code in DIRECTIONS) [this.#held, this.#tapped].forEach((keys) => keys.add(event.code));
      else return;
      event.preventDefault();
    });
    addEventListener("keyup", ({ code }) => this.#held.delete(code));
    addEventListener("blur", () => this.#release()); // the keyup will go elsewhere

    surface.addEventListener("pointerdown", (event) => {
      surface.setPointerCapture(event.pointerId);
      this.#dash ||= event.timeStamp - this.#lastTap < DOUBLE_TAP_MS;
      this.#lastTap = event.timeStamp;
      this.#pointer = event;
    });
    surface.addEventListener("pointermove", (event) => { this.#pointer &&= event; });
    surface.addEventListener("lostpointercapture", () => { this.#pointer = null; });
  }

  enable(enabled) {
    this.#enabled = enabled;
    this.#release();
  }

  take() {
    let [x, y] = [0, 0];
    for (const code of new Set([...this.#held, ...this.#tapped])) {
      x += DIRECTIONS[code][0];
      y += DIRECTIONS[code][1];
    }
    if (this.#pointer) {
      const player = this.#playerOnScreen();
      x += (this.#pointer.clientX - player.x) / FULL_PULL;
      y += (this.#pointer.clientY - player.y) / FULL_PULL;
    }
    const length = Math.max(1, Math.hypot(x, y));
    const input = { x: Number((x / length).toFixed(2)), y: Number((y / length).toFixed(2)), dash: this.#dash };
    this.#dash = false;
    this.#tapped.clear();
    return input;
  }

  #release() {
    this.#held.clear();
    this.#tapped.clear();
    this.#pointer = null;
    this.#dash = false;
  }
}
