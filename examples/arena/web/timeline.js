const STEP_MS = 1000 / 60;
// Two snapshots behind, so that one may come late without a stutter.
const DELAY_MS = 100;

// Timeline turns 20 snapshots a second into a picture at any rate, by blending the
// two around a moment slightly in the past.
export class Timeline {
  #snapshots = [];
  #offset = null; // the page's clock less the room's

  add(snapshot, now) {
    const time = snapshot.step * STEP_MS;
    const offset = now - time;
    // Jitter is smoothed away. A jump, such as a pause of the server, is followed at once.
    const jumped = this.#offset === null || Math.abs(offset - this.#offset) > 250;
    this.#offset = jumped ? offset : this.#offset + (offset - this.#offset) * 0.05;

    const bodies = new Map(snapshot.bodies.map(
      ([id, kind, x, y, radius, dashing]) => [id, { id, kind, x, y, radius, dashing }]));
    this.#snapshots.push({ ...snapshot, time, bodies });
    if (this.#snapshots.length > 12) this.#snapshots.shift();
  }

  at(now) {
    const time = now - this.#offset - DELAY_MS;
    const to = this.#snapshots.find((s) => s.time >= time) ?? this.#snapshots.at(-1);
    if (!to) return null;
    const from = this.#snapshots.findLast((s) => s.time < time) ?? to;
    const part = from === to ? 1 : (time - from.time) / (to.time - from.time);
    const blend = (a, b) => a + (b - a) * part;

    const bodies = [...to.bodies.values()].map((body) => {
      const was = from.bodies.get(body.id) ?? body;
      return { ...body, x: blend(was.x, body.x), y: blend(was.y, body.y) };
    });
    return { bodies, wind: to.wind, charge: blend(from.charge, to.charge) / 100 };
  }
}
