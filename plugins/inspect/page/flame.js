// The chosen frame: its flame chart, and the names that cost most.

const loopTrack = 1, workerTrack = 2, collectorTrack = 3;
const sliceHeight = 25;

function showFrame(frame, chart, live) {
  setText(byId("frame-title"), `Frame ${frame.Number}${live ? ", live" : ""}`);
  const verdict = frame.Verdict.replace(/^frame \d+ /, "") || `took ${duration(frame.Work)} of ${duration(frame.Budget)}`;
  setText(byId("verdict"), verdict);
  byId("verdict").classList.toggle("bad", !!frame.Culprit);
  byId("live").hidden = live;

  const flame = byId("flame");
  flame.style.height = "";
  if (chart) drawFlame(flame, frame, chart.Slices);
  else flame.replaceChildren(element("p", "empty", "The profiler no longer holds this frame. Pause the app to keep its frames, or raise the profiler's Frames."));
  byId("costs").replaceChildren(...(chart?.Costs ?? []).map(cost => {
    const name = element("td", "", ...rowParts({Kind: cost.Kind, Name: cost.Name + (cost.Runs > 1 ? ` × ${cost.Runs}` : "")}));
    name.title = cost.Name;
    return element("tr", "", name, element("td", "", duration(cost.Self)));
  }));
}

function drawFlame(flame, frame, all) {
  // A worker's batches hold up no frame, and lie elsewhere in time.
  const slices = all.filter(s => s.Track !== workerTrack);
  let rows = 1 + Math.max(...slices.map(s => s.Depth));
  const blamedByName = slices.some(s => s.Name === frame.Culprit);
  if (frame.CameLate && !blamedByName) {
    slices.unshift({Name: `late: ${frame.Culprit}`, Kind: "waiting", Start: frame.Start - frame.Late, Duration: frame.Late, Depth: 0, Track: loopTrack});
  }
  const collectorRow = slices.some(s => s.Track === collectorTrack) ? rows++ : 0;

  const place = withoutGaps(slices);
  const width = Math.max(1, ...slices.map(s => place(s.Start) + s.Duration));
  flame.style.height = `${rows * sliceHeight}px`;
  flame.replaceChildren(...slices.map(s => {
    const box = element("div", "slice", `${s.Name} ${duration(s.Duration)}`);
    if (["frame", "phase", "waiting"].includes(s.Kind)) box.classList.add(s.Kind);
    box.classList.toggle("culprit", s.Name === frame.Culprit && s.Self > 0);
    box.title = `${s.Kind} ${s.Name}: ${duration(s.Duration)}` + (s.Self < s.Duration && s.Kind !== "frame" ? `, ${duration(s.Self)} of its own` : "");
    box.style.setProperty("--hue", hueOf(s.Name));
    Object.assign(box.style, {
      left: `${100 * place(s.Start) / width}%`,
      width: `${100 * s.Duration / width}%`,
      top: `${(s.Track === collectorTrack ? collectorRow : s.Depth) * sliceHeight}px`,
    });
    return box;
  }));
}

// withoutGaps maps a time to its place on the chart. The loop's rests between the outermost
// slices are cut out, or a short frame would be a speck beside them.
function withoutGaps(slices) {
  const cuts = [];
  let end = 0, removed = 0;
  for (const s of slices.filter(s => s.Depth === 0).sort((a, b) => a.Start - b.Start)) {
    removed += Math.max(0, s.Start - end);
    end = Math.max(end, s.Start + s.Duration);
    cuts.push({from: s.Start, removed});
  }
  return time => time - (cuts.findLast(cut => cut.from <= time)?.removed ?? 0);
}

// hueOf keeps a name's colour from frame to frame, and away from the culprit's red.
const hueOf = name => 120 + [...name].reduce((sum, c) => (sum * 31 + c.codePointAt(0)) % 190, 7);

