import { YOU } from "./players.js";

const [PLAYER, ORB, BUMPER] = [0, 1, 2];
const [GOLD, VIOLET] = ["#ffd24d", "#8f7bff"];
const TRAIL_MS = 350;
const touchScreen = matchMedia("(any-pointer: coarse)");

// View draws a room on a canvas, with the camera on the player.
export class View {
  playerOnScreen = { x: 0, y: 0 };
  #canvas;
  #pen;
  #mapBox;
  #zoom = 1;
  #trails = new Map();

  // The map is drawn wherever the style sheet puts the element mapBox.
  constructor(canvas, mapBox) {
    this.#mapBox = mapBox;
    this.#canvas = canvas;
    this.#pen = canvas.getContext("2d");
  }

  // drawEmpty is the lobby's backdrop.
  drawEmpty(now) {
    this.#clear();
    for (let i = 0; i < 28; i++) {
      const x = ((i * 0.618 + now / 90000) % 1) * innerWidth;
      const y = ((i * i * 0.137) % 1) * innerHeight + Math.sin(now / 1500 + i) * 14;
      if (i % 7 === 3) this.#bumper({ x, y, radius: 44 });
      else this.#orb({ id: i, x, y, radius: 7 }, now);
    }
  }

  draw({ bodies, wind, charge }, world, players, now) {
    const pen = this.#pen;
    const me = bodies.find((body) => body.id === world.you);
    this.#clear();
    pen.save();
    this.#aim(me, world);
    this.#floor(world);
    if (wind) this.#wind(me, wind, world.sight, now);

    const trails = new Map();
    for (const body of bodies) {
      // Bodies fade towards the edge of sight, beyond which the server tells nothing.
      const distance = Math.hypot(body.x - me.x, body.y - me.y) / world.sight;
      pen.globalAlpha = Math.min(1, Math.max(0, (1 - distance) * 6));
      if (body.kind === ORB) this.#orb(body, now);
      if (body.kind === BUMPER) this.#bumper(body);
      if (body.kind === PLAYER) {
        const trail = (this.#trails.get(body.id) ?? []).filter((point) => now - point.now < TRAIL_MS);
        trails.set(body.id, [...trail, { ...body, now }]);
        this.#player(body, trails.get(body.id), players.colourOf(body.id), players.nameOf(body.id));
      }
    }
    this.#trails = trails;
    pen.globalAlpha = 1;
    this.#ring(me, me.radius + 8, charge >= 1 ? YOU : `${YOU}66`, 3, charge);
    pen.restore();
    this.#map(bodies, world, players);
  }

  #clear() {
    const [width, height] = [innerWidth, innerHeight].map((size) => Math.round(size * devicePixelRatio));
    if (this.#canvas.width !== width || this.#canvas.height !== height) Object.assign(this.#canvas, { width, height });
    this.#pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    this.#pen.clearRect(0, 0, innerWidth, innerHeight);
  }

  // aim follows the player, but shows little of what is beyond the walls.
  #aim(me, world) {
    const zoom = Math.max(innerWidth, innerHeight) / (2 * Math.min(world.sight, 900));
    const centre = (at, screen, size) => {
      const hasThumbs = touchScreen.matches && screen === Math.max(innerWidth, innerHeight);
      const beyond = hasThumbs ? 140 / zoom : 90; // so that no control covers the player
      const half = Math.max(screen / zoom / 2 - beyond, 0);
      return size < 2 * half ? size / 2 : Math.min(Math.max(at, half), size - half);
    };
    const x = innerWidth / 2 - centre(me.x, innerWidth, world.width) * zoom;
    const y = innerHeight / 2 - centre(me.y, innerHeight, world.height) * zoom;
    this.#zoom = zoom;
    this.#pen.transform(zoom, 0, 0, zoom, x, y);
    this.playerOnScreen = { x: x + me.x * zoom, y: y + me.y * zoom };
  }

