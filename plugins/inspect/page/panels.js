// The panels around the graph.

function showFigures(frames, survey) {
  const lastSecond = frames.filter(f => f.Start > survey.Now - 1e9 && f.Start <= survey.Now);
  const span = lastSecond.length > 1 ? lastSecond.at(-1).Start - lastSecond[0].Start : 0;
  setText(byId("fps"), `${span > 0.8e9 ? Math.round((lastSecond.length - 1) * 1e9 / span) : lastSecond.length} fps`);
  setText(byId("rate"), describeRate(survey.Rate));
  if (frames.length === 0) return;

  const works = frames.slice(-60).map(f => f.Work).sort((a, b) => a - b);
  setText(byId("work"), duration(works[works.length >> 1]));
  setText(byId("budget"), `of ${duration(frames.at(-1).Budget)}, at most ${duration(works.at(-1))}`);
  const recent = frames.slice(-600), slow = recent.filter(f => f.Culprit).length;
  setText(byId("slow-count"), String(slow));
  byId("slow-count").classList.toggle("bad", slow > 0);
  setText(byId("slow-of"), `of the last ${recent.length}`);
}

function describeRate({FPS, Mode, HeldBy, Limit, DisplayHz, RenderScale}) {
  const holders = {
    missed: "lowered because frames were late", thermal: "held by heat", display: "held by the display",
    forced: "forced", limit: `held by the limit “${Limit}”`, none: Mode === "forced" && "forced",
  };
  return [
    `of ${rounded(FPS)}`, holders[HeldBy] ?? HeldBy,
    DisplayHz > 0 && `on a ${rounded(DisplayHz)} Hz display`, RenderScale < 1 && `at ${Math.round(100 * RenderScale)}% size`,
  ].filter(Boolean).join(", ");
}

function showWhy({Why, MoreCauses, CanSleep}) {
  const rows = (Why ?? []).map(c => ({Kind: c.Kind, Name: c.Name, Detail: [c.Count > 1 && `× ${c.Count}`, c.In > 0 && `in ${duration(c.In)}`].filter(Boolean).join(" ")}));
  showRows(byId("why"), MoreCauses ? [...rows, {Detail: `and ${MoreCauses} more`}] : rows);
  const note = !CanSleep ? "This app never sleeps, because SleepWhenIdle is off." : rows.length ? "" : "Nothing keeps it awake, and nothing is due.";
  setText(byId("no-why"), note);
}

function showOutlines(survey) {
  byId("scopes").hidden = !survey.HasScopes;
  byId("schedule").hidden = !survey.HasScheduler;
  byId("games").hidden = !survey.HasGames;
  for (const [name, rows] of Object.entries(survey.Outlines)) {
    showRows(byId(name).querySelector("ul"), rows.length ? rows : [{Detail: "none"}]);
  }
}

// Culprits lists each name that slow frames were blamed on, with its worst frame. A row
// keeps its place, so that it can be clicked while frames come in.
class Culprits {
  static maxRows = 50;
  #byName = new Map();

  constructor(list, onChoose) { Object.assign(this, {list, onChoose}); }

  // add returns the frames that have become the worst of their name.
  add(frames) {
    const worse = new Map();
    for (const f of frames.filter(f => f.Culprit)) {
      const row = this.#byName.get(f.Culprit) ?? this.#addRow(f.Culprit);
      row.count++;
      if (!row.worst || excess(f) > excess(row.worst)) worse.set(f.Culprit, row.worst = f);
      const worst = row.worst.CameLate ? `${duration(row.worst.Late)} late` : duration(row.worst.Work);
      setText(row.detail, `${plural(row.count, "frame")}, at worst ${worst}`);
    }
    byId("no-culprits").hidden = this.#byName.size > 0;
    return [...worse.values()];
  }

  #addRow(name) {
    if (this.#byName.size === Culprits.maxRows) {
      const [oldest, {item}] = this.#byName.entries().next().value;
      item.remove();
      this.#byName.delete(oldest);
    }
    const detail = element("span", "detail"), button = element("button", "", element("span", "name", name), detail);
    const row = {count: 0, detail, item: this.list.appendChild(element("li", "", button))};
    button.addEventListener("click", () => this.onChoose(row.worst));
    this.#byName.set(name, row);
    return row;
  }
}

const excess = f => f.CameLate ? f.Late : f.Work - f.Budget;

// GamePanel shows one game, and scrubs it if it has a past.
class GamePanel {
  #target = null; // the step that the user has asked for, until the game is there
  #seeking = false;

  constructor(name, order) {
    const root = byId("game").content.firstElementChild.cloneNode(true);
    Object.assign(this, {name, order, part: selector => root.querySelector(selector)});
    byId("game-list").append(root);
    setText(this.part("h3"), name);
    const slider = this.part("input");
    slider.addEventListener("input", () => this.#seek(slider.valueAsNumber));
    this.part(".back").addEventListener("click", () => this.#seek(Math.max(+slider.min, slider.valueAsNumber - 1)));
    this.part(".forward").addEventListener("click", () => this.#seek(Math.min(+slider.max, slider.valueAsNumber + 1)));
    this.part(".play").addEventListener("click", () => order([["do", "play"], ["game", name]]));
  }

  // #seek sends one order at a time, so a fast drag skips steps rather than queueing them.
  async #seek(step) {
    this.part("input").value = this.#target = step;
    if (this.#seeking) return;
    this.#seeking = true;
    for (let sent = null; sent !== this.#target;) {
      sent = this.#target;
      await this.order([["do", "seek"], ["game", this.name], ["to", sent]]);
    }
    this.#seeking = false;
    this.#target = null;
  }

  show(game) {
    const {part} = this;
    for (const control of ["input", ".back", ".forward", ".play"]) part(control).hidden = !game.HasPast;
    part(".play").disabled = !game.Held;
    if (this.#target === null) Object.assign(part("input"), {min: game.First, max: game.Last, value: game.Step});
    setText(part("output"), `step ${game.Step}`);
    part(".readings").hidden = !game.Diagnostics;
    setText(part("pre"), game.Diagnostics);
    const changes = game.Changes ?? [];
    showRows(part(".state"), markChanged(game.State, changes));
    showRows(part(".changes"), changes.map(c => ({Name: c.Path, Detail: `${c.Before} → ${c.After}`})));
    setText(part(".empty"),
      !game.HasPast ? "Add the rewind plugin to scrub this game."
        : !game.Held ? "Move the slider to hold the game at a step."
          : game.NoChanges || (changes.length ? "" : "Nothing."));
  }
}


// markChanged marks the innermost row of the state that each change lies in.
function markChanged(rows, changes) {
  const names = [];
  const paths = rows.map(({Depth, Name}) => {
    names.splice(Depth, Infinity, Depth === 0 ? "" : Name.startsWith("[") || Depth === 1 ? Name : `.${Name}`);
    return names.join("");
  });
  const holds = (path, inner) => path && inner.startsWith(path) && /^($|[.[])/.test(inner.slice(path.length));
  const changed = new Set(changes.map(c => paths.findLastIndex(path => holds(path, c.Path))));
  return rows.map((row, i) => ({...row, Changed: changed.has(i)}));
}
