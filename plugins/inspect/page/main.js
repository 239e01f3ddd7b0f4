// Asks the app for its status, and passes on the user's orders.

const pollEvery = 250, liveChartEvery = 1000, noticeFor = 5000; // milliseconds

const graph = new Graph(byId("graph"), showChosen);
const culprits = new Culprits(byId("culprits"), frame => {
  graph.choose(frame);
  byId("frame").scrollIntoView({block: "nearest"});
});
const games = new Map();
const charts = new WeakMap(); // by frame; they outlast the profiler's own copy
let survey = null, ended = false, charted = null, liveChartAt = 0, noticeUntil = 0;
let refreshing = Promise.resolve();

function chartOf(frame) {
  if (!charts.has(frame)) charts.set(frame, request([["get", "frame"], ["number", frame.Number]]).catch(() => null));
  return charts.get(frame);
}

async function showChosen(chosen) {
  const frame = chosen ?? graph.frames.at(-1);
  if (!frame) return;
  charted = frame;
  const chart = await chartOf(frame);
  if (charted === frame && graph.chosen === chosen) showFrame(frame, chart, !chosen);
}

function showNotice(title, text = "", stack = "") {
  byId("notice").hidden = !title;
  setText(byId("notice-title"), title);
  setText(byId("notice-text"), text);
  byId("notice-stack").hidden = !stack;
  setText(byId("notice-stack"), stack);
}

function showActivity(state) {
  byId("activity").dataset.state = state;
  setText(byId("activity"), state);
  document.title = `${state} · tactus inspector`;
}

function showStatus({Frames, Survey, Hang, Silent}) {
  const frames = Frames ?? [];
  graph.add(frames);
  // Fetched at once, because the profiler may have dropped a frame by the time it is clicked.
  const slow = frames.filter(f => f.Culprit);
  [...culprits.add(frames), ...slow.slice(-4)].forEach(chartOf);
  if (!graph.chosen && graph.frames.at(-1) !== charted && (Survey?.Activity !== "running" || Date.now() - liveChartAt >= liveChartEvery)) {
    liveChartAt = Date.now();
    showChosen(null);
  }

  if (Hang) {
    const where = Hang.Name && Hang.Name !== Hang.Function ? `“${Hang.Name}” (${Hang.Function})` : Hang.Function;
    showNotice("The loop hangs.", `It is in ${where}, which has not returned.`, Hang.Stack);
  } else if (Silent) {
    showNotice("Nothing is ticking the loop.", "It runs no callback, so its host is busy or has not begun.");
  } else if (Date.now() > noticeUntil) {
    showNotice("");
  }
  showActivity(Hang ? "hung" : Silent ? "waiting" : Survey?.Activity ?? "connecting");
  if (!Survey) return;

  survey = Survey;
  setText(byId("pause"), survey.PausedHere ? "Resume" : "Pause");
  showScale(survey.Scale);
  showFigures(Hang || Silent ? [] : graph.frames, survey);
  showWhy(survey);
  showOutlines(survey);
  for (const game of survey.Games ?? []) {
    if (!games.has(game.Name)) games.set(game.Name, new GamePanel(game.Name, order));
    games.get(game.Name).show(game);
  }
}

// showScale adds an option for a scale that the app has set by itself.
function showScale(scale) {
  const select = byId("scale");
  if (select.shown === scale) return;
  select.shown = scale;
  select.querySelector(".own")?.remove();
  if (![...select.options].some(option => +option.value === scale)) {
    select.append(Object.assign(new Option(`${rounded(scale)}×`, scale), {className: "own"}));
  }
  select.value = scale;
}

function showEnd(error) {
  if (error.status === 403) showNotice("The token is wrong.", "The app has been started again, with a new one. Open the address that it logged.");
  else showNotice("The app has ended.", "This is what it last showed.");
  ended = true;
  showActivity("ended");
  for (const control of document.querySelectorAll("#controls :is(button, select), .scrubber :is(button, input)")) control.disabled = true;
  byId("trace").removeAttribute("href");
}

// refresh runs one request at a time, so that no frame comes twice.
function refresh() {
  return refreshing = refreshing.then(async () => {
    if (ended) return;
    const open = [...document.querySelectorAll("details[open]")].map(panel => ["open", panel.id]);
    const ask = () => request([["get", "status"], ["after", graph.frames.at(-1)?.Number ?? 0], ...open]);
    await ask().catch(ask).then(showStatus, showEnd); // a connection can break with the app still there
  });
}

async function order(parameters) {
  const failure = await request(parameters, "POST").catch(error => error.message);
  if (failure) {
    noticeUntil = Date.now() + noticeFor;
    showNotice("That did not work:", failure);
  }
  await refresh();
}

byId("pause").addEventListener("click", () => order([["do", survey?.PausedHere ? "resume" : "pause"]]));
byId("step").addEventListener("click", () => order([["do", "step"]]));
byId("scale").addEventListener("change", event => order([["do", "scale"], ["to", event.target.value]]));
byId("live").addEventListener("click", () => { graph.choose(null); byId("graph").focus(); });
byId("trace").href = address([["get", "trace"]]);

addEventListener("keydown", event => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input, select, pre")) return;
  const act = {
    ArrowLeft: () => graph.move(-1, event.shiftKey),
    ArrowRight: () => graph.move(1, event.shiftKey),
    Escape: () => graph.choose(null),
    p: () => byId("pause").click(),
    s: () => byId("step").click(),
  }[event.key.length === 1 ? event.key.toLowerCase() : event.key];
  if (!act) return;
  event.preventDefault();
  act();
});

// A hidden page asks for nothing, and so costs the app nothing.
while (!ended) {
  if (!document.hidden) await refresh();
  await new Promise(resolve => setTimeout(resolve, pollEvery));
}
