export const YOU = "#4de3ff";
// The first rivals get colours that are far from one another, and from the orbs'.
const RIVALS = ["#ff5c8a", "#7dff8a", "#ff9d4d", "#e08bff", "#6f9bff"];

// Players is the names in a room, and a colour for each that no other there has.
export class Players {
  away = {}; // ID → {name, score}, of those whose seats are kept
  #names = {};
  #slots = new Map(); // a rival's ID → its place among the colours

  update({ names, away = {} }, you) {
    this.#names = names;
    this.away = away;
    for (const id of this.#slots.keys()) {
      if (!(id in names || id in away)) this.#slots.delete(id);
    }
    for (const id of Object.keys(names).map(Number)) {
      if (id === you || this.#slots.has(id)) continue;
      const taken = new Set(this.#slots.values());
      let slot = 0;
      while (taken.has(slot)) slot++;
      this.#slots.set(id, slot);
    }
  }

  nameOf(id) {
    return this.#names[id] ?? "";
  }

  colourOf(id) {
    const slot = this.#slots.get(id);
    if (slot !== undefined) return RIVALS[slot] ?? hueOf(slot);
    return id in this.#names ? YOU : "#96a3c8"; // one who left is drawn for a moment more
  }
}

// hueOf steps round the colour wheel by the golden angle, which never repeats.
function hueOf(slot) {
  const channel = (third) => Math.round(170 + 85 * Math.cos(slot * 2.39996 + (third * 2 * Math.PI) / 3));
  return `#${[0, 1, 2].map((third) => channel(third).toString(16)).join("")}`;
}