  // floor shows the cells of the server's grid.
  #floor({ width, height, cellSize }) {
    const pen = this.#pen;
    const sky = pen.createLinearGradient(0, 0, 0, height);
    sky.addColorStop(0, "#0b1230");
    sky.addColorStop(1, "#1a1038");
    pen.fillStyle = sky;
    pen.fillRect(0, 0, width, height);
    pen.fillStyle = "#8fa6ff1c";
    for (let x = cellSize; x < width; x += cellSize) pen.fillRect(x, 0, 1.5, height);
    for (let y = cellSize; y < height; y += cellSize) pen.fillRect(0, y, width, 1.5);
    for (const [lineWidth, strokeStyle] of [[18, `${VIOLET}22`], [4, VIOLET]]) {
      Object.assign(pen, { lineWidth, strokeStyle }).strokeRect(0, 0, width, height);
    }
  }

  #wind(me, wind, sight, now) {
    const span = 2 * sight;
    const around = (centre, at) => centre - sight + ((((at - centre) % span) + span) % span);
    this.#pen.fillStyle = "#cfe0ff2e";
    for (let i = 0; i < 40; i++) {
      const x = i * 0.618 * span + (now / 1000) * wind * (1.5 + (i % 4) / 2);
      this.#pen.fillRect(around(me.x, x), around(me.y, (i * span) / 40), 60 + (i % 5) * 20, 2);
    }
  }

  #orb(body, now) {
    this.#glow(body, body.radius * (3.4 + Math.sin(now / 260 + body.id) / 2), GOLD);
    this.#disc(body, body.radius, GOLD);
    this.#disc(body, body.radius / 2, "#fff8dc");
  }

  #bumper(body) {
    this.#glow(body, body.radius * 1.8, VIOLET);
    this.#disc(body, body.radius, "#141238");
    this.#ring(body, body.radius - 2, VIOLET, 4);
    this.#ring(body, body.radius / 2, `${VIOLET}77`, 2);
  }

  #player(body, trail, colour, name) {
    const pen = this.#pen;
    pen.strokeStyle = `${colour}${body.dashing ? "77" : "33"}`;
    for (let i = 1; i < trail.length; i++) {
      pen.lineWidth = (1.6 * body.radius * i) / trail.length;
      pen.beginPath();
      pen.moveTo(trail[i - 1].x, trail[i - 1].y);
      pen.lineTo(trail[i].x, trail[i].y);
      pen.stroke();
    }
    this.#glow(body, body.radius * (body.dashing ? 4.5 : 2.8), colour);
    this.#disc(body, body.radius, body.dashing ? "#ffffff" : colour);
    this.#disc({ x: body.x - 7, y: body.y - 7 }, body.radius / 4, "#ffffffaa");
    const size = Math.max(16, 12 / this.#zoom); // legible on a phone too
    Object.assign(pen, { fillStyle: "#e9eeff", font: `600 ${size}px system-ui, sans-serif`, textAlign: "center" });
    pen.fillText(name, body.x, body.y - body.radius - 18, 14 * size);
  }

  #map(bodies, world, players) {
    const pen = this.#pen;
    const box = this.#mapBox.getBoundingClientRect();
    const scale = Math.min(box.width / world.width, box.height / world.height);
    const [width, height] = [world.width * scale, world.height * scale];
    const [left, top] = [box.right - width, box.bottom - height];
    Object.assign(pen, { fillStyle: "#0d1229d9", strokeStyle: "#2b3560", lineWidth: 1 });
    pen.beginPath();
    pen.roundRect(left, top, width, height, 8);
    pen.fill();
    pen.stroke();
    for (const { id, kind, x, y } of bodies) {
      const colour = [players.colourOf(id), GOLD, `${VIOLET}88`][kind];
      this.#disc({ x: left + x * scale, y: top + y * scale }, kind === ORB ? 1.5 : 3.5, colour);
    }
  }

  #glow(at, radius, colour) {
    const light = this.#pen.createRadialGradient(at.x, at.y, 0, at.x, at.y, radius);
    light.addColorStop(0, `${colour}88`);
    light.addColorStop(1, `${colour}00`);
    this.#disc(at, radius, light);
  }

  #disc({ x, y }, radius, fill) {
    this.#pen.fillStyle = fill;
    this.#pen.beginPath();
    this.#pen.arc(x, y, radius, 0, 2 * Math.PI);
    this.#pen.fill();
  }

  #ring({ x, y }, radius, strokeStyle, lineWidth, part = 1) {
    Object.assign(this.#pen, { strokeStyle, lineWidth });
    this.#pen.beginPath();
    this.#pen.arc(x, y, radius, -Math.PI / 2, (2 * part - 0.5) * Math.PI);
    this.#pen.stroke();
  }
}
