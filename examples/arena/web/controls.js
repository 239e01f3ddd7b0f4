const DIRECTIONS = {
  KeyW: [0, -1], KeyA: [-1, 0], KeyS: [0, 1], KeyD: [1, 0],
  ArrowUp: [0, -1], ArrowLeft: [-1, 0], ArrowDown: [0, 1], ArrowRight: [1, 0],
};
const DOUBLE_TAP_MS = 300;
const FULL_PULL = 120; // pixels from the player at which a drag is full thrust

// Controls turns the keyboard, a mouse and fingers into the protocol's input.
export class Controls {
  #enabled = false;
  #held = new Set();
  #tapped = new Set(); // pressed since the last take, even if let go already
  #pointer = null; // the latest event of the one that steers
  #onStick = false;
  #lastTap = -Infinity;
  #dash = false;
  #stick;
  #playerOnScreen;

  constructor({ surface, stick, dashButton, playerOnScreen }) {
    this.#stick = stick;
    this.#playerOnScreen = playerOnScreen;
    addEventListener("keydown", (event) => this.#keyDown(event));
    addEventListener("keyup", ({ code }) => this.#held.delete(code));
    // After either of these, the keyup goes elsewhere.
    addEventListener("blur", () => this.#release());
    addEventListener("contextmenu", (event) => {
      const isLongTouch = this.#enabled && [event, this.#pointer].some((e) => e?.pointerType === "touch");
      if (isLongTouch) event.preventDefault();
      else this.#release();
    });

    dashButton.addEventListener("pointerdown", () => { this.#dash = true; });
    for (const area of [surface, stick]) {
      area.addEventListener("pointerdown", (event) => this.#pointerDown(event, area));
      area.addEventListener("pointermove", (event) => this.#follow(event, event));
      area.addEventListener("lostpointercapture", (event) => this.#follow(event, null));
    }
  }

  // enable keeps what is held if nothing changes, as when a player rejoins.
  enable(enabled) {
    if (enabled !== this.#enabled) this.#release();
    this.#enabled = enabled;
  }

  take() {
    let [x, y] = this.#pull();
    for (const code of new Set([...this.#held, ...this.#tapped])) {
      x += DIRECTIONS[code][0];
      y += DIRECTIONS[code][1];
    }
    [x, y] = atMostOne(x, y).map((part) => Number(part.toFixed(2)));
    const input = { x, y, dash: this.#dash };
    this.#dash = false;
    this.#tapped.clear();
    return input;
  }

  #keyDown(event) {
    if (event.metaKey) this.#release(); // macOS sends no keyup while it is down
    if (!this.#enabled || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.code === "Space") this.#dash ||= !event.repeat;
    else if (event.code in DIRECTIONS) [this.#held, this.#tapped].forEach((keys) => keys.add(event.code));
    else return;
    event.preventDefault();
  }

  #pointerDown(event, area) {
    if (!this.#enabled || event.button !== 0) return;
    if (this.#pointer) { // a second finger dashes, and the first steers on
      this.#dash = true;
      return;
    }
    area.setPointerCapture(event.pointerId);
    this.#onStick = area === this.#stick;
    this.#dash ||= !this.#onStick && event.timeStamp - this.#lastTap < DOUBLE_TAP_MS;
    this.#lastTap = event.timeStamp;
    this.#steerBy(event);
  }

  #follow({ pointerId }, pointer) {
    if (pointerId === this.#pointer?.pointerId) this.#steerBy(pointer);
  }

  #steerBy(pointer) {
    this.#pointer = pointer;
    const [x, y] = this.#onStick ? atMostOne(...this.#pull()) : [0, 0];
    this.#stick.style.setProperty("--x", x);
    this.#stick.style.setProperty("--y", y);
  }

  // pull is from the stick's centre if the drag began on it, and else from the player.
  #pull() {
    if (!this.#pointer) return [0, 0];
    let [from, reach] = [this.#playerOnScreen(), FULL_PULL];
    if (this.#onStick) {
      const { x, y, width } = this.#stick.getBoundingClientRect();
      [from, reach] = [{ x: x + width / 2, y: y + width / 2 }, width / 3];
    }
    return [(this.#pointer.clientX - from.x) / reach, (this.#pointer.clientY - from.y) / reach];
  }

  #release() {
    this.#held.clear();
    this.#tapped.clear();
    this.#steerBy(null);
    this.#dash = false;
  }
}

function atMostOne(x, y) {
  const length = Math.max(1, Math.hypot(x, y));
  return [x / length, y / length];
}
