// Graph draws the latest frames against their budget. It stands still while the pointer
// is over it or a frame is chosen, so that a frame can be aimed at.
class Graph {
  static barWidth = 4;
  static maxFrames = 2000;

  frames = []; // oldest first
  chosen = null;
  #still = null; // the frames that it shows while it stands
  #pointed = null;

  constructor(canvas, onChoose) {
    Object.assign(this, {canvas, onChoose});
    canvas.addEventListener("pointermove", event => this.#point(event));
    canvas.addEventListener("pointerleave", () => this.#point(null));
    canvas.addEventListener("click", event => this.choose(this.#slowNear(event) ?? this.#frameAt(event.offsetX) ?? null));
    new ResizeObserver(() => this.chosen ? this.choose(this.chosen) : this.draw()).observe(canvas);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.draw());
  }

  add(frames) {
    this.frames = this.frames.concat(frames).slice(-Graph.maxFrames);
    this.draw();
  }

  choose(frame) {
    this.chosen = frame;
    if (frame && !this.#shown().includes(frame)) {
      const all = this.#still?.includes(frame) ? this.#still : this.frames;
      if (all.includes(frame)) this.#still = all.slice(0, all.indexOf(frame) + this.#room() / 2);
    }
    this.#still = frame || this.#pointed ? this.#still ?? this.frames : null;
    this.canvas.ariaValueNow = frame?.Number ?? null;
    this.canvas.ariaValueText = frame ? frame.Verdict || `frame ${frame.Number} took ${duration(frame.Work)}` : "live";
    this.draw();
    this.onChoose(frame);
  }

  // move chooses the next frame in a direction, or the next slow one.
  move(direction, slowOnly) {
    const from = this.chosen?.Number ?? Infinity;
    const candidates = (this.#still ?? []).concat(this.frames).filter(f => !slowOnly || f.Culprit);
    const next = direction < 0
      ? candidates.filter(f => f.Number < from).sort((a, b) => b.Number - a.Number)[0]
      : candidates.find(f => f.Number > from);
    if (next) this.choose(next);
  }

  #room() { return Math.floor(this.canvas.clientWidth / Graph.barWidth); }

  #shown() { return (this.#still ?? this.frames).slice(-this.#room()); }

  #frameAt(x) { return this.#shown()[Math.floor(x / Graph.barWidth)]; }

  // #slowNear forgives a pointer that misses a slow frame by a few pixels.
  #slowNear({offsetX}) {
    return [0, -1, 1, -2, 2].map(bars => this.#frameAt(offsetX + bars * Graph.barWidth)).find(f => f?.Culprit);
  }

  #point(event) {
    this.#still = event || this.chosen ? this.#still ?? this.frames : null;
    this.#pointed = event && (this.#slowNear(event) ?? this.#frameAt(event.offsetX));
    const f = this.#pointed;
    this.canvas.title = f ? f.Verdict || `frame ${f.Number} took ${duration(f.Work)}` : "";
    this.draw();
  }

  #colour(name) {
    this.canvas.style.color = `var(--${name})`; // which resolves light-dark()
    return getComputedStyle(this.canvas).color;
  }

  draw() {
    const {canvas} = this, frames = this.#shown(), width = canvas.clientWidth, height = canvas.clientHeight;
    canvas.width = width * devicePixelRatio;
    canvas.height = height * devicePixelRatio;
    if (frames.length === 0) return;
    const pen = canvas.getContext("2d");
    pen.scale(devicePixelRatio, devicePixelRatio);
    const colours = Object.fromEntries(["work", "over", "late", "line", "quiet", "text", "card"].map(name => [name, this.#colour(name)]));

    // One huge frame must not flatten the rest, so bars are cut off at four budgets.
    const budget = Math.max(...frames.map(f => f.Budget));
    const top = Math.min(4 * budget, Math.max(1.3 * budget, ...frames.map(f => 1.05 * (f.Work + lateness(f)))));
    const y = ns => height * (1 - Math.min(1, ns / top));
    frames.forEach((f, i) => {
      const bar = (colour, from, to) => {
        pen.fillStyle = colour;
        pen.fillRect(i * Graph.barWidth, Math.min(to, from - 2), Graph.barWidth - 1, Math.max(2, from - to));
      };
      if (f === this.chosen || f === this.#pointed) {
        pen.fillStyle = colours.line;
        pen.fillRect(i * Graph.barWidth - 3, 0, Graph.barWidth + 5, height);
      }
      if (f.CameLate) bar(colours.late, height, y(f.Work + lateness(f)));
      bar(f.Culprit && !f.CameLate ? colours.over : colours.work, height, y(f.Work));
    });
    if (frames.includes(this.chosen)) {
      pen.fillStyle = colours.text;
      pen.fillRect(frames.indexOf(this.chosen) * Graph.barWidth - 3, 0, Graph.barWidth + 5, 3);
    }

    const latest = frames.at(-1).Budget;
    pen.beginPath();
    frames.forEach((f, i) => [i, i + 1].forEach(edge => pen.lineTo(edge * Graph.barWidth, y(f.Budget))));
    pen.lineTo(width, y(latest));
    pen.setLineDash([4, 4]);
    pen.strokeStyle = colours.quiet;
    pen.stroke();
    pen.setLineDash([]);
    Object.assign(pen, {font: "12px system-ui, sans-serif", textAlign: "right", fillStyle: colours.quiet, strokeStyle: colours.card, lineWidth: 4, lineJoin: "round"});
    for (const paint of ["strokeText", "fillText"]) pen[paint](`budget ${duration(latest)}`, width - 4, y(latest) - 6);
  }
}

// lateness is the height that a frame's wait adds to its bar: the whole gap, so that it
// passes the budget's line.
const lateness = f => f.CameLate ? f.Budget + f.Late : 0;

