// For each line "FRAMES EASE" on standard input, runs that many frames of 10,000
// GSAP tweens, and prints in how many of them the last tween moved. The tweens are
// those of the Go side: each moves one number, and lasts longer than the run.
const { gsap } = require(`${process.argv[1]}/dist/gsap.js`);
const { CustomEase } = require(`${process.argv[1]}/dist/CustomEase.js`);
gsap.registerPlugin(CustomEase);
gsap.ticker.remove(gsap.updateRoot); // the frames come from below, not from a timer

let now = 0;
let playing, last;

function play(ease) {
  gsap.globalTimeline.clear();
  const curve = ease.includes(",") ? CustomEase.create("curve", ease) : ease;
  for (let i = 0; i < 10000; i++) {
    last = { x: 0.5 };
    gsap.to(last, { x: 1e6 + i, duration: 100 + i / 1000, ease: curve });
  }
  playing = ease;
}

require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const [frames, ease] = line.split(" ");
  if (ease !== playing) play(ease);
  let moved = 0;
  for (let i = 0; i < Number(frames); i++) {
    const before = last.x;
    gsap.updateRoot((now += 0.016));
    if (last.x !== before) moved++;
  }
  console.log(moved);
}).on("close", () => process.exit());
